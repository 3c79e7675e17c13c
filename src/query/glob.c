#include "llgrep/query/glob.h"

#include "llgrep/base/mem.h"
#include "llgrep/lang/name.h"

void glob_add_literal(struct glob *glob, struct str text) {
    buf_add(&glob->exact, text);
    literals_offer(&glob->literals, text);
    for (size_t i = 0; i < text.len; i++) {
        if (!char_is(text.ptr[i], CHAR_WORD))
            buf_add_char(&glob->regex, '\\');
        buf_add_char(&glob->regex, text.ptr[i]);
    }
}

static void add_repeated(struct glob *glob, const char *character, const char *repeat) {
    buf_add_string(&glob->regex, character);
    buf_add_string(&glob->regex, repeat);
    glob->varies = true;
}

static void add_wildcard(struct glob *glob, const char *character, const char *repeat) {
    buf_add_string(&glob->regex, glob->captures ? "(" : "");
    add_repeated(glob, character, repeat);
    buf_add_string(&glob->regex, glob->captures ? ")" : "");
}

void glob_add_phrase(struct glob *glob, struct str text) {
    while (text.len > 0) {
        size_t end = 0;
        while (end < text.len && !char_is(text.ptr[end], CHAR_BLANK))
            end++;
        glob_add_literal(glob, str_upto(text, end));
        if (end < text.len)
            add_repeated(glob, "[ \\t]", "++");
        text = str_from(text, str_skip(text, end, CHAR_BLANK));
    }
}

/* Adds the quoted text that `text` starts with, and returns its length. */
static size_t add_quoted(struct glob *glob, struct str text, bool unquote) {
    size_t close = str_find_char(text, 1, '"');
    size_t end = MIN(close + 1, text.len);
    struct buf decoded = {0};
    name_unescape(&decoded, str_slice(text, 1, close));
    glob_add_literal(glob, unquote ? buf_str(&decoded) : str_upto(text, end));
    buf_free(&decoded);
    return end;
}

void glob_add_plain(struct glob *glob, struct str text, const char *character, bool unquote) {
    while (text.len > 0) {
        size_t len = 1;
        if (text.ptr[0] == '"') {
            len = add_quoted(glob, text, unquote);
        } else if (text.ptr[0] == '?') {
            add_wildcard(glob, character, "");
        } else if (text.ptr[0] == '*') {
            add_wildcard(glob, character, "*");
            while (str_peek(text, len) == '*')
                len++;
        } else {
            while (len < text.len && !char_in(text.ptr[len], "\"?*"))
                len++;
            glob_add_literal(glob, str_upto(text, len));
        }
        text = str_from(text, len);
    }
}

void glob_free(struct glob *glob) {
    buf_free(&glob->regex);
    buf_free(&glob->exact);
}
