#include "llgrep/lang/expected/regex_shape.h"

#include "llgrep/lang/name.h"

/* Removes what matches just one byte from the front of `regex`, and returns that byte or NUL. */
static char take_literal(struct str *regex) {
    char first = str_peek(*regex, 0);
    size_t len = 1;
    if (first == '\\')
        len = 2;
    else if (first == '[' && str_peek(*regex, 2) == ']')
        len = 3;
    else if (char_in(first, ".[()|*+?^${"))
        return '\0';
    char literal = str_peek(*regex, len > 1 ? 1 : 0);
    *regex = str_from(*regex, MIN(len, regex->len));
    return literal;
}

static bool take_blanks(struct str *regex) {
    bool taken = str_take(regex, "[[:space:]]") || str_take(regex, "[[:blank:]]") ||
                 str_take(regex, "[ \\t]") || str_take(regex, "[ \t]") || str_take(regex, "[ ]") ||
                 str_take(regex, " ");
    if (taken && !str_take(regex, "+"))
        str_take(regex, "*");
    return taken || str_take(regex, "^") || str_take(regex, "$");
}

bool regex_spell_punctuation(struct buf *out, struct str regex) {
    size_t before = out->len;
    while (regex.len > 0) {
        char literal = (char)(take_blanks(&regex) ? ' ' : take_literal(&regex));
        if (!char_in(literal, " []{}()<>*?,:=")) {
            out->len = before;
            return false;
        }
        buf_add_char(out, literal);
    }
    return true;
}

char regex_sigil(struct str regex) {
    while (str_take(&regex, "("))
        continue;
    char literal = take_literal(&regex);
    bool is_optional = char_in(str_peek(regex, 0), "?*");
    return (char)(char_in(literal, SIGILS) && !is_optional ? literal : '\0');
}

bool regex_may_take(struct str regex, char c) {
    for (size_t i = 0; i < regex.len; i++) {
        if (regex.ptr[i] == '\\') {
            i++;
        } else if (regex.ptr[i] == '[') {
            bool is_negated = str_peek(regex, i + 1) == '^';
            size_t end = str_find_char(regex, MIN(i + (is_negated ? 3 : 2), regex.len), ']');
            struct str set = str_slice(regex, i, end);
            if (is_negated != (str_has_char(set, c) || (c == ' ' && str_contains(set, ":space:"))))
                return true;
            i = end;
        } else if (regex.ptr[i] == c ||
                   (regex.ptr[i] == '.' && char_in(str_peek(regex, i + 1), "*+"))) {
            return true;
        }
    }
    return false;
}
