#include "llgrep/lang/expected/mend.h"

#include "llgrep/lang/mir/instruction.h"

static bool is_opcode(const struct lexeme *lexeme) {
    return lexeme->kind == TOKEN_WORD && str_has_upper_case(lexeme->text);
}

/* A loose name is a register if it ends its operand, or is followed by a class or a type. */
static bool is_register(const struct draft *draft, struct lexemes run, bool follows_opcode) {
    const struct lexeme *before = run.first - 1;
    const struct lexeme *next = lexemes_peek(run, 1);
    bool ends_operand = next == &no_lexeme || draft_is_added(draft, next->text);
    if (!follows_opcode)
        return char_in(next->punctuation, ",:=(");
    if (draft_is_added(draft, run.first->text))
        return before->punctuation == ',';
    bool has_value = before->kind == TOKEN_NAME || lexeme_closes_bracket(before) ||
                     (before->kind == TOKEN_WORD && !char_is(before->text.ptr[0], CHAR_LETTER));
    return !has_value && (ends_operand || char_in(next->punctuation, ",:(") || next->sigil == '!');
}

/* Prose has capitals too, as in `Loop %header:`. So an instruction without a result must have a
 * physical register, or be generic, or follow other instructions and not be spelled like a word. */
static bool reads_as_code(struct lexemes line, bool follows_code) {
    struct instruction head;
    if (!mir_parse_head(&head, line) || !is_opcode(head.opcode))
        return false;
    struct str opcode = head.opcode->text;
    if (lexemes_count(head.results) > 0 || str_starts(opcode, "G_") || str_starts(opcode, "DBG_"))
        return true;
    for (const struct lexeme *at = head.opcode; at < line.end; at++)
        if (at->sigil == '$' || at->name_kind == NAME_BLOCK)
            return true;
    bool is_call = head.opcode + 1 < line.end && head.opcode[1].punctuation == '(';
    return follows_code && !is_call &&
           (str_has_upper_case(str_from(opcode, 1)) || str_is(opcode, "B"));
}

/* How many lexemes come before the instruction, as in `cannot select: %0:_(s32) = G_ADD`. */
static size_t prose_length(struct lexemes line) {
    if (lexemes_peek(line, 0)->punctuation == '=')
        return 1;
    for (size_t len = 1; len < lexemes_count(line) && line.first[len - 1].kind != TOKEN_NAME; len++)
        if (char_in(line.first[len - 1].punctuation, ":)") && line.first[len].kind == TOKEN_NAME)
            return len;
    return 0;
}

static struct lexemes read_statement(struct mender *mender) {
    struct draft *draft = &mender->draft;
    mender->lexemes.len = 0;
    lexemes_read(&mender->lexemes, buf_str(&draft->text),
                 (struct span){mender->start, draft->text.len}, LEXICON_BODY, &mender->arena);
    return lexemes_of(&mender->lexemes);
}

bool mend_mir(struct mender *mender) {
    struct draft *draft = &mender->draft;
    draft_find_closers(draft, mender->start, &mender->closers);
    if (str_ends(buf_str(&mender->closers), "}"))
        mender->closers.len--; /* It opens a bundle. */
    draft_add_unwritten(draft);
    draft_add_filler(draft, buf_str(&mender->closers));
    struct lexemes rest = read_statement(mender);
    struct lexemes prose = lexemes_take(&rest, prose_length(rest));
    if (lexemes_count(prose) > 0)
        draft_overwrite(draft, lexemes_text(prose), "");
    for (bool follows_opcode = false; lexemes_count(rest) > 0;) {
        const struct lexeme *first = rest.first;
        if (draft_is_loose(draft, first) && !is_register(draft, rest, follows_opcode))
            draft_overwrite(draft, first->text, "");
        follows_opcode |= is_opcode(first);
        lexemes_take(&rest, MAX(lexemes_group_length(rest), 1));
    }
    return reads_as_code(read_statement(mender), mender->start > 0);
}
