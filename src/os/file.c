#include "llgrep/os/file.h"

#include "llgrep/os/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

#define OPEN_FLAGS (O_RDONLY | O_CLOEXEC | O_NOCTTY)
#define FIRST_CAP ((size_t)256 * 1024)
#define MOST_READ ((size_t)1 << 30) /* Kernels cut a larger read short. */

/* Enlarges a full buffer by half, or to the size of a regular file if that is more. */
static int enlarge(struct buf *bytes, int fd, size_t limit) {
    size_t cap = MAX(bytes->cap + bytes->cap / 2, FIRST_CAP);
    struct stat info;
    if (bytes->cap > 0 && fstat(fd, &info) == 0 && S_ISREG(info.st_mode)) {
        if ((uintmax_t)info.st_size >= limit)
            return EFBIG;
        cap = MAX(cap, (size_t)info.st_size + READ_ALIGNMENT);
    }
    cap = MIN(cap, FILE_SIZE_LIMIT + READ_ALIGNMENT);
    char *larger = realloc(bytes->ptr, cap);
    if (!larger)
        return ENOMEM;
    platform_prefer_large_pages(larger);
    bytes->ptr = larger;
    bytes->cap = cap;
    return 0;
}

static bool has_at_least(int fd, size_t limit) {
    struct stat info;
    return fstat(fd, &info) == 0 && S_ISREG(info.st_mode) && (uintmax_t)info.st_size >= limit;
}

/* Whether a regular file ends after the `len` bytes read so far. Asking is cheaper than another
 * read. Sets `error` if the file cannot be read on from there. */
static bool ends_after(int fd, size_t len, int *error) {
    off_t end = lseek(fd, 0, SEEK_END);
    if (end >= 0 && (size_t)end != len && lseek(fd, (off_t)len, SEEK_SET) < 0)
        *error = errno;
    return end >= 0 && (size_t)end == len;
}

/* A short read is not the end. Even a regular file can give fewer bytes than were asked for, on a
 * network or just before a bad sector. */
static int read_all(struct file *file, int fd, bool regular) {
    struct buf *storage = &file->storage;
    size_t limit = file->limit > 0 ? MIN(file->limit, FILE_SIZE_LIMIT) : FILE_SIZE_LIMIT;
    int error = storage->cap < READ_ALIGNMENT ? enlarge(storage, fd, limit) : 0;
    size_t start = -(uintptr_t)storage->ptr % READ_ALIGNMENT;
    storage->len = start;
    while (!error) {
        /* The first read is small, because the file may turn out to be too large. */
        bool is_first = storage->len == start;
        size_t room = MIN(storage->cap - storage->len, is_first ? FIRST_CAP : MOST_READ);
        assert(room > 0);
        ssize_t got = read(fd, storage->ptr + storage->len, room);
        if (got >= 0)
            storage->len += (size_t)got;
        else if (errno == EAGAIN && !regular)
            poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1);
        else if (errno != EINTR)
            error = errno;
        if (storage->len - start >= limit ||
            (is_first && got == (ssize_t)room && has_at_least(fd, limit)))
            error = EFBIG;
        else if (storage->len == storage->cap)
            error = enlarge(storage, fd, limit);
        else if (got == 0 || (got > 0 && regular && ends_after(fd, storage->len - start, &error)))
            break;
    }
    file->bytes = error && error != EFBIG ? str_of("") : str_from(buf_str(storage), start);
    return error;
}

int file_read_path(struct file *file, const char *path) {
    file->bytes = str_of("");
    int fd = openat(AT_FDCWD, path, OPEN_FLAGS, 0);
    if (fd < 0)
        return errno;
    int error = read_all(file, fd, false);
    close(fd);
    return error;
}

int file_read_operand(struct file *file, const char *path) {
    return strcmp(path, "-") == 0 ? read_all(file, STDIN_FILENO, false)
                                  : file_read_path(file, path);
}

int file_read_entry(struct file *file, int dir, const char *name) {
    file->bytes = str_of("");
    int fd = platform_open_quietly(dir, name, OPEN_FLAGS | O_NONBLOCK);
    if (fd < 0)
        return errno;
    int error = read_all(file, fd, true);
    platform_close_lazily(fd);
    return error;
}

int file_open(int dir, const char *name) {
    return openat(dir, name, OPEN_FLAGS, 0);
}

int file_read_stream(struct file *file, int fd) {
    return read_all(file, fd, false);
}

int file_read_part(struct file *file, FILE *stream, size_t len) {
    struct buf *storage = &file->storage;
    file->bytes = str_of("");
    if (len >= FILE_SIZE_LIMIT)
        return EFBIG;
    if (len >= storage->cap) {
        buf_free(storage);
        size_t cap = MAX(len + READ_ALIGNMENT, FIRST_CAP);
        if (!(storage->ptr = malloc(cap)))
            return ENOMEM;
        storage->cap = cap;
    }
    if (fread(storage->ptr, 1, len, stream) < len)
        return EPIPE;
    file->bytes = (struct str){storage->ptr, len};
    return 0;
}

const char *file_operand_name(const char *path) {
    return strcmp(path, "-") == 0 ? STDIN_NAME : path;
}

const char *file_explain(int error) {
    switch (error) {
    case EFBIG:
        return "too large: the limit is 2 GiB for what must be searched in one piece";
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
