/* Characters in bytes that need not be valid UTF-8. Each invalid byte counts as one character. */
#ifndef LLGREP_BASE_UTF8_H
#define LLGREP_BASE_UTF8_H

#include "llgrep/base/buf.h"

#include <stdint.h>

#define UTF8_MARK "\xef\xbb\xbf" /* the byte order mark */

struct utf8_char {
    uint32_t code; /* the code point, or the byte if it is invalid */
    size_t len;
    bool valid;
};

/* The character that starts at `offset`, which is less than the length. */
struct utf8_char utf8_at(struct str text, size_t offset);

/* Adds the character with that code point, or U+FFFD if there is none. */
void utf8_add(struct buf *out, uint32_t code);

/* Whether a terminal may take the character as a command: C0, DEL and C1. */
bool utf8_is_control(struct utf8_char c);

bool utf8_is_valid(struct str text);

/* How many characters start before `offset`. */
size_t utf8_count(struct str text, size_t offset);

/* The offset of the character numbered `index` from 0, or the length. */
size_t utf8_offset(struct str text, size_t index);

#endif
