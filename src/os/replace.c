#include "llgrep/os/replace.h"

#include "llgrep/base/path.h"
#include "llgrep/os/descriptor.h"
#include "llgrep/os/diag.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Gives `fd` the owner and mode of `old`, or those of a new file if that is NULL. */
static int inherit(int fd, const struct stat *old) {
    mode_t mask = umask(0);
    umask(mask);
    /* Only root can give a file away, so settle for the group, or for neither. */
    if (old && fchown(fd, old->st_uid, old->st_gid) != 0 &&
        fchown(fd, (uid_t)-1, old->st_gid) != 0 && errno == EIO)
        return errno;
    return fchmod(fd, old ? old->st_mode & 07777 : 0666 & ~mask) == 0 ? 0 : errno;
}

/* Writes a new file beside `path` and renames it over `path`. Returns 0 or an errno value. */
static int write_and_rename(const char *path, struct str contents, const struct stat *old,
                            bool is_durable) {
    char *temporary = path_join(path_prefix(str_of(path)), str_of(TEMPORARY_PREFIX "XXXXXX"));

    /* Hold signals back meanwhile, so that an interrupt leaves no temporary file. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int fd = mkstemp(temporary);
    int error = fd < 0 ? errno : descriptor_write(fd, contents);
    if (!error)
        error = inherit(fd, old);
    if (!error && is_durable && fsync(fd) != 0)
        error = errno;
    if (fd >= 0 && close(fd) != 0 && !error)
        error = errno;
    if (!error && rename(temporary, path) != 0)
        error = errno;
    if (error && fd >= 0)
        unlink(temporary);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(temporary);
    return error;
}

int replace_cached_file(const char *path, struct str contents) {
    return write_and_rename(path, contents, NULL, false);
}

/* Gives a note if the new file has lost the hard links or the owner of the old one. */
static void note_losses(const char *path, const struct stat *old) {
    struct stat now;
    if (old->st_nlink > 1)
        diag_note("%s: its other hard links keep the old text", path);
    if (stat(path, &now) == 0 && (now.st_uid != old->st_uid || now.st_gid != old->st_gid))
        diag_note("%s: its owner and group were %ju:%ju and are now %ju:%ju, since only root can "
                  "give a file away",
                  path, (uintmax_t)old->st_uid, (uintmax_t)old->st_gid, (uintmax_t)now.st_uid,
                  (uintmax_t)now.st_gid);
}

bool replace_file(const char *path, struct str contents) {
    struct stat old;
    bool exists = lstat(path, &old) == 0;
    if (exists && (stat(path, &old) != 0 || !S_ISREG(old.st_mode)))
        return diag_error("%s: cannot update: not a regular file", path);
    /* A rename would replace even a read-only file, so that is checked here. `access` is not
     * enough, because it always lets root write. */
    if (exists && (!(old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) ||
                   (access(path, W_OK) != 0 && errno == EACCES)))
        return diag_error("%s: cannot update: the file is read-only", path);
    char *target = realpath(path, NULL);
    int error = write_and_rename(target ? target : path, contents, exists ? &old : NULL, true);
    free(target);
    if (error)
        return diag_error("%s: cannot update: %s", path, strerror(error));
    if (exists)
        note_losses(path, &old);
    return true;
}

/* The lock is on the directory, since the file itself may not exist yet and is about to be
 * replaced by another. */
int replace_lock(const char *path) {
    char *target = realpath(path, NULL);
    char *dir = path_join(path_prefix(str_of(target ? target : path)), str_of("."));
    int handle = open(dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(dir);
    free(target);
    while (handle >= 0 && flock(handle, LOCK_EX) != 0) {
        if (errno != EINTR) {
            close(handle);
            handle = -1;
        }
    }
    return handle;
}

void replace_unlock(int handle) {
    if (handle >= 0)
        close(handle);
}
