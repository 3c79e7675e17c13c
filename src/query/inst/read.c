/* Lexes a pattern, after working out from its opcodes which language it is written in. */
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/mlir/instruction.h"
#include "llgrep/lang/mlir/lexemes.h"
#include "llgrep/query/inst/builder.h"
#include "llgrep/query/inst/condition.h"
#include "llgrep/query/mistakes.h"

enum {
    MOST_LEXEMES = 1500, /* This bounds the depth of the stack, in compiling and in matching. */
};

/* Whether the wildcard at `at` is in a global or an opcode, and not the `*` of `i8*`. */
static bool is_wildcard(const struct builder *builder, struct str value, size_t at) {
    size_t start = str_skip_back(builder->text, at, CHAR_NAME);
    size_t end = at;
    while (char_is(str_peek(value, end), CHAR_NAME) || char_in(str_peek(value, end), "*?"))
        end++;
    char sigil = (char)(start > 0 ? value.ptr[start - 1] : '\0');
    if (sigil == '@' || sigil == '%')
        return sigil == '@';
    return languages[LANGUAGE_MIR].spells_opcode(str_slice(value, start, at)) ||
           (!char_in(sigil, "!#") && mlir_spells_opcode(str_slice(value, start, end)));
}

/* Copies the value, with a letter in place of each wildcard of a global or an opcode. Such a name
 * then lexes as one token. */
static void copy_masked(struct builder *builder) {
    struct str value = builder->compiler->value->text;
    char *copy = arena_copy(&builder->pattern->arena, value.ptr, value.len, 1);
    builder->text = (struct str){copy, value.len};
    builder->where = condition_find(value);
    for (size_t i = 0; i < builder->where; i++) {
        if (copy[i] == '"')
            i = str_find_char(value, i + 1, '"');
        else if (char_in(copy[i], "*?") && is_wildcard(builder, value, i))
            copy[i] = 'x';
    }
}

/* How many lexemes at the start of `rest` belong to `last`, the one before them. These are the `*`
 * of
 * `!hw.*`, and the `-warps` of `num-warps`, which a file would write between quotes. */
static size_t continuation_length(const struct lexeme *last, struct lexemes rest) {
    const struct lexeme *next = lexemes_peek(rest, 1);
    if (!lexeme_touches_last(rest.first))
        return 0;
    if (last->sigil == '!')
        return char_in(rest.first->punctuation, "*.") || rest.first->kind == TOKEN_WORD ? 1 : 0;
    bool is_hyphen = last->kind == TOKEN_WORD && rest.first->punctuation == '-' &&
                     next->kind == TOKEN_WORD && lexeme_touches_last(next);
    return is_hyphen ? 2 : 0;
}

/* Joins the pieces of what is one word in a pattern, but not for MLIR's lexer. */
static void join_mlir_words(lexeme_vec *lexemes) {
    size_t kept = 0;
    for (struct lexemes rest = lexemes_of(lexemes); lexemes_count(rest) > 0;) {
        struct lexeme *word = &lexemes->items[kept++];
        *word = *lexemes_take(&rest, 1).first;
        for (size_t len; lexemes_count(rest) > 0 && (len = continuation_length(word, rest)) > 0;)
            word->text.len += lexemes_text(lexemes_take(&rest, len)).len;
    }
    lexemes->len = kept;
}

static void lex(struct builder *builder, lexeme_vec *out, struct span span) {
    struct arena *arena = &builder->pattern->arena;
    if (!builder_is_in(builder, LANGUAGE_MLIR)) {
        lexemes_read(out, builder->text, span, builder->language->code_lexicon, arena);
        return;
    }
    mlir_token_vec tokens = {0};
    mlir_tokenize(&tokens, builder->text, span);
    mlir_add_lexemes(out, builder->text, tokens.items + 1, tokens.len - 1 - MLIR_LOOKAHEAD, arena);
    join_mlir_words(out);
    mlir_pair_brackets(out->items, out->len);
    free(tokens.items);
}

/* Lexes each step by itself, because the lexer of IR would take a semicolon for a comment. */
static bool read_steps(struct builder *builder, enum language_id language) {
    struct str text = str_upto(builder->text, builder->where);
    lexeme_vec lexemes = {0};
    size_t total = 0;
    builder->language = &languages[language];
    builder->steps.len = builder->marks.list.len = 0;
    for (size_t start = 0, end = 0; start < text.len; start = ++end) {
        for (; end < text.len && text.ptr[end] != ';'; end++)
            if (text.ptr[end] == '"')
                end = MIN(str_find_char(text, end + 1, '"'), text.len - 1);
        lexemes.len = 0;
        lex(builder, &lexemes, (struct span){start, end});
        if (lexemes.len > 0)
            VEC_PUSH(&builder->steps, lexemes_copy(&builder->pattern->arena, lexemes_of(&lexemes)));
        total += lexemes.len;
    }
    free(lexemes.items);
    if (total > MOST_LEXEMES)
        return builder_fail(builder, text.ptr,
                            "a pattern may have 1,500 tokens, and this one has more");
    return total > 0 || builder_fail(builder, text.ptr, "expected an opcode; _ stands for any");
}

static bool strip_steps(struct builder *builder) {
    for (size_t i = 0; i < builder->steps.len && !builder->marks.error; i++)
        builder->steps.items[i] = marks_strip(&builder->marks, builder->steps.items[i]);
    return !builder->marks.error ||
           builder_fail(builder, builder->marks.error_place, builder->marks.error);
}

/* Whether the first opcode of the pattern is MLIR's. If that opcode is `_`, a type after a colon or
 * an arrow shows MLIR too. */
static bool looks_like_mlir(const struct builder *builder) {
    for (size_t i = 0; i < builder->steps.len; i++) {
        struct lexemes step = builder->steps.items[i];
        bool awaits_opcode = true;
        for (const struct lexeme *at = step.first; at < step.end; at++) {
            bool is_word = at->kind != TOKEN_NAME && at->kind != TOKEN_PUNCTUATION;
            bool is_sign = lexeme_is_among(at, "NOT IN pick");
            bool is_generic =
                at->kind == TOKEN_STRING && at + 1 < step.end && at[1].punctuation == '(';
            if (awaits_opcode &&
                (is_generic || (is_word && mlir_spells_opcode(lexeme_spelling(at)))))
                return true;
            if (awaits_opcode && at->kind == TOKEN_WORD && !is_sign && !is_constant_variable(at) &&
                (opcode_or_header_named(at->text) || str_has_upper_case(at->text)) &&
                char_is(at->text.ptr[0], CHAR_LETTER))
                return false;
            bool has_types =
                (at->punctuation == ':' && !lexeme_touches_last(at) && step.first < at) ||
                at->punctuation == MLIR_ARROW;
            if (has_types && !awaits_opcode)
                return true;
            awaits_opcode = char_in(at->punctuation, "(=|") || lexeme_is(at, "IN") ||
                            (awaits_opcode && !lexeme_is(at, "_"));
        }
    }
    return false;
}

/* Whether a word with an upper-case letter stands in the place of an opcode. */
static bool looks_like_mir(const struct builder *builder) {
    for (size_t i = 0; i < builder->steps.len; i++) {
        struct lexemes step = builder->steps.items[i];
        bool awaits_opcode = true;
        for (const struct lexeme *at = step.first; at < step.end; at++) {
            bool is_word = at->kind == TOKEN_WORD && char_is(at->text.ptr[0], CHAR_LETTER);
            if (awaits_opcode && is_word && !is_constant_variable(at) &&
                languages[LANGUAGE_MIR].spells_opcode(at->text))
                return true;
            /* Flags may come before the opcode. */
            bool is_flag = is_word && !opcode_or_header_named(at->text);
            awaits_opcode = char_in(at->punctuation, "(=") || (awaits_opcode && is_flag);
        }
    }
    return false;
}

/* Each language has its own lexer, so the pattern is lexed as each in turn until one fits. */
bool builder_read(struct builder *builder) {
    copy_masked(builder);
    if (!check_token_value(builder->compiler, builder->compiler->value->text) ||
        !read_steps(builder, LANGUAGE_MLIR))
        return false;
    if (looks_like_mlir(builder))
        return strip_steps(builder);
    if (!read_steps(builder, LANGUAGE_IR) || !strip_steps(builder))
        return false;
    return !looks_like_mir(builder) || (read_steps(builder, LANGUAGE_MIR) && strip_steps(builder));
}
