/* Instructions have no terminator, and line breaks prove nothing. One ends where the next starts:
 * at `%x =`, at a label, or at an opcode that is no part of it. So what is wrong inside one
 * instruction cannot reach the next. */
#include "llgrep/lang/ir/split.h"

#include "llgrep/lang/ir/instruction.h"
#include "llgrep/lang/ir/opcodes.h"

struct function_parts ir_function_parts(struct lexemes function, const char *body_start) {
    struct function_parts parts = {0};
    struct lexemes rest = function;
    while (rest.first < rest.end && rest.first->sigil != '@')
        rest.first++;
    rest = lexemes_from(rest, 1);
    size_t len = lexemes_group_length(rest);
    if (len > 0)
        parts.parameters = lexemes_inside(lexemes_take(&rest, len));

    while (function.first < function.end && function.first->text.ptr < body_start)
        function.first++;
    if (function.first < function.end && function.end[-1].punctuation == '}')
        function.end--;
    parts.body = function;
    return parts;
}

struct splitter {
    instruction_vec *instructions;
    struct lexemes rest;
    struct instruction *open;   /* The lexemes belong to this one. It may be NULL. */
    size_t depth;               /* This many brackets are open in it. */
    const struct lexeme *label; /* No instruction has followed this yet. It may be NULL. */
};

static void close_instruction(struct splitter *splitter) {
    if (splitter->open)
        splitter->open->all.end = splitter->rest.first;
    splitter->open = NULL;
    splitter->depth = 0;
}

/* Whether the opcode that comes next is only a word of the open instruction. */
static bool is_part_of_open(const struct splitter *splitter) {
    const struct lexeme *word = splitter->rest.first;
    if (constant_expression_length(splitter->rest) > 0)
        return true;
    if (splitter->depth > 0 && !lexeme_opens_line(word))
        return true;
    if (lexeme_is(word, "unwind"))
        return lexeme_is_among(lexemes_peek(splitter->rest, 1), "label to");
    if (!splitter->open || !lexeme_is(splitter->open->opcode, "atomicrmw"))
        return false;
    /* Only flags stand before the operation, as in `atomicrmw volatile elementwise add`. */
    const struct lexeme *before = word - 1;
    while (before->kind == TOKEN_WORD && !opcode_named(before->text))
        before--;
    return before == splitter->open->opcode;
}

/* Opens the instruction that starts here, if one does. */
static bool try_to_open(struct splitter *splitter) {
    struct instruction head;
    if (!ir_may_start_instruction(splitter->rest) || !ir_parse_head(&head, splitter->rest))
        return false;
    bool is_named = lexemes_count(head.results) > 0;
    if (is_named ? lexeme_is(head.opcode, "type") : !head.info || is_part_of_open(splitter))
        return false;
    close_instruction(splitter);
    head.label = splitter->label;
    splitter->label = NULL;
    VEC_PUSH(splitter->instructions, head);
    splitter->open = VEC_LAST(splitter->instructions);
    splitter->rest.first = head.all.end;
    return true;
}

/* Alive2 writes a label as `%entry:` or `#0:`. */
static bool at_label(const struct splitter *splitter) {
    const struct lexeme *first = splitter->rest.first;
    bool is_label =
        first->kind == TOKEN_LABEL ||
        (first->kind == TOKEN_NAME && lexemes_peek(splitter->rest, 1)->punctuation == ':');
    return is_label && (splitter->depth == 0 ||
                        (lexeme_opens_line(first) && lexemes_count(splitter->rest) > 2 &&
                         lexeme_opens_line(first + 2)));
}

/* A statement such as `#dbg_value(...)` is not an instruction, but ends the one before it. */
static bool at_other_statement(const struct splitter *splitter) {
    const struct lexeme *first = splitter->rest.first;
    if (first->kind == TOKEN_NAME)
        return lexemes_peek(splitter->rest, 1)->punctuation == '=';
    return first->kind == TOKEN_WORD && first->text.len > 6 &&
           (str_starts(first->text, "#dbg_") || str_starts(first->text, "uselistorder") ||
            lexeme_is(first, "declare") || lexeme_is(first, "attributes"));
}

void ir_split(instruction_vec *instructions, struct lexemes body) {
    struct splitter splitter = {.instructions = instructions, .rest = body};
    while (splitter.rest.first < splitter.rest.end) {
        const struct lexeme *first = splitter.rest.first;
        if (first->kind == TOKEN_PUNCTUATION) {
            if (lexeme_opens_bracket(first))
                splitter.depth++;
            else if (lexeme_closes_bracket(first) && splitter.depth > 0)
                splitter.depth--;
        } else if (try_to_open(&splitter)) {
            continue;
        } else if (at_label(&splitter)) {
            close_instruction(&splitter);
            splitter.label = first;
        } else if (at_other_statement(&splitter)) {
            close_instruction(&splitter);
        }
        splitter.rest.first++;
    }
    close_instruction(&splitter);
}
