#include "llgrep/lang/expected/mend.h"

#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/instruction.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"

/* What is known of the operand that is being read. */
struct operand_so_far {
    struct draft *draft;
    const struct opcode *opcode; /* This is NULL in a list of arguments, or if unknown. */
    size_t index;                /* This many commas have come before. */
    bool has_type, has_value;
    bool is_only_type; /* It follows the `to` of a cast. */
};

static void settle_operands(struct operand_so_far operand, struct lexemes rest);

static const struct opcode *opcode_of(const struct lexeme *lexeme) {
    return lexeme->kind == TOKEN_WORD ? opcode_named(lexeme->text) : NULL;
}

static bool is_header(const struct lexeme *lexeme) {
    return lexeme_is_among(lexeme, "declare define");
}

/* The name of an intrinsic runs into its arguments, perhaps through a regex or a variable. That of
 * a global such as `llvm.used` does not, though its value may have a parenthesis too. */
static bool starts_with_intrinsic(struct str text) {
    if (!str_starts(text, "llvm."))
        return false;
    size_t arguments = str_find_char(text, 0, '(');
    return arguments < text.len && char_in(str_peek(text, str_skip(text, 0, CHAR_NAME)), "({[") &&
           !str_has_char(str_upto(text, arguments), '=');
}

void mend_ir_start(struct draft *draft, struct str pattern) {
    struct str rest = pattern;
    bool has_sigil = str_take(&rest, "@");
    if (starts_with_intrinsic(rest))
        draft_add_implied(draft, str_of(has_sigil ? "call " : "call @"),
                          (size_t)(pattern.ptr - draft->test.ptr));
}

bool ir_statement_goes_on(struct str statement, struct str next) {
    if (str_starts(next, "to label") || str_is(next, "cleanup") || str_starts(next, "catch ") ||
        str_starts(next, "filter "))
        return true;
    bool is_case = str_starts(next, "i") && char_is(str_peek(next, 1), CHAR_DIGIT) &&
                   str_contains(next, ", label");
    return (is_case || str_is(next, "]")) && str_starts(statement, "switch ") &&
           !str_ends(statement, "]");
}

/* Whether the opcode that `run` starts with opens an instruction, and is not a word of prose as in
 * `call to foo`. In the middle of a line, it takes a type after the opcode to show that. */
static bool reads_as_code(const struct draft *draft, struct lexemes run, bool opens_line) {
    const struct opcode *opcode = opcode_of(run.first);
    size_t words = 0;
    if (is_header(run.first))
        return opens_line;
    if (!opcode || constant_expression_length(run) > 0)
        return false;
    for (run.first++; lexemes_peek(run, 0)->kind == TOKEN_WORD && !starts_with_type(run); words++) {
        if (opcode->words && !lexeme_is_among(run.first, opcode->words))
            return false;
        lexemes_take(
            &run, opcode->words && !lexeme_is(run.first, "syncscope") ? 1 : attribute_length(run));
    }
    if (starts_with_type(run))
        return true;
    if (lexemes_count(run) == 0 ||
        (run.first->sigil != '@' && draft_is_added(draft, run.first->text)))
        return opens_line && (opcode->words || words <= 1);
    return char_in(run.first->sigil, "%@")
               ? opens_line || opcode->shape == SHAPE_CALL || type_length(run) > 1
               : opens_line && char_in(run.first->punctuation, "<[");
}

static bool is_call_prefix(const struct lexeme *lexeme) {
    return lexeme_is_among(lexeme, "tail musttail notail");
}

/* Whether `run` starts with a result. `%T = type` has none. */
static bool at_result(struct lexemes run) {
    const struct lexeme *after = lexemes_peek(run, 2);
    return run.first->sigil == '%' && lexemes_peek(run, 1)->punctuation == '=' &&
           (after->sigil == '%' || (after->kind == TOKEN_WORD && !lexeme_is(after, "type") &&
                                    char_is(after->text.ptr[0], CHAR_LETTER)));
}

/* Returns the lexemes from the opcode on, which are none if the line has no instruction. Prose and
 * regexes before the opcode are dropped, and a regex in its place becomes an opcode that only `_`
 * matches. */
static struct lexemes settle_head(struct draft *draft, struct lexemes rest) {
    bool opens_line = true;
    for (; lexemes_count(rest) > 0 && !at_result(rest); rest.first++) {
        if (reads_as_code(draft, rest, opens_line))
            return rest;
        opens_line &= draft_is_loose(draft, rest.first) || is_call_prefix(rest.first) ||
                      rest.first->punctuation == '=';
        if (!is_call_prefix(rest.first))
            draft_overwrite(draft, rest.first->text, "");
    }
    rest = lexemes_from(rest, 2);
    while (draft_is_loose(draft, lexemes_peek(rest, 0)) || is_call_prefix(lexemes_peek(rest, 0))) {
        const struct lexeme *first = lexemes_peek(rest, 0);
        const struct lexeme *next = lexemes_peek(rest, 1);
        if (first->sigil && !opcode_of(next) && !is_call_prefix(next)) {
            if (draft_is_added(draft, first->text))
                break;
            draft_overwrite(draft, first->text, "_");
            return rest;
        }
        if (first->sigil)
            draft_overwrite(draft, first->text, "");
        rest.first++;
    }
    return lexemes_peek(rest, 0)->kind == TOKEN_WORD ? rest : (struct lexemes){0};
}

static bool ends_operand(const struct lexeme *lexeme) {
    return lexeme == &no_lexeme || lexeme->punctuation == ',' || lexeme_is(lexeme, "to");
}

/* The length of the type, value or attribute that `run` starts with. */
static size_t part_length(struct lexemes run, bool *is_value) {
    const struct lexeme *first = run.first;
    size_t len = constant_expression_length(run);
    *is_value = false;
    if (starts_with_type(run) || (first->sigil == '%' && type_length(run) > 1 &&
                                  run.first[type_length(run) - 1].punctuation == '*'))
        return MAX(type_length(run), 1);
    *is_value = len > 0 || char_in(first->sigil, "%@") || number_length(run) > 0 ||
                lexeme_opens_bracket(first) ||
                lexeme_is_among(first, "undef null poison true false zeroinitializer none splat");
    if (first->kind == TOKEN_WORD && len == 0)
        len = attribute_length(run);
    return MAX(MAX(len, lexemes_group_length(run)), 1);
}

/* Whether a line that is cut short here has left out an operand. */
static bool awaits_operand(const struct operand_so_far *operand, const struct lexeme *last) {
    const struct opcode *opcode = operand->opcode;
    if (!opcode)
        return operand->has_type || last->punctuation == ',';
    if (operand->is_only_type || lexeme_is(last, "void") || opcode->shape == SHAPE_CALL)
        return false;
    bool starts_with_own_type = opcode->shape == SHAPE_POINTEE || opcode->shape == SHAPE_TYPED ||
                                opcode->shape == SHAPE_PHI;
    if (operand->index == 0)
        return operand->has_type && !starts_with_own_type;
    return operand->has_type ||
           operand->index - (opcode->shape == SHAPE_POINTEE) < opcode->most_operands;
}

/* Decides what the loose name at the start of `run` stands for. It is the operand's value if no
 * other value follows. Otherwise it is the type, if the operand has none yet. If it is neither, it
 * is removed. */
static void settle_loose(struct operand_so_far *operand, struct lexemes run) {
    const struct lexeme *name = run.first;
    size_t values = 0;
    bool type_follows = false;
    for (run.first++;
         !ends_operand(lexemes_peek(run, 0)) && run.first->punctuation != '(' && values < 2;) {
        bool is_value;
        size_t len = part_length(run, &is_value);
        type_follows |= !is_value && type_length(run) > 0;
        values += is_value && !draft_is_added(operand->draft, run.first->text);
        lexemes_take(&run, len);
    }
    bool is_kept = !operand->has_value && !type_follows;
    if (draft_is_added(operand->draft, name->text))
        is_kept &= awaits_operand(operand, name - 1);
    else if (values > 0 || operand->is_only_type)
        is_kept &= !operand->has_type && values < 2;
    if (!is_kept)
        draft_overwrite(operand->draft, name->text, "");
    else if (values > 0 || operand->is_only_type)
        operand->has_type = true;
    else
        operand->has_value = true;
}

/* If `run` starts as `align {{.*}}` or `!dbg {{.*}}` does, makes the regex a plain argument and
 * returns true. */
static bool settle_argument(struct operand_so_far *operand, struct lexemes run) {
    const struct lexeme *next = lexemes_peek(run, 1);
    bool is_attachment = run.first->sigil == '!' && !run.first->numbered;
    if (!draft_is_loose(operand->draft, next) || !(is_attachment || lexeme_is(run.first, "align")))
        return false;
    const char *argument = is_attachment ? "!0" : "_";
    draft_overwrite(operand->draft, next->text,
                    draft_is_added(operand->draft, next->text) ? "" : argument);
    return true;
}

/* In `<{{.*}}> %x`, the brackets hold a type, though a parser would take them for a constant. */
static bool at_unknown_type(const struct operand_so_far *operand, struct lexemes run) {
    const struct lexeme *after = lexemes_peek(run, 3);
    return !operand->has_type && lexemes_group_length(run) == 3 &&
           char_in(run.first->punctuation, "<[") && draft_is_loose(operand->draft, run.first + 1) &&
           (operand->is_only_type ||
            (!ends_operand(after) && !draft_is_added(operand->draft, after->text)));
}

/* Takes the next part of an operand, and returns its length. */
static size_t settle_part(struct operand_so_far *operand, struct lexemes run) {
    const struct lexeme *first = run.first;
    bool is_value;
    size_t len = part_length(run, &is_value);
    if (settle_argument(operand, run))
        return 2;
    if (first->punctuation == '(' && operand->has_value && len > 1) {
        settle_operands((struct operand_so_far){.draft = operand->draft},
                        lexemes_inside(lexemes_take(&run, len)));
    } else if (at_unknown_type(operand, run)) {
        draft_overwrite(operand->draft, first[0].text, "");
        draft_overwrite(operand->draft, first[2].text, "");
        operand->has_type = true;
    } else if (is_value && draft_is_loose(operand->draft, first)) {
        settle_loose(operand, run);
    } else if (is_value) {
        /* In `%struct.S {{.*}}`, the name is the type. */
        bool is_type = first->sigil == '%' && !operand->has_type &&
                       !(operand->opcode && operand->opcode->shape == SHAPE_ONE_TYPE) &&
                       draft_is_loose(operand->draft, lexemes_peek(run, 1)) &&
                       !draft_is_added(operand->draft, first[1].text);
        operand->has_type |= is_type;
        operand->has_value |= !is_type;
    } else {
        operand->has_type |= type_length(run) > 0;
    }
    return len;
}

static void settle_operands(struct operand_so_far operand, struct lexemes rest) {
    while (lexemes_count(rest) > 0) {
        if (ends_operand(rest.first))
            operand = (struct operand_so_far){operand.draft, operand.opcode, operand.index + 1,
                                              .is_only_type =
                                                  lexeme_is(lexemes_take(&rest, 1).first, "to")};
        else
            lexemes_take(&rest, settle_part(&operand, rest));
    }
}

/* Removes a comment from the end of the statement. An unclosed one would take the next lines. */
static void drop_comment(struct mender *mender) {
    struct str text = mender_statement(mender);
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '"') {
            i = str_find_char(text, i + 1, '"');
        } else if (text.ptr[i] == ';' || str_starts(str_from(text, i), "/*")) {
            draft_truncate(&mender->draft, mender->start + i);
            return;
        }
    }
}

bool mend_ir(struct mender *mender) {
    struct draft *draft = &mender->draft;
    drop_comment(mender);
    struct str statement = str_trim(mender_statement(mender));
    if (str_contains(statement, "define") && str_ends(statement, "{"))
        draft_truncate(draft, (size_t)(statement.ptr - draft->text.ptr) + statement.len - 1);
    draft_find_closers(draft, mender->start, &mender->closers);
    draft_add_unwritten(draft);
    draft_add_filler(draft, buf_str(&mender->closers));
    mender->lexemes.len = 0;
    lexemes_read(&mender->lexemes, buf_str(&draft->text),
                 (struct span){mender->start, draft->text.len}, LEXICON_IR_LINES, &mender->arena);
    struct lexemes rest = settle_head(draft, lexemes_of(&mender->lexemes));
    if (lexemes_count(rest) == 0)
        return false;
    const struct opcode *opcode =
        opcode_named(is_header(rest.first) ? str_of("call") : rest.first->text);
    settle_operands((struct operand_so_far){.draft = draft, .opcode = opcode},
                    lexemes_from(rest, 1));
    /* Without this, `store volatile` and then `call` would read as `volatile call`. */
    draft_add_filler(draft, str_of(" ,"));
    return true;
}

/* Prose may follow an instruction, as in `%x = load i8, ptr %p <-> store ...`. */
static void parse_without_prose(struct body *body, struct instruction *instruction) {
    if (body_parse(body, instruction))
        return;
    struct lexemes rest = {instruction->opcode + 1, instruction->all.end};
    while (lexemes_count(rest) > 0 && rest.first->text.ptr < body->parser.error_place)
        lexemes_take(&rest, MAX(lexemes_group_length(rest), 1));
    struct instruction shorter = *instruction;
    shorter.all.end = rest.first;
    shorter.state = PARSE_PENDING;
    if (lexemes_count(rest) > 0 && rest.first->text.ptr == body->parser.error_place &&
        body_parse(body, &shorter))
        *instruction = shorter;
}

/* Whether some operands are not written, so that a regex may have taken their place. */
static bool lacks_operands(const struct instruction *instruction) {
    const struct opcode *opcode = instruction->info;
    if (opcode && opcode->most_operands != ANY_NUMBER)
        return instruction->operand_count < opcode->most_operands;
    return opcode && opcode->shape == SHAPE_POINTEE && instruction->operand_count > 0 &&
           (lexemes_count(instruction->type) == 0 ||
            instruction->type.first == instruction->operands[0].type.first);
}

/* In `shufflevector {{.*}} undef`, nothing says which operand is `undef`. So the instruction keeps
 * only the operands up to the regex. */
static void drop_unplaced_operands(const struct draft *draft, struct instruction *instruction) {
    if (instruction->state != PARSE_DONE || !lacks_operands(instruction))
        return;
    const struct stretch *stretch = draft_stretch_at(draft, instruction->opcode->text.ptr);
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct lexeme *value = instruction->operands[i].value.first;
        for (; value && stretch < draft_stretch_at(draft, value->text.ptr); stretch++)
            if (stretch->is_wide)
                instruction->operand_count = MIN(instruction->operand_count, i);
    }
}

void mend_ir_body(const struct draft *draft, struct body *body) {
    size_t kept = 0;
    struct lexemes all = lexemes_of(&body->lexemes);
    const struct lexeme *line_end = all.first;
    for (size_t i = 0; i < body->instructions.len; i++) {
        struct instruction instruction = body->instructions.items[i];
        bool is_first =
            instruction.all.first == all.first || lexeme_opens_line(instruction.all.first);
        if (is_first || line_end <= instruction.opcode)
            line_end = instruction.opcode + 1;
        while (line_end < all.end && !lexeme_opens_line(line_end))
            line_end++;
        instruction.all.end = MIN(instruction.all.end, line_end - 1); /* A comma ends each line. */
        if (instruction.all.end <= instruction.opcode ||
            (instruction.all.end == instruction.opcode + 1 &&
             draft_is_added(draft, instruction.opcode->text)))
            continue; /* The check has no text that belongs to this instruction. */
        if (lexemes_count(instruction.results) == 0 &&
            !reads_as_code(draft, (struct lexemes){instruction.opcode, line_end - 1}, is_first))
            continue;
        parse_without_prose(body, &instruction);
        drop_unplaced_operands(draft, &instruction);
        body->instructions.items[kept++] = instruction;
    }
    body->instructions.len = kept;
}
