/* A growable run of bytes. Zero is empty, and `len = 0` clears it. */
#ifndef LLGREP_BASE_BUF_H
#define LLGREP_BASE_BUF_H

#include "llgrep/base/str.h"

#include <stdarg.h>

#define PRINTF_LIKE(format_index, first_index)                                                     \
    __attribute__((format(printf, format_index, first_index)))

struct buf {
    char *ptr;
    size_t len, cap;
};

/* Enlarges the buffer. `buf_reserve` calls this when there is too little room. */
void buf_grow(struct buf *buf, size_t extra);

/* Makes room for `extra` more bytes and a NUL, and returns where they go. */
static inline char *buf_reserve(struct buf *buf, size_t extra) {
    if (!buf->ptr || buf->len + extra >= buf->cap)
        buf_grow(buf, extra);
    return buf->ptr + buf->len;
}

static inline void buf_add(struct buf *buf, struct str text) {
    memcpy(buf_reserve(buf, text.len), text.ptr, text.len);
    buf->len += text.len;
}

static inline void buf_add_string(struct buf *buf, const char *string) {
    buf_add(buf, str_of(string));
}

static inline void buf_add_char(struct buf *buf, char c) {
    *buf_reserve(buf, 1) = c;
    buf->len++;
}

void buf_add_number(struct buf *buf, size_t number);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
void buf_vprintf(struct buf *buf, const char *format, va_list args) PRINTF_LIKE(2, 0);

/* Adds `text` with each run of blanks as one space. */
void buf_add_squeezed(struct buf *buf, struct str text);

/* The contents, valid until the buffer next changes. */
static inline struct str buf_str(const struct buf *buf) {
    return (struct str){buf->ptr ? buf->ptr : "", buf->len};
}

/* The contents with a NUL after them, valid until the buffer next changes. */
char *buf_string(struct buf *buf) __attribute__((returns_nonnull));

/* Releases the memory and leaves the buffer empty. */
void buf_free(struct buf *buf);

/* The ending of an English plural, for a message. */
static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

#endif
