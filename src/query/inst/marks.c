/* run    = { "NOT" | "pick" "(" run ")" | choice }
 * choice = atom { "|" atom }
 *
 * Each function here that returns a bool returns false after it has set the error. */
#include "llgrep/query/inst/marks.h"

#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"
#include "llgrep/lang/mlir/instruction.h"
#include "llgrep/lang/mlir/lexemes.h"

struct stripper {
    struct inst_marks *marks;
    lexeme_vec *out;
    struct lexemes rest;
    bool awaits_opcode; /* The instruction's opcode is still to come. */
};

static bool strip_run(struct stripper *stripper);

static bool fail(struct inst_marks *marks, const char *place, const char *error) {
    marks->error = error;
    marks->error_place = place;
    return false;
}

static bool is_known_opcode(const struct lexeme *lexeme) {
    return (lexeme->kind == TOKEN_WORD && opcode_or_header_named(lexeme->text)) ||
           (lexeme->kind != TOKEN_NAME && mlir_spells_opcode(lexeme_spelling(lexeme)));
}

static bool may_be_opcode(const struct lexeme *lexeme) {
    return is_known_opcode(lexeme) || lexeme_is(lexeme, "_") ||
           (lexeme->kind == TOKEN_WORD && str_has_upper_case(lexeme->text));
}

static bool opens_arguments(const struct lexeme *lexeme) {
    return lexeme->punctuation == '(' && lexeme_touches_last(lexeme);
}

static bool at_pick(struct lexemes run) {
    return lexeme_is(lexemes_peek(run, 0), "pick") && lexemes_peek(run, 1)->punctuation == '(';
}

/* Some targets of MIR have an opcode `NOT`. In the place of an opcode, the word is therefore a mark
 * only if another opcode follows. */
static bool at_not(const struct stripper *stripper) {
    const struct lexeme *next = lexemes_peek(stripper->rest, 1);
    return lexeme_is(stripper->rest.first, "NOT") &&
           (!stripper->awaits_opcode || is_known_opcode(next) ||
            lexeme_is_among(next, "tail musttail notail"));
}

/* atom = type | [ "+" ] word [ arguments ] | name | group */
static size_t atom_length(struct lexemes run) {
    const struct lexeme *first = run.first;
    if (first->kind == TOKEN_WORD && starts_with_type(run))
        return MAX(type_length(run), 1);
    if (lexeme_opens_bracket(first))
        return MAX(lexemes_group_length(run), 1);
    if (first->punctuation == '+' && lexemes_count(run) > 1 && run.first[1].kind == TOKEN_WORD)
        return 1 + atom_length(lexemes_from(run, 1));
    if (first->kind == TOKEN_PUNCTUATION)
        return 1;
    bool has_arguments =
        lexeme_is(first, "splat") || (first->kind == TOKEN_WORD && !may_be_opcode(first) &&
                                      opens_arguments(lexemes_peek(run, 1)));
    return has_arguments ? 1 + lexemes_group_length(lexemes_from(run, 1)) : mlir_term_length(run);
}

/* Copies an atom, without the marks between its brackets. */
static bool strip_atom(struct stripper *stripper, lexeme_vec *out) {
    struct lexemes atom = lexemes_take(&stripper->rest, atom_length(stripper->rest));
    while (atom.first < atom.end) {
        struct lexemes group = lexemes_take_group(&atom);
        size_t start = out->len;
        bool follows_term = start > 0 && VEC_LAST(out)->kind != TOKEN_PUNCTUATION;
        VEC_PUSH(out, *group.first);
        if (lexemes_count(group) == 1)
            continue;
        bool may_hold_instruction =
            group.first->punctuation == '(' && !(follows_term && opens_arguments(group.first));
        if (!strip_run(&(struct stripper){stripper->marks, out, lexemes_inside(group),
                                          may_hold_instruction}))
            return false;
        VEC_PUSH(out, group.end[-1]);
        out->items[start].group_length = (uint32_t)(out->len - start);
    }
    return true;
}

static struct inst_mark *add_mark(const struct stripper *stripper, enum mark_kind kind,
                                  const struct lexeme *sign, size_t start) {
    const lexeme_vec *out = stripper->out;
    assert(start < out->len);
    VEC_PUSH(&stripper->marks->list,
             (struct inst_mark){kind, sign->text.ptr, out->items[start].text.ptr,
                                .last = VEC_LAST(out)->text.ptr});
    return VEC_LAST(&stripper->marks->list);
}

static bool starts_atom(struct lexemes run) {
    const struct lexeme *first = lexemes_peek(run, 0);
    return first != &no_lexeme && (first->kind != TOKEN_PUNCTUATION ||
                                   lexeme_opens_bracket(first) || first->punctuation == '+');
}

/* Reads the second and later options of a choice. The first is in the output, from `start` on. */
static bool strip_options(struct stripper *stripper, size_t start) {
    struct inst_marks *marks = stripper->marks;
    const struct lexeme *sign = stripper->rest.first;
    struct lexemes *options =
        arena_alloc(marks->arena, lexemes_count(stripper->rest), sizeof *options);
    size_t count = 0;
    options[count++] = lexemes_copy(marks->arena, lexemes_from(lexemes_of(stripper->out), start));
    while (lexemes_skip(&stripper->rest, '|')) {
        const char *bar = stripper->rest.first[-1].text.ptr;
        if (!starts_atom(stripper->rest))
            return fail(marks, bar, "expected an alternative after |");
        if (at_pick(stripper->rest))
            return fail(marks, bar + 1, "pick goes around all the alternatives: pick(a|b)");
        if (!stripper->awaits_opcode && lexeme_is(stripper->rest.first, "NOT"))
            return fail(marks, bar + 1, "NOT stands before all the alternatives: NOT a|b");
        lexeme_vec option = {0};
        bool stripped = strip_atom(stripper, &option);
        options[count++] = lexemes_copy(marks->arena, lexemes_of(&option));
        free(option.items);
        if (!stripped)
            return false;
    }
    struct inst_mark *choice = add_mark(stripper, MARK_CHOICE, sign, start);
    choice->options = options;
    choice->option_count = count;
    return true;
}

static bool strip_choice(struct stripper *stripper) {
    const struct lexeme *first = lexemes_peek(stripper->rest, 0);
    size_t start = stripper->out->len;
    bool is_atom = starts_atom(stripper->rest);
    if (first->punctuation == '|')
        return fail(stripper->marks, first->text.ptr, "expected an alternative before |");
    if (!strip_atom(stripper, stripper->out) ||
        (is_atom && lexemes_peek(stripper->rest, 0)->punctuation == '|' &&
         !strip_options(stripper, start)))
        return false;
    stripper->awaits_opcode &= !may_be_opcode(first);
    return true;
}

static bool strip_pick(struct stripper *stripper) {
    struct inst_marks *marks = stripper->marks;
    const struct lexeme *sign = lexemes_take(&stripper->rest, 1).first;
    size_t len = lexemes_group_length(stripper->rest);
    if (len == 0)
        return fail(marks, sign[1].text.ptr, "this bracket is never closed");
    if (len == 2)
        return fail(marks, sign[2].text.ptr, "expected the part to pick; _ stands for any");
    struct stripper inner = *stripper;
    size_t start = stripper->out->len;
    inner.rest = lexemes_inside(lexemes_take(&stripper->rest, len));
    if (!strip_run(&inner))
        return false;
    for (size_t i = 0; i < marks->list.len; i++)
        if (marks->list.items[i].kind == MARK_PICK)
            return fail(marks, sign->text.ptr, "a pattern picks one part, and this is a second");
    if (lexemes_peek(stripper->rest, 0)->punctuation == '|')
        return fail(marks, sign->text.ptr, "pick goes around all the alternatives: pick(a|b)");
    stripper->awaits_opcode = inner.awaits_opcode;
    add_mark(stripper, MARK_PICK, sign, start);
    return true;
}

static bool strip_run(struct stripper *stripper) {
    while (lexemes_count(stripper->rest) > 0) {
        const struct lexeme *sign =
            at_not(stripper) ? lexemes_take(&stripper->rest, 1).first : NULL;
        size_t start = stripper->out->len;
        if (sign && (!starts_atom(stripper->rest) || at_not(stripper)))
            return fail(stripper->marks, sign->text.ptr,
                        "expected a word, a type, an operand or an attachment after NOT");
        if (!(at_pick(stripper->rest) ? strip_pick(stripper) : strip_choice(stripper)))
            return false;
        if (sign)
            add_mark(stripper, MARK_NOT, sign, start);
    }
    return true;
}

struct lexemes marks_strip(struct inst_marks *marks, struct lexemes step) {
    lexeme_vec out = {0};
    if (strip_run(&(struct stripper){marks, &out, step, true}))
        step = lexemes_copy(marks->arena, lexemes_of(&out));
    free(out.items);
    return step;
}

struct inst_mark *marks_find(const struct inst_marks *marks, enum mark_kind kind,
                             const struct lexeme *first) {
    for (size_t i = 0; i < marks->list.len; i++) {
        struct inst_mark *mark = &marks->list.items[i];
        if (mark->kind == kind && mark->first == first->text.ptr && !mark->is_settled)
            return mark;
    }
    return NULL;
}

bool marks_take_not(const struct inst_marks *marks, const struct lexeme *first) {
    struct inst_mark *mark = marks_find(marks, MARK_NOT, first);
    if (mark)
        mark->is_used = true;
    return mark != NULL;
}

bool marks_take_pick(const struct inst_marks *marks, struct lexemes part) {
    struct inst_mark *mark =
        lexemes_count(part) > 0 ? marks_find(marks, MARK_PICK, part.first) : NULL;
    if (!mark || mark->last != part.end[-1].text.ptr)
        return false;
    mark->is_used = true;
    return true;
}

struct lexemes marks_substitute(const struct inst_marks *marks, struct lexemes part,
                                const struct lexeme *at, const struct inst_mark *choice,
                                struct lexemes option) {
    size_t before = (size_t)(at - part.first);
    size_t old = lexemes_count(choice->options[0]);
    size_t new = lexemes_count(option);
    assert(before + old <= lexemes_count(part));
    size_t after = lexemes_count(part) - before - old;
    struct lexeme *copy = arena_alloc(marks->arena, before + new + after, sizeof *copy);
    memcpy(copy, part.first, before * sizeof *copy);
    memcpy(copy + before, option.first, new * sizeof *copy);
    memcpy(copy + before + new, at + old, after * sizeof *copy);
    for (size_t i = 0; i < before; i++)
        if (i + copy[i].group_length > before)
            copy[i].group_length = (uint32_t)(copy[i].group_length + new - old);
    return (struct lexemes){copy, copy + before + new + after};
}

void marks_require_used(struct inst_marks *marks) {
    static const char *const errors[] = {
        [MARK_CHOICE] = "| stands between opcodes, words, types or operands",
        [MARK_NOT] = "NOT stands before a whole word, type, operand or attachment",
        [MARK_PICK] = "pick goes around one opcode, word, type, operand, callee or attachment",
    };
    for (size_t i = 0; i < marks->list.len && !marks->error; i++)
        if (!marks->list.items[i].is_used)
            fail(marks, marks->list.items[i].place, errors[marks->list.items[i].kind]);
}
