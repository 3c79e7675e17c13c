#include "llgrep/base/chars.h"

#include <assert.h>

#define IS_BLANK(c) ((c) == ' ' || (c) == '\t')
#define IS_SPACE(c) (IS_BLANK(c) || (c) == '\n' || (c) == '\r' || (c) == '\0')
#define IS_DIGIT(c) ((c) >= '0' && (c) <= '9')
#define IS_LETTER(c) (((c) | 0x20) >= 'a' && ((c) | 0x20) <= 'z')
#define IS_WORD(c) (IS_DIGIT(c) || IS_LETTER(c) || (c) == '_')
#define IS_PREFIX(c) (IS_WORD(c) || (c) == '-')
#define IS_NAME(c) (IS_PREFIX(c) || (c) == '$' || (c) == '.')
#define IS_HEX(c) (IS_DIGIT(c) || (((c) | 0x20) >= 'a' && ((c) | 0x20) <= 'f'))

#define CLASSES(c)                                                                                 \
    (IS_BLANK(c) * CHAR_BLANK | IS_SPACE(c) * CHAR_SPACE | IS_DIGIT(c) * CHAR_DIGIT |              \
     IS_LETTER(c) * CHAR_LETTER | IS_WORD(c) * CHAR_WORD | IS_PREFIX(c) * CHAR_PREFIX |            \
     IS_NAME(c) * CHAR_NAME | IS_HEX(c) * CHAR_HEX)
#define FOUR(c) CLASSES(c), CLASSES((c) + 1), CLASSES((c) + 2), CLASSES((c) + 3)
#define SIXTEEN(c) FOUR(c), FOUR((c) + 4), FOUR((c) + 8), FOUR((c) + 12)

const uint8_t char_classes[256] = {
    SIXTEEN(0x00), SIXTEEN(0x10), SIXTEEN(0x20), SIXTEEN(0x30),
    SIXTEEN(0x40), SIXTEEN(0x50), SIXTEEN(0x60), SIXTEEN(0x70),
};

unsigned char_hex_value(char c) {
    assert(char_is(c, CHAR_HEX));
    return (unsigned)(char_is(c, CHAR_DIGIT) ? c - '0' : char_lower(c) - 'a' + 10);
}

int char_from_hex(char high, char low) {
    if (!char_is(high, CHAR_HEX) || !char_is(low, CHAR_HEX))
        return -1;
    return (int)(char_hex_value(high) * 16 + char_hex_value(low));
}
