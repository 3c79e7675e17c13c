#include "llgrep/os/locate.h"

#include "llgrep/base/path.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

bool is_directory(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

char *locate_absolute(const char *path) {
    if (is_directory(path))
        return realpath(path, NULL);

    char *dir = path_join(path_prefix(str_of(path)), str_of("."));
    char *real_dir = realpath(dir, NULL);
    char *absolute = real_dir ? path_join(str_of(real_dir), path_base(str_of(path))) : NULL;
    free(real_dir);
    free(dir);
    return absolute;
}

char *locate_repository(void) {
    char *dir = realpath(".", NULL);
    for (struct str up = str_of(dir ? dir : ""); up.len > 0;
         up = path_prefix(str_upto(up, up.len - 1))) {
        char *marker = path_join(up, str_of(".git"));
        bool found = access(marker, F_OK) == 0;
        free(marker);
        if (found) {
            dir[up.len] = '\0';
            return dir;
        }
    }
    free(dir);
    return NULL;
}

/* The program `name` in `dir`, or NULL. An empty entry of PATH is the current directory. */
static char *program_in(const char *dir, const char *name) {
    char *path = path_join(str_of(*dir ? dir : "."), str_of(name));
    if (access(path, X_OK) == 0 && !is_directory(path))
        return path;
    free(path);
    return NULL;
}

/* Returns 18 for `llvm-dis-18` or `llvm-dis-18.1`, and 0 if `entry` is not a release of `name`. */
static size_t release_of(const char *entry, const char *name) {
    struct str rest = str_of(entry);
    size_t release;
    bool is_release = str_take(&rest, name) && str_take(&rest, "-") &&
                      str_take_number(&rest, &release) &&
                      strspn(rest.ptr, ".0123456789") == rest.len;
    return is_release ? release : 0;
}

static char *newest_release(const string_vec *dirs, const char *name) {
    char *newest = NULL;
    size_t highest = 0;
    for (size_t i = 0; i < dirs->len; i++) {
        DIR *dir = opendir(*dirs->items[i] ? dirs->items[i] : ".");
        if (!dir)
            continue;
        for (const struct dirent *entry; (entry = readdir(dir));) {
            size_t release = release_of(entry->d_name, name);
            char *path = release > highest ? program_in(dirs->items[i], entry->d_name) : NULL;
            if (path) {
                free(newest);
                newest = path;
                highest = release;
            }
        }
        closedir(dir);
    }
    return newest;
}

char *locate_program(const char *name) {
    const char *variable = getenv("PATH");
    struct str rest = str_of(variable ? variable : "/bin:/usr/bin");
    string_vec dirs = {0};
    for (struct str dir; str_take_field(&rest, ':', &dir);)
        VEC_PUSH(&dirs, str_copy(dir));
    char *path = NULL;
    for (size_t i = 0; i < dirs.len && !path; i++)
        path = program_in(dirs.items[i], name);
    if (!path)
        path = newest_release(&dirs, name);
    string_vec_free(&dirs);
    return path;
}
