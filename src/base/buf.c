#include "llgrep/base/buf.h"

#include "llgrep/base/mem.h"

#include <stdio.h>

char *buf_reserve(struct buf *buf, size_t extra) {
    if (!buf->ptr || buf->len + extra >= buf->cap)
        buf->ptr = mem_grow(buf->ptr, &buf->cap, MAX(buf->len + extra + 1, 64), 1);
    return buf->ptr + buf->len;
}

void buf_add(struct buf *buf, struct str text) {
    memcpy(buf_reserve(buf, text.len), text.ptr, text.len);
    buf->len += text.len;
}

void buf_add_string(struct buf *buf, const char *string) {
    buf_add(buf, str_of(string));
}

void buf_add_char(struct buf *buf, char c) {
    *buf_reserve(buf, 1) = c;
    buf->len++;
}

/* Every row has a number, and printf would be a tenth of the time of a large listing. */
void buf_add_number(struct buf *buf, size_t number) {
    char digits[24];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    buf_add(buf, (struct str){digits + first, sizeof digits - first});
}

void buf_vprintf(struct buf *buf, const char *format, va_list args) {
    char *text;
    int len = vasprintf(&text, format, args);
    if (len < 0)
        mem_exhausted();
    buf_add(buf, (struct str){text, (size_t)len});
    free(text);
}

void buf_printf(struct buf *buf, const char *format, ...) {
    va_list args;
    va_start(args, format);
    buf_vprintf(buf, format, args);
    va_end(args);
}

void buf_add_squeezed(struct buf *buf, struct str text) {
    for (size_t i = 0; i < text.len; i++) {
        if (!char_is(text.ptr[i], CHAR_BLANK))
            buf_add_char(buf, text.ptr[i]);
        else if (buf->len == 0 || buf->ptr[buf->len - 1] != ' ')
            buf_add_char(buf, ' ');
    }
}

char *buf_string(struct buf *buf) {
    *buf_reserve(buf, 0) = '\0';
    return buf->ptr;
}

void buf_free(struct buf *buf) {
    free(buf->ptr);
    *buf = (struct buf){0};
}
