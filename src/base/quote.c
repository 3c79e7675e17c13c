#include "llgrep/base/quote.h"

#include "llgrep/base/utf8.h"

/* The bytes that have a C escape, and their letters. */
static const char escaped_bytes[] = "\a\b\t\n\v\f\r\"\\";
static const char escape_letters[] = "abtnvfr\"\\";

void quote_controls(struct buf *out, struct str text) {
    size_t copied = 0;
    for (size_t i = 0; i < text.len;) {
        if (text.ptr[i] >= ' ' && text.ptr[i] <= '~') {
            i++;
            continue;
        }
        struct utf8_char c = utf8_at(text, i);
        if (!c.valid || (utf8_is_control(c) && c.code != '\t')) {
            buf_add(out, str_slice(text, copied, i));
            for (copied = i; copied < i + c.len; copied++)
                buf_printf(out, "\\x%02x", (unsigned char)text.ptr[copied]);
        }
        i += c.len;
    }
    buf_add(out, str_from(text, copied));
}

void quote_path(struct buf *out, struct str path) {
    bool unsafe = str_starts(path, "\"");
    size_t printable = 0;
    while (printable < path.len && path.ptr[printable] >= ' ' && path.ptr[printable] <= '~')
        printable++;
    for (size_t i = printable; i < path.len && !unsafe;) {
        struct utf8_char c = utf8_at(path, i);
        unsafe = utf8_is_control(c);
        i += c.len;
    }
    if (unsafe)
        quote_git(out, path);
    else
        buf_add(out, path);
}

void quote_git(struct buf *out, struct str text) {
    buf_add_char(out, '"');
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = (unsigned char)text.ptr[i];
        const char *known = byte ? strchr(escaped_bytes, byte) : NULL;
        if (known)
            buf_printf(out, "\\%c", escape_letters[known - escaped_bytes]);
        else if (byte < 0x20 || byte >= 0x7f)
            buf_printf(out, "\\%03o", byte);
        else
            buf_add_char(out, text.ptr[i]);
    }
    buf_add_char(out, '"');
}

/* Removes what follows a backslash from `text`. Returns its byte, or NUL if it is malformed. */
static char take_escape(struct str *text) {
    char letter = str_peek(*text, 0);
    if (char_in(letter, escape_letters)) {
        *text = str_from(*text, 1);
        return escaped_bytes[strchr(escape_letters, letter) - escape_letters];
    }
    int byte = 0;
    for (size_t i = 0; i < 3; i++) {
        if (!char_in(str_peek(*text, i), i == 0 ? "0123" : "01234567"))
            return '\0';
        byte = byte * 8 + text->ptr[i] - '0';
    }
    *text = str_from(*text, 3);
    return (char)byte;
}

bool unquote_git(struct buf *out, struct str *text) {
    if (!str_take(text, "\""))
        return false;
    while (text->len > 0) {
        char c = text->ptr[0];
        *text = str_from(*text, 1);
        if (c == '"')
            return true;
        if (c == '\\')
            c = take_escape(text);
        if (c == '\0')
            return false;
        buf_add_char(out, c);
    }
    return false;
}

void quote_shell(struct buf *out, struct str word) {
    bool plain = word.len > 0;
    for (size_t i = 0; i < word.len; i++)
        plain = plain && (char_is(word.ptr[i], CHAR_PREFIX) || char_in(word.ptr[i], "./:=%@+,"));
    if (plain) {
        buf_add(out, word);
        return;
    }
    buf_add_char(out, '\'');
    for (size_t i = 0; i < word.len; i++) {
        if (word.ptr[i] == '\'')
            buf_add_string(out, "'\\''");
        else
            buf_add_char(out, word.ptr[i]);
    }
    buf_add_char(out, '\'');
}
