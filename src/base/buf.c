#include "llgrep/base/buf.h"

#include "llgrep/base/mem.h"

#include <stdio.h>

void buf_grow(struct buf *buf, size_t extra) {
    buf->ptr = mem_grow(buf->ptr, &buf->cap, MAX(buf->len + extra + 1, 64), 1);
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
