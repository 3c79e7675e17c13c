#include "llgrep/base/shell.h"
#include "llgrep/base/lanes.h"

/* The length of a backslash and line end at `offset`, or 0. */
static size_t continuation_at(struct str text, size_t offset) {
    struct str here = str_from(text, offset);
    if (str_starts(here, "\\\r\n"))
        return 3;
    return str_starts(here, "\\\n") ? 2 : 0;
}

/* Adds what the backslash at `offset` and the byte after it stand for, and returns their length. */
static size_t take_escape(struct str text, size_t offset, bool is_quoted, struct buf *word) {
    size_t joined = continuation_at(text, offset);
    if (joined > 0)
        return joined;
    if (is_quoted && !char_in(text.ptr[offset + 1], "\"\\$`"))
        buf_add_char(word, '\\');
    buf_add_char(word, text.ptr[offset + 1]);
    return 2;
}

bool shell_take_word(struct str *rest, const char *stops, struct buf *word) {
    char quote = '\0';
    size_t i = 0;
    while (i < rest->len) {
        size_t plain_end = skip_name(*rest, i);
        buf_add(word, str_slice(*rest, i, plain_end));
        if ((i = plain_end) == rest->len)
            break;
        char c = rest->ptr[i];
        if (!quote && (char_is(c, CHAR_SPACE) || char_in(c, stops)))
            break;
        if (c == '\\' && quote != '\'' && i + 1 < rest->len) {
            i += take_escape(*rest, i, quote != '\0', word);
            continue;
        }
        if (quote && c == quote)
            quote = '\0';
        else if (!quote && (c == '"' || c == '\''))
            quote = c;
        else
            buf_add_char(word, c);
        i++;
    }
    *rest = str_from(*rest, i);
    return !quote;
}
