#include "llgrep/lang/mlir/compare.h"

#include "llgrep/base/buf.h"
#include "llgrep/lang/mlir/tokens.h"

static struct str last_part(struct str name) {
    return str_from(name, str_skip_back(name, name.len, CHAR_WORD));
}

bool mlir_spelling_matches(const struct lexeme *wanted, const struct lexeme *actual) {
    if (wanted->kind == TOKEN_NAME)
        return lexeme_equal(wanted, actual) ||
               (wanted->sigil == '#' && actual->kind == TOKEN_WORD &&
                str_has_char(wanted->name, '.') &&
                str_equal(last_part(wanted->name), actual->text));
    if (actual->sigil == '#' && str_has_char(actual->name, '.'))
        return str_equal(lexeme_spelling(wanted), last_part(actual->name));
    return (actual->kind != TOKEN_NAME || (actual->sigil == '@' && wanted->kind == TOKEN_STRING)) &&
           str_equal(lexeme_spelling(wanted), lexeme_spelling(actual));
}

static struct str take_keyword(struct lexemes *list) {
    bool has_keyword = lexemes_count(*list) > 0 && list->first->kind == TOKEN_WORD;
    return has_keyword ? lexemes_take(list, 1).first->text : str_of("");
}

/* Counts the commas of a list that is still open, and stops when there are more than `most`. */
static size_t count_commas(struct lexemes list, size_t most) {
    size_t commas = 0;
    for (size_t depth = 0; list.first < list.end && commas <= most; list.first++) {
        depth += lexeme_opens_bracket(list.first) ? 1 : 0;
        depth -= lexeme_closes_bracket(list.first) && depth > 0 ? 1 : 0;
        commas += depth == 1 && list.first->punctuation == ',' ? 1 : 0;
    }
    return commas;
}

bool mlir_place_matches(struct lexemes wanted, struct lexemes actual) {
    if (!str_equal(take_keyword(&wanted), take_keyword(&actual)))
        return false;
    for (const struct lexeme *at = wanted.first; at < wanted.end; at++)
        if (lexeme_is(at, "..."))
            return true;
    size_t position = count_commas(wanted, SIZE_MAX);
    return count_commas(actual, position) == position;
}

/* Adds the text without its blanks. A `<` or `>` in an operator or a string gets its high bit set,
 * so that it is not taken for a bracket. */
static void flatten(struct buf *out, struct lexemes run) {
    for (; run.first < run.end; run.first++) {
        bool is_operator =
            run.first->punctuation == MLIR_ARROW || run.first->punctuation == MLIR_OPERATOR;
        for (size_t i = 0; i < run.first->text.len; i++) {
            char c = run.first->text.ptr[i];
            bool is_hidden = (is_operator || run.first->kind == TOKEN_STRING) && char_in(c, "<>");
            buf_add_char(out, (char)(is_hidden ? c | 0x80 : c));
        }
    }
}

enum wildcard {
    WILD_NONE,
    WILD_PART,  /* The `_` of `vector<_>` and `tensor<4x_xf32>`, and the `*` of `!hw.*`. */
    WILD_WIDTH, /* The `_` of `i_`. */
};

/* A `_` inside a name, as in `!mod_arith.int`, is only itself. */
static enum wildcard wildcard_at(struct str text, size_t at) {
    struct str before = str_slice(text, str_skip_back(text, at, CHAR_LETTER), at);
    if (text.ptr[at] == '*')
        return at > 0 && char_is(text.ptr[at - 1], CHAR_NAME) ? WILD_PART : WILD_NONE;
    char next = str_peek(text, at + 1);
    if (text.ptr[at] != '_' || (char_is(next, CHAR_WORD) && next != 'x'))
        return WILD_NONE;
    str_take(&before, "x");
    if (before.len == 0)
        return WILD_PART;
    return str_is_among(before, "i si ui f") ? WILD_WIDTH : WILD_NONE;
}

/* `ends[i]` says whether the pattern so far matches the first `i` bytes of `actual`. This updates
 * it for a wildcard, which takes at least one byte, and takes brackets only in pairs. `outer` is
 * working memory, with room for each byte. */
static void pass_wildcard(bool *ends, struct str actual, enum wildcard wildcard, bool *outer) {
    size_t depth = 0;
    bool is_running = false; /* The wildcard may have started in this bracket. */
    bool started_here = ends[0];
    ends[0] = false;
    for (size_t i = 0; i < actual.len; i++) {
        char c = actual.ptr[i];
        is_running |= started_here;
        started_here = ends[i + 1];
        if (wildcard == WILD_WIDTH) {
            is_running &= char_is(c, CHAR_DIGIT);
        } else if (char_in(c, "<([{")) {
            outer[depth++] = is_running;
            is_running = false;
        } else if (char_in(c, ">)]}")) {
            is_running = depth > 0 && outer[--depth];
        }
        ends[i + 1] = is_running;
    }
}

/* A pattern may leave out a tensor's encoding, and a memref's layout and memory space. */
static bool may_omit_parameters(struct lexemes wanted) {
    return lexeme_is_among(wanted.first, "tensor memref") && wanted.end[-1].punctuation == '>';
}

/* Whether the pattern so far matches `actual` up to one of its commas. */
static bool stops_at_comma(const bool *ends, struct str actual) {
    for (size_t i = 0; i < actual.len; i++)
        if (ends[i] && actual.ptr[i] == ',')
            return true;
    return false;
}

bool mlir_text_matches(struct lexemes wanted, struct lexemes actual) {
    char initial = wanted.first->text.ptr[0];
    if (initial != '_' && initial != actual.first->text.ptr[0])
        return false;
    struct buf flat = {0};
    flatten(&flat, wanted);
    size_t split = flat.len;
    flatten(&flat, actual);
    struct str pattern = str_upto(buf_str(&flat), split);
    struct str text = str_from(buf_str(&flat), split);
    bool *ends = mem_alloc(2 * (text.len + 1), sizeof *ends);
    ends[0] = true;
    bool has_more_parameters = false;
    for (size_t at = 0; at < pattern.len; at++) {
        if (at + 1 == pattern.len && may_omit_parameters(wanted))
            has_more_parameters = stops_at_comma(ends, text);
        enum wildcard wildcard = wildcard_at(pattern, at);
        if (wildcard != WILD_NONE) {
            pass_wildcard(ends, text, wildcard, ends + text.len + 1);
            continue;
        }
        for (size_t i = text.len; i > 0; i--)
            ends[i] = ends[i - 1] && text.ptr[i - 1] == pattern.ptr[at];
        ends[0] = false;
    }
    bool matches = ends[text.len] || has_more_parameters;
    free(ends);
    buf_free(&flat);
    return matches;
}
