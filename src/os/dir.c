#include "llgrep/os/dir.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* Fills in the type of `entry`. Returns false for one that is never searched, such as a socket.
 * Only links, and file systems that list no types, cost a system call. */
static bool classify(int dir, const struct dirent *found, bool follow, struct entry *entry) {
    *entry = (struct entry){.inode = found->d_ino};
    if (found->d_type == DT_UNKNOWN || (found->d_type == DT_LNK && follow)) {
        struct stat info;
        if (fstatat(dir, found->d_name, &info, follow ? 0 : AT_SYMLINK_NOFOLLOW) != 0) {
            entry->type = ENTRY_BROKEN;
            entry->error = errno;
            return true;
        }
        entry->inode = info.st_ino;
        entry->type = S_ISDIR(info.st_mode) ? ENTRY_DIRECTORY : ENTRY_FILE;
        return S_ISDIR(info.st_mode) || S_ISREG(info.st_mode);
    }
    entry->type = found->d_type == DT_DIR ? ENTRY_DIRECTORY : ENTRY_FILE;
    return found->d_type == DT_DIR || found->d_type == DT_REG;
}

/* A directory sorts as `name/`, which puts whole paths in byte order. */
static unsigned char sort_byte(const struct entry *entry, size_t offset) {
    char c = entry->name.ptr[offset];
    return (unsigned char)(c == '\0' && entry->type == ENTRY_DIRECTORY ? '/' : c);
}

static uint64_t rank_of(const struct entry *entry) {
    uint64_t rank = 0;
    for (size_t i = 0; i < sizeof rank; i++)
        rank = rank << 8 | (i <= entry->name.len ? sort_byte(entry, i) : 0U);
    return rank;
}

static int compare_entries(const void *left, const void *right) {
    const struct entry *a = left;
    const struct entry *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    size_t same = 0;
    while (same < a->name.len && a->name.ptr[same] == b->name.ptr[same])
        same++;
    return sort_byte(a, same) - sort_byte(b, same);
}

static void list(struct dir *dir, bool follow) {
    const struct dirent *found;
    while (errno = 0, (found = readdir(dir->stream))) {
        struct str name = str_of(found->d_name);
        struct entry entry;
        if (str_is(name, ".") || str_is(name, "..") || !classify(dir->fd, found, follow, &entry))
            continue;
        entry.name.len = name.len;
        buf_add(&dir->names, (struct str){name.ptr, name.len + 1});
        VEC_PUSH(&dir->entries, entry);
    }
    dir->error = errno;

    /* The buffer of names has stopped growing, so the entries can now point into it. */
    const char *name = buf_str(&dir->names).ptr;
    for (size_t i = 0; i < dir->entries.len; i++) {
        struct entry *entry = &dir->entries.items[i];
        entry->name.ptr = name;
        entry->rank = rank_of(entry);
        name += entry->name.len + 1;
    }
    VEC_SORT(&dir->entries, compare_entries);
}

struct dir *dir_open(int parent, const char *name, struct str prefix, bool follow) {
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    if (fd < 0)
        return NULL;
    DIR *stream = fdopendir(fd);
    if (!stream) {
        int error = errno;
        close(fd);
        errno = error;
        return NULL;
    }
    struct dir *dir = mem_alloc(1, sizeof *dir);
    dir->fd = fd;
    dir->stream = stream;
    dir->prefix = str_copy(prefix);
    atomic_init(&dir->holders, 1);
    list(dir, follow);
    return dir;
}

struct dir *dir_hold(struct dir *dir) {
    atomic_fetch_add(&dir->holders, 1);
    return dir;
}

void dir_release(struct dir *dir) {
    if (!dir || atomic_fetch_sub(&dir->holders, 1) > 1)
        return;
    closedir(dir->stream);
    free(dir->prefix);
    free(dir->entries.items);
    buf_free(&dir->names);
    free(dir);
}
