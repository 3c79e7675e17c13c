#include "llgrep/os/file.h"

#include "llgrep/base/mem.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

#define SIZE_LIMIT ((size_t)1 << 31) /* the first size that is refused */
#define FIRST_CAP ((size_t)256 * 1024)
#define MOST_READ ((size_t)1 << 30) /* at once: kernels cut larger reads short */

/* The kernel copies from whole pages. Copying to 16 bytes past the start of a page, which is where
 * malloc puts a large block, takes AMD's processors several times as long as copying to a cache
 * line.
 */
#define ALIGNMENT ((size_t)64)

/* Enlarges a full buffer: to the size of the file if it has one, or else by half. */
static int enlarge(struct buf *bytes, int fd) {
    size_t cap = MAX(bytes->cap + bytes->cap / 2, FIRST_CAP);
    struct stat info;
    if (bytes->cap > 0 && fstat(fd, &info) == 0 && S_ISREG(info.st_mode)) {
        if ((uintmax_t)info.st_size >= SIZE_LIMIT)
            return EFBIG;
        cap = MAX(cap, (size_t)info.st_size + ALIGNMENT);
    }
    cap = MIN(cap, SIZE_LIMIT + ALIGNMENT);
    char *larger = realloc(bytes->ptr, cap);
    if (!larger)
        return ENOMEM;
    bytes->ptr = larger;
    bytes->cap = cap;
    return 0;
}

/* Only a read of no bytes is the end. Even a regular file can give fewer bytes than were asked
 * for, on a network or just before a bad sector. */
static int read_all(struct file *file, int fd, bool may_wait) {
    struct buf *storage = &file->storage;
    int error = storage->cap < ALIGNMENT ? enlarge(storage, fd) : 0;
    size_t start = -(uintptr_t)storage->ptr % ALIGNMENT;
    storage->len = start;
    while (!error) {
        size_t room = MIN(storage->cap - storage->len, MOST_READ);
        assert(room > 0);
        ssize_t got = read(fd, storage->ptr + storage->len, room);
        if (got == 0)
            break;
        if (got > 0)
            storage->len += (size_t)got;
        else if (errno == EAGAIN && may_wait)
            poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1);
        else if (errno != EINTR)
            error = errno;
        if (storage->len - start >= SIZE_LIMIT)
            error = EFBIG;
        else if (storage->len == storage->cap)
            error = enlarge(storage, fd);
    }
    file->bytes = error ? str_of("") : str_from(buf_str(storage), start);
    return error;
}

static int open_and_read(struct file *file, int dir, const char *name, bool may_wait) {
    file->bytes = str_of("");
    int fd = openat(dir, name, O_RDONLY | O_CLOEXEC | O_NOCTTY | (may_wait ? 0 : O_NONBLOCK), 0);
    if (fd < 0)
        return errno;
    int error = read_all(file, fd, may_wait);
    close(fd);
    return error;
}

int file_read_path(struct file *file, const char *path) {
    return open_and_read(file, AT_FDCWD, path, true);
}

int file_read_operand(struct file *file, const char *path) {
    return strcmp(path, "-") == 0 ? read_all(file, STDIN_FILENO, true) : file_read_path(file, path);
}

int file_read_entry(struct file *file, int dir, const char *name) {
    return open_and_read(file, dir, name, false);
}

const char *file_operand_name(const char *path) {
    return strcmp(path, "-") == 0 ? STDIN_NAME : path;
}

const char *file_explain(int error) {
    switch (error) {
    case EFBIG:
        return "too large: the limit is 2 GiB";
    case ENOMEM:
        return "not enough memory to read it";
    case EILSEQ:
        return "this system's iconv cannot convert its encoding to UTF-8";
    default:
        return strerror(error);
    }
}

void file_free(struct file *file) {
    buf_free(&file->storage);
}
