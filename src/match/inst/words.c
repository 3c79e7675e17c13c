#include "llgrep/match/inst/words.h"

#include "llgrep/base/lines.h"
#include "llgrep/query/inst/pattern.h"

bool words_are_in(const struct finder *finder, struct str text) {
    struct candidates candidates;
    for (size_t i = 0; i < finder->term->inst->required.len; i++)
        if (!candidates_start(&candidates, finder->term->inst->required.items[i], text))
            return false;
    return true;
}

/* The lexer takes any marker that a file's RUN lines have for the start of a comment. The parser of
 * MLIR knows only `//`. */
static bool is_surely_comment(const struct lexer *lexer, const struct token *token) {
    return token->kind == TOKEN_COMMENT && (lexer->section->lexicon != LEXICON_MLIR ||
                                            (str_starts(str_at(lexer->text, token->span), "//") &&
                                             line_opens_at(lexer->text, token->span.start)));
}

bool words_are_in_code(const struct finder *finder) {
    for (size_t i = 0; i < finder->term->inst->required.len; i++) {
        struct candidates candidates;
        if (!candidates_start(&candidates, finder->term->inst->required.items[i], finder->text))
            return false;
        struct lexer lexer = document_lexer(finder->document);
        struct token token;
        do {
            size_t candidate = candidates_next(&candidates, finder->text, lexer.pos);
            if (candidate == finder->text.len || !lexer_seek(&lexer, candidate, &token))
                return false;
        } while (is_surely_comment(&lexer, &token));
    }
    return true;
}

/* In MLIR a comment ends with its line, so nothing needs to be lexed to pass over the checks. */
static bool is_in_comment_line(struct str part, size_t offset) {
    size_t first = str_skip(part, line_start(part, 0, offset), CHAR_BLANK);
    return str_starts(str_from(part, first), "//") && line_find_break(part, first) > offset;
}

/* Whether the code has that name of an operation, in full or bare. The `or` of `comb.or` is in many
 * other words. */
static bool has_name_in_part(struct str name, struct str part) {
    struct str dialect = str_upto(name, str_find_char(name, 0, '.') + 1);
    if (dialect.len >= name.len)
        return true;
    struct needle rest = needle_make(str_from(name, dialect.len), false, '\0');
    for (size_t at = 0; (at = needle_find(&rest, part, at)) < part.len; at++) {
        char before = (char)(at > 0 ? part.ptr[at - 1] : ' ');
        bool starts_name = before == '.' && at >= dialect.len
                               ? str_equal(str_slice(part, at - dialect.len, at), dialect)
                               : !char_is(before, CHAR_WORD);
        if (starts_name && !char_is(str_peek(part, at + rest.literal.len), CHAR_WORD) &&
            !is_in_comment_line(part, at))
            return true;
    }
    return false;
}

bool words_are_in_part(const struct finder *finder, struct str part) {
    const struct test *name = finder->term->inst->root->parts->parts;
    if (name && !name->next && name->opcode.is_exact && !(name->opcode.flags & PATTERN_CASELESS) &&
        !has_name_in_part(buf_str(&name->opcode.exact), part))
        return false;
    for (size_t i = 0; i < finder->term->inst->required.len; i++) {
        struct candidates candidates;
        candidates_start(&candidates, finder->term->inst->required.items[i], part);
        for (size_t at = 0;; at = line_find_break(part, at)) {
            if ((at = candidates_next(&candidates, part, at)) == part.len)
                return false;
            if (!is_in_comment_line(part, at))
                break;
        }
    }
    return true;
}
