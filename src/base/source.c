#include "llgrep/base/source.h"

#include "llgrep/base/encoding.h"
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

/* In a regular file a short read means the end, so most files take one read. */
static int read_all(struct source *source, int fd, bool regular) {
    struct buf *bytes = &source->bytes;
    int error = bytes->cap < ALIGNMENT ? enlarge(bytes, fd) : 0;
    size_t start = -(uintptr_t)bytes->ptr % ALIGNMENT;
    bytes->len = start;
    for (bool ended = false; !ended && !error;) {
        size_t room = MIN(bytes->cap - bytes->len, MOST_READ);
        ssize_t got = read(fd, bytes->ptr + bytes->len, room);
        if (got >= 0) {
            bytes->len += (size_t)got;
            ended = got == 0 || (regular && (size_t)got < room);
        } else if (errno == EAGAIN && !regular) {
            poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, -1);
        } else if (errno != EINTR) {
            error = errno;
        }
        if (bytes->len - start >= SIZE_LIMIT)
            error = EFBIG;
        else if (bytes->len == bytes->cap)
            error = enlarge(bytes, fd);
    }
    return error ? error : encoding_normalise(bytes, start, &source->text);
}

static int read_file(struct source *source, int dir, const char *name, bool regular) {
    int fd = openat(dir, name, O_RDONLY | O_CLOEXEC | O_NOCTTY | (regular ? O_NONBLOCK : 0), 0);
    if (fd < 0)
        return errno;
    int error = read_all(source, fd, regular);
    close(fd);
    return error;
}

int source_read_path(struct source *source, const char *path) {
    return read_file(source, AT_FDCWD, path, false);
}

int source_read_operand(struct source *source, const char *path) {
    return strcmp(path, "-") == 0 ? read_all(source, STDIN_FILENO, false)
                                  : source_read_path(source, path);
}

int source_read_entry(struct source *source, int dir, const char *name) {
    return read_file(source, dir, name, true);
}

const char *source_name(const char *path) {
    return strcmp(path, "-") == 0 ? STDIN_NAME : path;
}

const char *source_explain(int error) {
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

void source_free(struct source *source) {
    buf_free(&source->bytes);
}
