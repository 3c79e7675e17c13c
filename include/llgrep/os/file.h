/* Reads a file or a stream whole. Its bytes stay as they are: input/decode.h makes text of them. */
#ifndef LLGREP_OS_FILE_H
#define LLGREP_OS_FILE_H

#include "llgrep/base/buf.h"

#include <stdio.h>

/* How standard input is named in output and messages. */
#define STDIN_NAME "<stdin>"

#define FILE_SIZE_LIMIT ((size_t)1 << 31) /* A file of this size or more is refused. */

/* Files are read to the start of a cache line. malloc puts a large block 16 bytes past the start of
 * a page, and on AMD's processors the kernel takes several times as long to copy to there. */
#define READ_ALIGNMENT ((size_t)64)

/* Zero is ready for use. Reading again reuses the memory, and ends the life of `bytes`. */
struct file {
    struct str bytes;
    struct buf storage;
    /* Unless this is 0, a file of this size or more is refused, and `bytes` has only its start. */
    size_t limit;
};

/* The readers return 0 or an errno value, for `file_explain`. */

/* Reads the file at `path`, whatever its type. */
int file_read_path(struct file *file, const char *path);

/* The same, but `-` is standard input. */
int file_read_operand(struct file *file, const char *path);

/* Reads `name` in the open directory `dir`, which lists it as a regular file. It never waits for
 * a pipe that has taken the file's place. */
int file_read_entry(struct file *file, int dir, const char *name);

/* Opens a file to read it in some other way. Returns a descriptor, or -1 with errno set. */
int file_open(int dir, const char *name);

/* Reads a stream to its end. */
int file_read_stream(struct file *file, int fd);

/* Reads the next `len` bytes of `stream`. If it has fewer, the error is EPIPE. */
int file_read_part(struct file *file, FILE *stream, size_t len);

/* The name to show for an operand. */
const char *file_operand_name(const char *path);

/* The cause of a failure to read or to decode, in words. */
const char *file_explain(int error);

void file_free(struct file *file);

#endif
