#include "llgrep/os/locate.h"

#include "llgrep/base/path.h"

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
