#include "llgrep/lang/expected/transcript.h"

static bool (*const menders[LANGUAGE_COUNT])(struct mender *) = {
    [LANGUAGE_IR] = mend_ir,
    [LANGUAGE_MIR] = mend_mir,
    [LANGUAGE_MLIR] = mend_mlir,
};

void transcript_start(struct transcript *transcript, struct str test,
                      const directive_vec *directives, enum language_id language) {
    struct draft *draft = &transcript->mender.draft;
    assert(menders[language]);
    transcript->directives = directives;
    transcript->next = 0;
    draft->test = test;
    draft->language = language;
    draft->sigils.len = 0;
    map_clear(&draft->variables);
    transcript->mender.dialect = str_of("");
}

static struct str pattern_at(const struct transcript *transcript, size_t index) {
    return str_trim(
        str_at(transcript->mender.draft.test, transcript->directives->items[index].pattern));
}

/* Many tests start a function with a plain check, where they should have a label. */
static bool is_label(const struct transcript *transcript, size_t index) {
    enum directive_kind kind = transcript->directives->items[index].kind;
    struct str pattern = pattern_at(transcript, index);
    if (kind != DIRECTIVE_PLAIN && kind != DIRECTIVE_NEXT)
        return kind == DIRECTIVE_LABEL;
    return str_starts(pattern, "define ") || str_starts(pattern, "define{{") ||
           str_starts(pattern, "name: ") || str_starts(pattern, "func.func ") ||
           str_starts(pattern, "func @");
}

/* The index of the directive that goes on with the statement, or NO_INDEX. A `-NOT` before a
 * `-SAME` is about a part of the line, and is passed over. */
static size_t continuation(const struct transcript *transcript, size_t end) {
    const struct live_directive *directives = transcript->directives->items;
    size_t next = transcript->next;
    if (directives[next - 1].kind == DIRECTIVE_NOT)
        return NO_INDEX;
    while (next < end && directives[next].kind == DIRECTIVE_NOT)
        next++;
    if (next == end || directives[next].kind == DIRECTIVE_SAME)
        return next < end ? next : NO_INDEX;
    bool goes_on =
        next == transcript->next && transcript->mender.draft.language == LANGUAGE_IR &&
        ir_statement_goes_on(mender_statement(&transcript->mender), pattern_at(transcript, next));
    return goes_on ? next : NO_INDEX;
}

/* Adds the next directive, with those that go on with it, as one line of the draft. */
static void add_statement(struct transcript *transcript, size_t end) {
    struct mender *mender = &transcript->mender;
    struct draft *draft = &mender->draft;
    const struct live_directive *first = &transcript->directives->items[transcript->next];
    size_t start = transcript->next;
    mender->start = draft->text.len;
    mender->is_absent = first->kind == DIRECTIVE_NOT;
    if (draft->language == LANGUAGE_IR && first->kind != DIRECTIVE_LABEL)
        mend_ir_start(draft, pattern_at(transcript, start));
    for (size_t index = start; index != NO_INDEX; index = continuation(transcript, end)) {
        if (index > start)
            draft_add_filler(draft, str_of(" "));
        draft_add_pattern(draft, &transcript->directives->items[index]);
        transcript->next = index + 1;
    }
    if (!menders[draft->language](mender)) {
        draft_truncate(draft, mender->start);
        return;
    }
    if (mender->is_absent)
        VEC_PUSH(&transcript->absent, (struct span){mender->start, draft->text.len});
    draft_add_filler(draft, str_of("\n"));
}

bool transcript_next(struct transcript *transcript) {
    const directive_vec *directives = transcript->directives;
    struct mender *mender = &transcript->mender;
    if (transcript->next == directives->len)
        return false;
    size_t end = transcript->next + 1;
    while (end < directives->len && !is_label(transcript, end))
        end++;
    draft_truncate(&mender->draft, 0);
    arena_clear(&mender->arena);
    transcript->absent.len = 0;
    if (mender->draft.language == LANGUAGE_MLIR)
        mend_mlir_start(mender, &directives->items[transcript->next], end - transcript->next);
    while (transcript->next < end)
        add_statement(transcript, end);
    if (mender->draft.language == LANGUAGE_MLIR)
        mend_mlir_finish(mender);
    return true;
}

static bool is_absent_at(const struct transcript *transcript, size_t offset) {
    const span_vec *absent = &transcript->absent;
    size_t count = VEC_COUNT_BELOW(absent, start, offset + 1);
    return count > 0 && span_holds(absent->items[count - 1], offset);
}

static void mark_absent_mentions(const struct transcript *transcript, struct mlir_module *module) {
    for (size_t i = 0; transcript->absent.len > 0 && i < module->mentions.len; i++) {
        struct mlir_mention *mention = &module->mentions.items[i];
        mention->is_absent = is_absent_at(transcript, module->tokens.items[mention->token].start);
    }
}

static void mark_absent(const struct transcript *transcript, struct body *body) {
    for (size_t i = 0; transcript->absent.len > 0 && i < body->instructions.len; i++) {
        struct instruction *instruction = &body->instructions.items[i];
        size_t offset =
            (size_t)(instruction->all.first->text.ptr - transcript_text(transcript).ptr);
        instruction->is_absent = is_absent_at(transcript, offset);
    }
}

/* The parser of MLIR copies some of the lexemes of its details. */
static void point_details_at_test(const struct draft *draft, const struct operand *operands,
                                  size_t count) {
    for (size_t i = 0; i < count; i++) {
        draft_point_at_test(draft, operands[i].type);
        draft_point_at_test(draft, operands[i].value);
    }
}

void transcript_read(struct transcript *transcript, struct body *body) {
    const struct draft *draft = &transcript->mender.draft;
    struct str text = transcript_text(transcript);
    if (draft->language == LANGUAGE_MLIR) {
        body_read_lazily(body, text, (struct span){0, text.len});
        mend_mlir_body(&transcript->mender, body);
        mark_absent_mentions(transcript, &body->mlir.module);
    } else {
        body_read_span(body, text, (struct span){0, text.len}, draft->language);
    }
    if (draft->language == LANGUAGE_IR)
        mend_ir_body(draft, body);
    /* The parsers look at the text between lexemes, so they must be done before it changes. */
    for (size_t i = 0; i < body->instructions.len; i++)
        body_parse(body, body_at(body, i));
    mark_absent(transcript, body);
    for (size_t i = 0; i < body->instructions.len; i++) {
        const struct instruction *instruction = &body->instructions.items[i];
        draft_point_at_test(draft, instruction->all);
        point_details_at_test(draft, instruction->details, instruction->detail_count);
    }
}

void transcript_free(struct transcript *transcript) {
    struct mender *mender = &transcript->mender;
    draft_free(&mender->draft);
    buf_free(&mender->closers);
    free(mender->lexemes.items);
    free(mender->tokens.items);
    arena_free(&mender->arena);
    free(transcript->absent.items);
}
