#include "llgrep/index/cache.h"

#include "llgrep/base/map.h"
#include "llgrep/base/path.h"
#include "llgrep/os/dir.h"
#include "llgrep/os/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum {
    HOUR = 60 * 60,
    LONGEST_UNUSED = 30 * 24 * HOUR,
    MOST_FILES = 500,
    MOST_BYTES = 1 << 30,
    HASH_DIGITS = 16,
};

char *cache_locate(void) {
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache && *cache == '/')
        return path_join(str_of(cache), str_of("llgrep"));
    return home && *home == '/' ? path_join(str_of(home), str_of(".cache/llgrep")) : NULL;
}

/* The name depends on the user, because one user may be able to read files that another cannot. */
char *cache_path(const char *cache, struct str key, const char *ending) {
    struct buf path = {0};
    buf_printf(&path, "%s/%0*" PRIx64 "%s", cache, HASH_DIGITS, str_hash(key) + geteuid(), ending);
    return buf_string(&path);
}

/* Mapping is safe here: llgrep replaces these files by renaming, and never shortens one. */
struct str cache_map(const char *path) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat info;
    void *bytes = MAP_FAILED;
    if (fd >= 0 && fstat(fd, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > 0) {
        bytes = mmap(NULL, (size_t)info.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
        if (info.st_mtime < time(NULL) - HOUR)
            futimens(fd, NULL);
    }
    if (fd >= 0)
        close(fd);
    return bytes == MAP_FAILED ? str_of("") : (struct str){bytes, (size_t)info.st_size};
}

void cache_unmap(struct str bytes) {
    if (bytes.len > 0)
        munmap(unconst(bytes.ptr), bytes.len);
}

static void make_directories(struct str path) {
    for (size_t slash = 0; (slash = str_find_char(path, slash + 1, '/')) < path.len;) {
        char *dir = str_copy(str_upto(path, slash));
        mkdir(dir, 0700); /* if that fails, so does the write */
        free(dir);
    }
}

int cache_write(const char *path, struct str bytes) {
    int error = replace_cached_file(path, bytes);
    if (error == ENOENT)
        make_directories(str_of(path));
    else if (error == EISDIR)
        rmdir(path);
    return error == ENOENT || error == EISDIR ? replace_cached_file(path, bytes) : error;
}

struct cached {
    const char *name;
    time_t used;
    uint64_t size;
};

static int compare_newest_first(const void *left, const void *right) {
    time_t a = ((const struct cached *)left)->used;
    time_t b = ((const struct cached *)right)->used;
    return (a < b) - (a > b);
}

void cache_tidy(const char *cache) {
    struct dir *dir = dir_open(AT_FDCWD, cache, str_of(""), false);
    if (!dir)
        return;
    time_t now = time(NULL);
    VEC(struct cached) files = {0};
    for (size_t i = 0; i < dir->entries.len; i++) {
        struct str name = dir->entries.items[i].name;
        struct stat info;
        if (fstatat(dir->fd, name.ptr, &info, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (str_starts(name, TEMPORARY_PREFIX) && info.st_mtime < now - HOUR)
            unlinkat(dir->fd, name.ptr, 0); /* its writer was killed */
        else if (str_skip(name, 0, CHAR_HEX) == HASH_DIGITS && str_peek(name, HASH_DIGITS) == '.')
            VEC_PUSH(&files, (struct cached){name.ptr, info.st_mtime, (uint64_t)info.st_size});
    }
    VEC_SORT(&files, compare_newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < files.len; i++) {
        total += files.items[i].size;
        if (i > 0 &&
            (i >= MOST_FILES || total > MOST_BYTES || files.items[i].used < now - LONGEST_UNUSED))
            unlinkat(dir->fd, files.items[i].name, 0);
    }
    free(files.items);
    dir_release(dir);
}
