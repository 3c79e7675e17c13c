/* Classes of bytes. Unlike <ctype.h>, they take a `char` and no locale changes them. */
#ifndef LLGREP_BASE_CHARS_H
#define LLGREP_BASE_CHARS_H

#include <stdbool.h>
#include <stdint.h>

enum char_class {
    CHAR_BLANK = 1 << 0, /* space and tab */
    CHAR_SPACE = 1 << 1, /* what LLVM skips between tokens: blanks, line ends and NUL */
    CHAR_DIGIT = 1 << 2,
    CHAR_LETTER = 1 << 3,
    CHAR_WORD = 1 << 4,   /* letters, digits and _ */
    CHAR_PREFIX = 1 << 5, /* what a FileCheck prefix has: word characters and - */
    CHAR_NAME = 1 << 6,   /* what an IR name has: prefix characters, $ and . */
    CHAR_HEX = 1 << 7,
};

extern const uint8_t char_classes[256];

static inline bool char_is(char c, enum char_class class) {
    return (char_classes[(unsigned char)c] & class) != 0;
}

static inline char char_lower(char c) {
    return (char)(char_is(c, CHAR_LETTER) ? c | 0x20 : c);
}

/* Whether `c` is in `set`. NUL is in no set. */
static inline bool char_in(char c, const char *set) {
    while (*set != '\0' && *set != c)
        set++;
    return *set != '\0';
}

/* The value of a hexadecimal digit. */
unsigned char_hex_value(char c);

/* The byte that two hexadecimal digits spell, or -1 if they are not both that. */
int char_from_hex(char high, char low);

#endif
