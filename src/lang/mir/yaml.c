#include "llgrep/lang/mir/yaml.h"

#include "llgrep/base/utf8.h"

size_t yaml_value_start(struct str text, size_t key_end) {
    if (char_in(str_peek(text, key_end), "'\""))
        key_end++;
    size_t colon = str_skip(text, key_end, CHAR_BLANK);
    return str_peek(text, colon) == ':' ? str_skip(text, colon + 1, CHAR_BLANK) : 0;
}

static bool ends_line(struct str text, size_t offset) {
    return offset >= text.len || char_in(text.ptr[offset], "\r\n");
}

static struct span quoted_scalar(struct str text, size_t open) {
    char quote = text.ptr[open];
    size_t end = open + 1;
    while (!ends_line(text, end)) {
        bool escapes = quote == '"' ? text.ptr[end] == '\\' && !ends_line(text, end + 1)
                                    : text.ptr[end] == '\'' && str_peek(text, end + 1) == '\'';
        if (text.ptr[end] == quote && !escapes)
            break;
        end += escapes ? 2 : 1;
    }
    return (struct span){open + 1, end};
}

struct span yaml_scalar(struct str text, size_t start, bool in_flow) {
    if (char_in(str_peek(text, start), "'\""))
        return quoted_scalar(text, start);
    size_t end = start;
    for (size_t i = start; !ends_line(text, i); i++) {
        char c = text.ptr[i];
        bool opens_comment = c == '#' && (i == start || i > end);
        if (opens_comment || (in_flow && char_in(c, ",}]")))
            break;
        if (!char_is(c, CHAR_SPACE))
            end = i + 1;
    }
    return (struct span){start, end};
}

void yaml_decode_single(struct buf *out, struct str text) {
    for (size_t i = 0; i < text.len; i++) {
        buf_add_char(out, text.ptr[i]);
        if (text.ptr[i] == '\'')
            i++; /* A quote is written twice. */
    }
}

/* Removes what follows a backslash from `text`, and gives its code point. Returns false, and
 * leaves `text` alone, if that is no escape. */
static bool take_escape(struct str *text, uint32_t *code) {
    static const struct {
        char letter;
        uint32_t code;
        size_t digits;
    } escapes[] = {
        {'0', 0, 0},    {'a', 7, 0},      {'b', 8, 0},      {'t', 9, 0},     {'\t', 9, 0},
        {'n', 10, 0},   {'v', 11, 0},     {'f', 12, 0},     {'r', 13, 0},    {'e', 27, 0},
        {' ', ' ', 0},  {'"', '"', 0},    {'/', '/', 0},    {'\\', '\\', 0}, {'N', 0x85, 0},
        {'_', 0xa0, 0}, {'L', 0x2028, 0}, {'P', 0x2029, 0}, {'x', 0, 2},     {'u', 0, 4},
        {'U', 0, 8},
    };
    for (size_t i = 0; i < COUNT_OF(escapes); i++) {
        size_t end = 1 + escapes[i].digits;
        if (str_peek(*text, 0) != escapes[i].letter || str_skip(*text, 1, CHAR_HEX) < end)
            continue;
        *code = escapes[i].code;
        for (size_t digit = 1; digit < end; digit++)
            *code = *code * 16 + char_hex_value(text->ptr[digit]);
        *text = str_from(*text, end);
        return true;
    }
    return false;
}

void yaml_decode_double(struct buf *out, struct str text) {
    while (text.len > 0) {
        char c = text.ptr[0];
        text = str_from(text, 1);
        uint32_t code;
        if (c == '\\' && take_escape(&text, &code))
            utf8_add(out, code);
        else
            buf_add_char(out, c);
    }
}
