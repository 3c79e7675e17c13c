/* One open directory and its entries, shared between threads. */
#ifndef LLGREP_OS_DIR_H
#define LLGREP_OS_DIR_H

#include "llgrep/base/buf.h"
#include "llgrep/base/mem.h"

#include <dirent.h>
#include <stdatomic.h>
#include <sys/stat.h>

enum entry_type {
    ENTRY_FILE,
    ENTRY_DIRECTORY,
    ENTRY_BROKEN, /* It could not be examined. */
};

struct entry {
    struct str name; /* A NUL follows it. */
    enum entry_type type;
    int error; /* The errno value of a broken entry. */
    ino_t inode;
    uint64_t rank; /* The first eight bytes of the name, which make sorting quick. */
};

struct dir {
    int fd;
    char *prefix; /* This and an entry's name make the entry's path. */
    /* Regular files and directories, in the byte order of the paths under them. */
    VEC(struct entry) entries;
    int error; /* The errno value that cut the list short, or 0. */
    DIR *stream;
    struct buf names;
    atomic_size_t holders;
};

/* Opens and lists `name`, relative to the directory `parent`. Symbolic links in it are left out
 * unless `follow`. Returns it with one holder, or NULL with errno set. */
struct dir *dir_open(int parent, const char *name, struct str prefix, bool follow);

/* Adds a holder, and returns `dir`. */
struct dir *dir_hold(struct dir *dir);

/* Drops a holder; the last one closes the directory. NULL is allowed. */
void dir_release(struct dir *dir);

/* The identity of a file, whichever path leads to it. */
struct file_id {
    dev_t device;
    ino_t inode;
};

static inline struct file_id file_id_of(const struct stat *info) {
    return (struct file_id){info->st_dev, info->st_ino};
}

static inline bool file_id_equal(struct file_id a, struct file_id b) {
    return a.device == b.device && a.inode == b.inode;
}

#endif
