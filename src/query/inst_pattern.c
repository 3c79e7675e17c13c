/* pattern = step { ";" step }
 * step    = [ name "=" ] instruction
 *
 * An instruction is parsed by the parser of its language, in which an instruction in parentheses is
 * one value. Each function here that returns a bool or a pointer fails after setting the problem.
 */
#include "llgrep/query/inst_pattern.h"

#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/instruction.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/mir/instruction.h"
#include "llgrep/query/inst_check.h"
#include "llgrep/query/mistakes.h"

enum {
    MOST_LEXEMES = 1500, /* which bounds the depth of the stack, here and in matching */
};

struct required_word {
    struct literals literals;
    bool escapable;
    size_t rarity; /* a guess */
};

struct builder {
    struct inst_pattern *pattern;
    struct compiler *compiler;
    struct str text; /* a copy of the value, with a letter for each wildcard */
    struct instruction_parser parser;
    VEC(struct lexemes) steps;
    VEC(struct required_word) required;
};

static const struct inst_test *compile_instruction(struct builder *builder, struct lexemes run);

/* The same bytes in the query, as they were typed. */
static struct str typed(const struct builder *builder, struct str text) {
    return (struct str){builder->compiler->value->text.ptr + (text.ptr - builder->text.ptr),
                        text.len};
}

static bool fail(const struct builder *builder, const char *place, const char *message) {
    return compiler_fail(builder->compiler, typed(builder, (struct str){place, 0}).ptr, "%s",
                         message);
}

static void require(struct builder *builder, struct str word, bool escapable, size_t rarity) {
    struct required_word required = {.escapable = escapable, .rarity = rarity + word.len};
    if (literals_offer(&required.literals, word))
        VEC_PUSH(&builder->required, required);
}

static struct inst_test *add_test(struct builder *builder) {
    struct inst_pattern *pattern = builder->pattern;
    struct inst_test *test = arena_alloc(&pattern->arena, 1, sizeof *test);
    test->index = pattern->tests.len;
    VEC_PUSH(&pattern->tests, test);
    return test;
}

static bool matches_known_opcode(const struct pattern *pattern, bool only_calls) {
    struct engine engine = {0};
    bool matches = false;
    for (size_t i = 0; i < opcode_count && !matches; i++)
        matches = (!only_calls || opcodes[i].shape == SHAPE_CALL) &&
                  pattern_matches(pattern, &engine, str_of(opcodes[i].name));
    engine_free(&engine);
    return matches;
}

/* `word` lies in the query. MIR's opcodes are not known, but each has an upper-case letter. */
static bool compile_opcode(struct builder *builder, struct inst_test *test, struct str word) {
    if (str_is(word, "_") || str_is(word, "*"))
        return true;
    struct glob glob = {0};
    glob_add_plain(&glob, word, NAME_CHARACTER, false);
    const struct opcode *info = opcode_named(word);
    require(builder, literal_str(&glob.literals.only), false,
            info && info->traits & OPCODE_COMMON ? 0 : 20);
    if (!compile_glob(builder->compiler, &test->opcode, &glob, PATTERN_WHOLE))
        return false;
    if (str_has_upper_case(word) || matches_known_opcode(&test->opcode, false))
        return true;
    compiler_fail(builder->compiler, word.ptr, "%s", "");
    explain_unknown_opcode(&builder->compiler->problem->message, word);
    return false;
}

static size_t variable_named(struct inst_pattern *pattern, const struct lexeme *name) {
    for (size_t i = 0; i < pattern->variables.len; i++)
        if (lexeme_equal(pattern->variables.items[i].name, name))
            return i;
    VEC_PUSH(&pattern->variables, (struct variable){.name = name});
    return pattern->variables.len - 1;
}

static bool compile_global(struct builder *builder, const struct lexeme *name) {
    struct value value = {VALUE_PLAIN, typed(builder, name->text),
                          builder->compiler->value->source};
    struct compiler compiler = {.value = &value,
                                .case_flag = builder->compiler->case_flag,
                                .problem = builder->compiler->problem};
    VEC_PUSH(&builder->pattern->globals, (struct global_test){.name = name});
    if (!name_test_compile(&VEC_LAST(&builder->pattern->globals)->test, &compiler, value.text))
        return false;
    if (compiler.literals.count > 0)
        require(builder, literal_str(&compiler.literals.only), true, 20);
    return true;
}

static bool compile_value(struct builder *builder, struct value_test *test,
                          struct lexemes written) {
    const struct lexeme *first = lexemes_peek(written, 0);
    bool is_single = lexemes_count(written) == 1;
    struct scalar scalar;
    *test = (struct value_test){.kind = TEST_LITERAL, .written = written};
    if (lexemes_count(written) == 0 || lexemes_are(written, "_")) {
        test->kind = TEST_ANY;
    } else if (lexemes_are(written, "...")) {
        test->kind = TEST_ANY_RUN;
    } else if (is_single && (first->sigil == '%' || is_constant_variable(first))) {
        test->kind = first->sigil == '%' ? TEST_VARIABLE : TEST_CONSTANT_VARIABLE;
        test->variable = variable_named(builder->pattern, first);
    } else if (first->punctuation == '(' &&
               lexemes_group_length(written) == lexemes_count(written)) {
        test->kind = TEST_INSTRUCTION;
        test->instruction = compile_instruction(builder, lexemes_inside(written));
        return test->instruction != NULL;
    } else if (first->punctuation == '(') {
        return fail(builder, written.end[-1].text.ptr, "expected a comma before this");
    } else if (scalar_of((struct lexemes){0}, written, &scalar)) {
        test->kind = TEST_NUMBER;
        test->number = scalar.text;
    } else if (is_single && lexeme_is_among(first, "undef poison")) {
        require(builder, first->text, false, 10);
    }
    for (; test->kind == TEST_LITERAL && written.first < written.end; written.first++)
        if (written.first->sigil == '@' && !compile_global(builder, written.first))
            return false;
    return true;
}

/* Keeps the words but `oneuse`. Those that nothing else can stand for are required in the text. */
static void compile_words(struct builder *builder, struct inst_test *test, struct words words) {
    struct lexemes *kept = arena_alloc(&builder->pattern->arena, words.len, sizeof *kept);
    test->words.items = kept;
    for (size_t i = 0; i < words.len; i++) {
        const struct lexeme *word = words.items[i].first;
        if (lexeme_is(word, "oneuse"))
            test->needs_one_use = true;
        else
            kept[test->words.len++] = words.items[i];
        if (lexeme_is_among(word, "nsw nuw exact disjoint nneg samesign volatile atomic musttail"))
            require(builder, word->text, false, 15);
    }
}

/* Parses an instruction whose head has been found, and rejects what cannot be meant. */
static bool parse(struct builder *builder, struct instruction *instruction) {
    if (builder->pattern->for_ir)
        ir_parse_instruction(&builder->parser, instruction);
    else
        mir_parse_instruction(&builder->parser, instruction);
    if (builder->parser.error)
        return fail(builder, builder->parser.error_place, builder->parser.error);
    struct buf message = {0};
    const struct lexeme *fault =
        builder->pattern->for_ir ? inst_find_mistake(instruction, &message) : NULL;
    if (fault)
        fail(builder, fault->text.ptr, buf_string(&message));
    buf_free(&message);
    return fault == NULL;
}

static bool name_step(struct builder *builder, struct inst_test *test, struct lexemes results) {
    while (lexemes_count(results) > 0 && results.first->kind != TOKEN_NAME)
        results.first++;
    if (lexemes_count(results) == 0)
        return true;
    if (results.first->sigil != '%') {
        test->physical_result = results.first;
        return true;
    }
    size_t index = variable_named(builder->pattern, results.first);
    struct variable *variable = &builder->pattern->variables.items[index];
    if (variable->step)
        return fail(builder, results.first->text.ptr, "an earlier step has this name");
    variable->step = test;
    return true;
}

static const struct inst_test *compile_instruction(struct builder *builder, struct lexemes run) {
    struct instruction instruction;
    if (!(builder->pattern->for_ir ? ir_parse_head : mir_parse_head)(&instruction, run)) {
        /* An empty run is the inside of parentheses, so a lexeme lies at its start too. */
        fail(builder, run.first->text.ptr, "expected an opcode; _ stands for any");
        return NULL;
    }
    instruction.all = run;
    struct inst_test *test = add_test(builder);
    if (!name_step(builder, test, instruction.results) ||
        !compile_opcode(builder, test, typed(builder, instruction.opcode->text)) ||
        !parse(builder, &instruction))
        return NULL;
    test->type = instruction.type;
    compile_words(builder, test, instruction.words);
    builder->pattern->asks_for_attributes |=
        test->words.len > 0 && matches_known_opcode(&test->opcode, true);

    struct operand_test *operands =
        arena_alloc(&builder->pattern->arena, instruction.operand_count, sizeof *operands);
    test->operands = operands;
    test->operand_count = instruction.operand_count;
    for (size_t i = 0; i < instruction.operand_count; i++) {
        const struct operand *operand = &instruction.operands[i];
        operands[i] = (struct operand_test){operand->list, operand->type, .words = operand->words};
        if (!compile_value(builder, &operands[i].value, operand->value) ||
            !compile_value(builder, &operands[i].block, operand->block))
            return NULL;
    }
    return test;
}

/* Copies the value, so that the wildcards of a global or of a machine opcode lex as letters. */
static void copy_masked(struct builder *builder) {
    struct str value = builder->compiler->value->text;
    char *copy = arena_copy(&builder->pattern->arena, value.ptr, value.len, 1);
    builder->text = (struct str){copy, value.len};
    for (size_t i = 0; i < value.len; i++) {
        if (copy[i] == '"') {
            i = str_find_char(value, i + 1, '"');
        } else if (char_in(copy[i], "*?")) {
            size_t start = str_skip_back(builder->text, i, CHAR_NAME);
            char sigil = (char)(start > 0 ? copy[start - 1] : '\0');
            if (sigil == '@' || (sigil != '%' && str_has_upper_case(str_slice(value, start, i))))
                copy[i] = 'x';
        }
    }
}

/* Lexes each step. For the lexer a semicolon would start a comment. */
static bool read_steps(struct builder *builder, enum lexicon lexicon) {
    struct str text = builder->text;
    lexeme_vec lexemes = {0};
    size_t total = 0;
    builder->steps.len = 0;
    for (size_t start = 0, end = 0; start < text.len; start = ++end) {
        for (; end < text.len && text.ptr[end] != ';'; end++)
            if (text.ptr[end] == '"')
                end = MIN(str_find_char(text, end + 1, '"'), text.len - 1);
        lexemes.len = 0;
        lexemes_read(&lexemes, text, (struct span){start, end}, lexicon, &builder->pattern->arena);
        const struct lexeme *kept =
            arena_copy(&builder->pattern->arena, lexemes.items, lexemes.len, sizeof *kept);
        if (lexemes.len > 0)
            VEC_PUSH(&builder->steps, (struct lexemes){kept, kept + lexemes.len});
        total += lexemes.len;
    }
    free(lexemes.items);
    if (total > MOST_LEXEMES)
        return fail(builder, text.ptr, "a pattern may have 1,500 tokens, and this one has more");
    return total > 0 || fail(builder, text.ptr, "expected an opcode; _ stands for any");
}

/* A pattern is MIR if it has an upper-case word where an opcode can stand. */
static bool has_machine_opcode(const struct builder *builder) {
    for (size_t i = 0; i < builder->steps.len; i++) {
        struct lexemes step = builder->steps.items[i];
        bool awaits_opcode = true;
        for (const struct lexeme *at = step.first; at < step.end; at++) {
            bool is_word = at->kind == TOKEN_WORD && char_is(at->text.ptr[0], CHAR_LETTER);
            if (awaits_opcode && is_word && str_has_upper_case(at->text) &&
                !is_constant_variable(at))
                return true;
            /* Flags come before a machine opcode. */
            bool is_flag = is_word && !opcode_named(at->text);
            awaits_opcode = char_in(at->punctuation, "(=") || (awaits_opcode && is_flag);
        }
    }
    return false;
}

static void mark_reached(const struct inst_pattern *pattern, const struct inst_test *test,
                         bool *reached) {
    if (!test || reached[test->index])
        return;
    reached[test->index] = true;
    for (size_t i = 0; i < test->operand_count; i++) {
        const struct value_test *value = &test->operands[i].value;
        mark_reached(pattern,
                     value->kind == TEST_VARIABLE ? pattern->variables.items[value->variable].step
                                                  : value->instruction,
                     reached);
    }
}

static bool compile_steps(struct builder *builder) {
    struct inst_pattern *pattern = builder->pattern;
    size_t *indexes = arena_alloc(&pattern->arena, builder->steps.len, sizeof *indexes);
    for (size_t i = 0; i < builder->steps.len; i++) {
        pattern->root = compile_instruction(builder, builder->steps.items[i]);
        if (!pattern->root)
            return false;
        indexes[i] = pattern->root->index;
    }
    bool *reached = arena_alloc(&pattern->arena, pattern->tests.len, sizeof *reached);
    mark_reached(pattern, pattern->root, reached);
    for (size_t i = 0; i < builder->steps.len; i++)
        if (!reached[indexes[i]])
            return fail(builder, builder->steps.items[i].first->text.ptr,
                        "the last step does not use this one; name it, as in '%s = shl _, 1; add "
                        "%s', or for two instructions apart write func(inst:A inst:B)");
    return true;
}

static bool compile_phrase(struct builder *builder) {
    struct inst_pattern *pattern = builder->pattern;
    copy_masked(builder);
    if (!check_token_value(builder->compiler, builder->compiler->value->text) ||
        !read_steps(builder, LEXICON_IR))
        return false;
    pattern->for_ir = !has_machine_opcode(builder);
    if ((!pattern->for_ir && !read_steps(builder, LEXICON_BODY)) || !compile_steps(builder))
        return false;
    /* Where every opcode is `_`, or case is ignored, the pattern may be of either language. */
    bool names_opcode = false;
    for (size_t i = 0; i < pattern->tests.len; i++)
        names_opcode |= pattern->tests.items[i]->opcode.is_exact;
    pattern->for_mir = !pattern->for_ir || !names_opcode || builder->compiler->case_flag;
    pattern->for_ir |= builder->compiler->case_flag != 0;
    return true;
}

/* A plain value or a regex is just an opcode. */
static bool compile_bare_opcode(struct builder *builder) {
    struct compiler *compiler = builder->compiler;
    struct inst_pattern *pattern = builder->pattern;
    struct str text = compiler->value->text;
    struct inst_test *test = add_test(builder);
    pattern->root = test;
    pattern->for_mir = true;
    if (compiler->value->kind == VALUE_REGEX) {
        pattern->for_ir = true;
        if (!compile_regex(compiler, &test->opcode, PATTERN_WHOLE, true))
            return false;
        if (compiler->literals.count > 0)
            VEC_PUSH(&builder->required, (struct required_word){.literals = compiler->literals});
        return true;
    }
    for (size_t i = 0; i < text.len; i++)
        if (!char_is(text.ptr[i], CHAR_NAME) && !char_in(text.ptr[i], "*?"))
            return compiler_fail(compiler, text.ptr + i,
                                 "a pattern stands between double quotes, as in inst:\"add _, 1\"");
    if (!compile_opcode(builder, test, text))
        return false;
    pattern->for_ir = matches_known_opcode(&test->opcode, false);
    pattern->for_mir = !test->opcode.is_exact || str_has_upper_case(text) || compiler->case_flag;
    return true;
}

static int compare_required(const void *left, const void *right) {
    const struct required_word *a = left;
    const struct required_word *b = right;
    return compare_sizes(b->rarity, a->rarity);
}

/* The rarest word makes the term's own prefilter, and the next few are tried after it. */
static void choose_prefilters(struct builder *builder) {
    enum {
        MOST_WORDS = 4
    };
    struct compiler *compiler = builder->compiler;
    VEC_SORT(&builder->required, compare_required);
    for (size_t i = 0; i < MIN(builder->required.len, MOST_WORDS); i++) {
        const struct required_word *word = &builder->required.items[i];
        struct prefilter *prefilter = arena_alloc(&builder->pattern->arena, 1, sizeof *prefilter);
        prefilter_add(prefilter, &word->literals, compiler->case_flag != 0, word->escapable);
        prefilter_prepare(prefilter);
        VEC_PUSH(&builder->pattern->required, prefilter);
    }
    if (builder->required.len > 0) {
        compiler->literals = builder->required.items[0].literals;
        compiler->escapable = builder->required.items[0].escapable;
    }
}

struct inst_pattern *inst_pattern_compile(struct compiler *compiler) {
    struct inst_pattern *pattern = mem_alloc(1, sizeof *pattern);
    struct builder builder = {
        .pattern = pattern,
        .compiler = compiler,
        .parser = {.arena = &pattern->arena, .is_pattern = true},
    };
    bool compiled = compiler->value->kind == VALUE_PHRASE ? compile_phrase(&builder)
                                                          : compile_bare_opcode(&builder);
    if (compiled)
        choose_prefilters(&builder);
    parser_free(&builder.parser);
    free(builder.steps.items);
    free(builder.required.items);
    if (compiled)
        return pattern;
    inst_pattern_free(pattern);
    return NULL;
}

void inst_pattern_free(struct inst_pattern *pattern) {
    if (!pattern)
        return;
    for (size_t i = 0; i < pattern->tests.len; i++)
        pattern_free(&pattern->tests.items[i]->opcode);
    for (size_t i = 0; i < pattern->globals.len; i++)
        name_test_free(&pattern->globals.items[i].test);
    free(pattern->tests.items);
    free(pattern->variables.items);
    free(pattern->globals.items);
    for (size_t i = 0; i < pattern->required.len; i++)
        prefilter_free(pattern->required.items[i]);
    free(pattern->required.items);
    arena_free(&pattern->arena);
    free(pattern);
}
