#include "llgrep/query/value.h"

static bool ends_term(struct str source, size_t offset) {
    char c = str_peek(source, offset);
    return char_is(c, CHAR_SPACE) || c == ')';
}

/* The offset of the quote or slash that closes the one at `open` on its line, or the length. */
static size_t find_close(struct str source, size_t open) {
    char delimiter = source.ptr[open];
    for (size_t i = open + 1; i < source.len && !char_in(source.ptr[i], "\r\n"); i++) {
        if (source.ptr[i] == delimiter)
            return i;
        if (delimiter == '/' && source.ptr[i] == '\\' && char_in(str_peek(source, i + 1), "/\\"))
            i++;
    }
    return source.len;
}

/* Finds the end of a phrase that may hold strings of IR, as `inst:"call @"a b"()"` does. A quote
 * ends the phrase only if the term can end after it. */
static size_t find_close_past_strings(struct str source, size_t open) {
    size_t close = find_close(source, open);
    while (close < source.len && !ends_term(source, close + 1)) {
        size_t string_end = find_close(source, close);
        close = string_end < source.len ? find_close(source, string_end) : source.len;
    }
    return close;
}

/* Whether a value that starts with a slash is a path, such as /dev/null, and not a regex. Only the
 * value's own word decides this, so that the query means the same when it is printed in normal
 * form. */
static bool is_path(struct str source, size_t start, enum field field) {
    size_t end = start;
    while (char_is(str_peek(source, end), CHAR_NAME) || char_in(str_peek(source, end), "/*?"))
        end++;
    size_t slash = str_find_char(str_upto(source, end), start + 1, '/');
    bool only_flags = true;
    for (size_t i = slash + 1; i < end; i++)
        only_flags = only_flags && char_in(source.ptr[i], "gimsux");
    return ends_term(source, end) && (field == FIELD_PATH ? slash + 1 != end : !only_flags);
}

static bool reject_regex(struct str source, size_t open, size_t close, struct problem *problem) {
    if (close == source.len)
        return problem_set(problem, source, source.ptr + open,
                           "this regex has no closing /; for a literal slash, use a \"phrase\"");
    return problem_set(problem, source, source.ptr + close + 1,
                       "text after the end of a regex; write a slash inside it as \\/, and use "
                       "-i or (?i) to ignore case");
}

/* Whether a plain value has a byte at `offset` that shows that a regex was meant. */
static bool is_regex_habit(struct str source, size_t offset) {
    char c = source.ptr[offset];
    return char_in(c, "|[\\") || (c == '^' && char_is(str_peek(source, offset + 1), CHAR_LETTER));
}

static bool reject_habit(struct str source, size_t start, size_t habit, enum field field,
                         struct problem *problem) {
    size_t end = habit;
    while (!ends_term(source, end))
        end++;
    struct str word = str_slice(source, start, end);
    if (str_is(word, "|") || str_is(word, "||"))
        return problem_set(problem, source, word.ptr, "write OR between terms, or use a /regex/");
    if (field == FIELD_INST && source.ptr[habit] == '|')
        return problem_set(problem, source, source.ptr + habit,
                           "a pattern with alternatives needs quotes, as in 'inst:\"%.*s\"'",
                           STR_ARG(word));
    if (habit == start && word.ptr[0] == '^' && field == FIELD_FULL &&
        str_all(str_from(word, 1), CHAR_NAME))
        return problem_set(problem, source, word.ptr,
                           "'^' is a regex habit; write a /regex/, as in full:/%.*s/, or refs:%.*s "
                           "for a block of MLIR",
                           STR_ARG(word), STR_ARG(word));
    return problem_set(problem, source, source.ptr + habit,
                       "'%c' is a regex habit; write a /regex/, as in %s:/%.*s/, or a \"phrase\"",
                       source.ptr[habit], fields[field].name, STR_ARG(word));
}

/* plain = { character | '"' text '"' | "(" plain ")" } */
static bool scan_plain(struct str source, size_t *offset, enum field field,
                       struct problem *problem) {
    size_t depth = 0;
    size_t outermost = 0;
    size_t i = *offset;
    for (; !ends_term(source, i) || (depth > 0 && str_peek(source, i) == ')'); i++) {
        bool is_block = i == *offset && source.ptr[i] == '^' && fields[field].meaning == MEANS_NAME;
        if (!is_block && is_regex_habit(source, i))
            return reject_habit(source, *offset, i, field, problem);
        if (source.ptr[i] == '"') {
            size_t close = find_close(source, i);
            if (close == source.len)
                return problem_set(problem, source, source.ptr + i, "this quote is never closed");
            i = close;
        } else if (source.ptr[i] == '(') {
            if (depth++ == 0)
                outermost = i;
        } else if (source.ptr[i] == ')') {
            depth--;
        }
    }
    *offset = i;
    if (depth > 0 && str_has_char(str_from(source, i), ')'))
        return problem_set(problem, source, source.ptr + i,
                           "a blank ends the term, so its ( is never closed. Put code between "
                           "double quotes: code:\"...\" finds it as it is written, and "
                           "inst:\"...\" finds it with any names of values");
    if (depth > 0)
        return problem_set(problem, source, source.ptr + outermost,
                           "this ( is never closed; to search for one, put the value between "
                           "double quotes");
    return true;
}

/* value = "/" regex "/" | '"' phrase '"' | plain */
bool value_parse(struct value *value, enum field field, struct str source, size_t *offset,
                 struct problem *problem) {
    size_t start = *offset;
    const char *name = fields[field].name;
    char first = str_peek(source, start);
    if (ends_term(source, start))
        return problem_set(problem, source, source.ptr + start,
                           "%s: needs a value right after the colon", name);
    if (first == '(')
        return problem_set(problem, source, source.ptr + start,
                           "a field takes one value; write (%s:a OR %s:b)", name, name);

    if ((first == '/' && !is_path(source, start, field)) || first == '"') {
        size_t close = find_close(source, start);
        enum value_meaning meaning = fields[field].meaning;
        bool is_string_attribute = close < source.len && str_peek(source, close + 1) == '=';
        bool holds_ir =
            meaning == MEANS_INSTRUCTION || (meaning == MEANS_ATTRIBUTE && !is_string_attribute);
        if (first == '"' && holds_ir &&
            (close = find_close_past_strings(source, start)) == source.len)
            return problem_set(problem, source, source.ptr + start, "this quote is never closed");
        if (close < source.len && ends_term(source, close + 1)) {
            *value = (struct value){first == '/' ? VALUE_REGEX : VALUE_PHRASE,
                                    str_slice(source, start + 1, close), source};
            *offset = close + 1;
            if (first == '"' && value->text.len == 0)
                return problem_set(problem, source, source.ptr + start, "this phrase is empty");
            return true;
        }
        if (first == '/')
            return reject_regex(source, start, close, problem);
    }
    if (!scan_plain(source, offset, field, problem))
        return false;
    *value = (struct value){VALUE_PLAIN, str_slice(source, start, *offset), source};
    return true;
}

void value_print(struct buf *out, const struct value *value) {
    static const char *const delimiters[] = {
        [VALUE_PLAIN] = "", [VALUE_PHRASE] = "\"", [VALUE_REGEX] = "/"};
    buf_add_string(out, delimiters[value->kind]);
    if (value->kind == VALUE_PHRASE)
        buf_add_squeezed(out, value->text);
    else
        buf_add(out, value->text);
    buf_add_string(out, delimiters[value->kind]);
}
