/* pattern = step { ";" step }
 * step    = [ name "=" ] instruction
 *
 * An instruction is parsed by the parser of its language, in which an instruction in parentheses is
 * one value. Each function here that returns a bool or a pointer fails after setting the problem.
 */
#include "llgrep/query/inst_pattern.h"

#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/language.h"
#include "llgrep/query/inst_check.h"
#include "llgrep/query/mistakes.h"

enum {
    MOST_LEXEMES = 1500, /* This bounds the depth of the stack, here and in matching. */
};

struct builder {
    struct inst_pattern *pattern;
    struct compiler *compiler;
    struct str text;                 /* This is the value, with a letter for each wildcard. */
    const struct language *language; /* The pattern is written in this. */
    struct instruction_parser parser;
    VEC(struct lexemes) steps;
};

static struct test *compile_instruction(struct builder *builder, struct test *parent,
                                        struct lexemes run);

/* The same bytes in the query, as they were typed. */
static struct str typed(const struct builder *builder, struct str text) {
    return (struct str){builder->compiler->value->text.ptr + (text.ptr - builder->text.ptr),
                        text.len};
}

static bool fail(const struct builder *builder, const char *place, const char *message) {
    return compiler_fail(builder->compiler, typed(builder, (struct str){place, 0}).ptr, "%s",
                         message);
}

/* Adds a test as the last part of `parent`. */
static struct test *add_test(struct builder *builder, struct test *parent, enum test_kind kind,
                             struct lexemes written) {
    struct test **end = &parent->parts;
    while (*end)
        end = &(*end)->next;
    *end = arena_alloc(&builder->pattern->arena, 1, sizeof **end);
    (*end)->kind = kind;
    (*end)->written = written;
    return *end;
}

static struct test *add_instruction(struct builder *builder, struct test *parent,
                                    struct lexemes written) {
    struct test *test = add_test(builder, parent, TEST_INSTRUCTION, written);
    test->variable = builder->pattern->variables.len;
    VEC_PUSH(&builder->pattern->variables, (struct variable){.step = test});
    return test;
}

static size_t variable_named(struct inst_pattern *pattern, const struct lexeme *name) {
    variable_vec *variables = &pattern->variables;
    size_t i = 0;
    while (i < variables->len &&
           !(variables->items[i].name && lexeme_equal(variables->items[i].name, name)))
        i++;
    if (i == variables->len)
        VEC_PUSH(variables, (struct variable){.name = name});
    variables->items[i].last_mention = name->text.ptr;
    return i;
}

static void need(struct test *test, struct str word, bool escapable, size_t rarity) {
    if (literals_offer(&test->needs.literals, word)) {
        test->needs.escapable = escapable;
        test->needs.rarity = rarity + word.len;
    }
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

/* The language whose opcodes are spelled like `word`, or NULL. It is never IR. */
static const struct language *language_spelling(struct str word) {
    for (enum language_id id = 0; id < LANGUAGE_COUNT; id++)
        if (languages[id].spells_opcode && languages[id].spells_opcode(word))
            return &languages[id];
    return NULL;
}

/* `word` lies in the query. The pattern keeps only the languages that may have such an opcode. */
static bool compile_opcode(struct builder *builder, struct test *test, struct str word) {
    if (str_is(word, "_") || str_is(word, "*"))
        return true;
    struct glob glob = {0};
    glob_add_plain(&glob, word, NAME_CHARACTER, false);
    const struct opcode *info = opcode_named(word);
    need(test, literal_str(&glob.literals.only), false,
         info && info->traits & OPCODE_COMMON ? 0 : 20);
    if (!compile_glob(builder->compiler, &test->opcode, &glob, PATTERN_WHOLE))
        return false;
    bool is_known = matches_known_opcode(&test->opcode, false);
    bool varies = !test->opcode.is_exact || builder->compiler->case_flag;
    for (enum language_id id = 0; id < LANGUAGE_COUNT; id++)
        if (languages[id].spells_opcode ? !varies && !languages[id].spells_opcode(word) : !is_known)
            builder->pattern->languages &= ~(1U << id);
    if (is_known || language_spelling(word))
        return true;
    compiler_fail(builder->compiler, word.ptr, "%s", "");
    explain_unknown_opcode(&builder->compiler->problem->message, word);
    return false;
}

static bool compile_global(struct builder *builder, struct test *test, const struct lexeme *name) {
    struct value value = {VALUE_PLAIN, typed(builder, name->text),
                          builder->compiler->value->source};
    struct compiler compiler = {.value = &value,
                                .case_flag = builder->compiler->case_flag,
                                .problem = builder->compiler->problem};
    VEC_PUSH(&builder->pattern->globals, (struct global_test){name, .intrinsic = str_of("")});
    struct global_test *global = VEC_LAST(&builder->pattern->globals);
    if (!name_test_compile(&global->test, &compiler, value.text))
        return false;
    struct str stem = str_from(value.text, 1);
    if (str_drop(&stem, ".*") && str_starts(stem, "llvm.") && str_all(stem, CHAR_NAME))
        global->intrinsic = str_upto(name->name, stem.len);
    if (compiler.literals.count > 0)
        need(test, global->intrinsic.len > 0 ? stem : literal_str(&compiler.literals.only), true,
             20);
    return true;
}

static bool compile_literal(struct builder *builder, struct test *parent, struct lexemes written) {
    struct scalar scalar;
    if (scalar_of((struct lexemes){0}, written, &scalar)) {
        add_test(builder, parent, TEST_NUMBER, written)->number = scalar.text;
        return true;
    }
    struct test *test = add_test(builder, parent, TEST_LITERAL, written);
    if (lexemes_are(written, "undef") || lexemes_are(written, "poison"))
        need(test, written.first->text, false, 10);
    for (; written.first < written.end; written.first++)
        if (written.first->sigil == '@' && !compile_global(builder, test, written.first))
            return false;
    return true;
}

/* value = "_" | variable | constant-variable | "(" instruction ")" | literal */
static bool compile_value(struct builder *builder, struct test *parent, struct lexemes written) {
    const struct lexeme *first = lexemes_peek(written, 0);
    if (lexemes_count(written) == 0 || lexemes_are(written, "_") || lexemes_are(written, "..."))
        return true;
    if (lexemes_count(written) == 1 && (first->sigil == '%' || is_constant_variable(first))) {
        size_t variable = variable_named(builder->pattern, first);
        enum test_kind kind = first->sigil == '%' ? TEST_VARIABLE : TEST_CONSTANT;
        add_test(builder, parent, kind, written)->variable = variable;
        if (kind == TEST_VARIABLE)
            add_test(builder, parent, TEST_STEP, written)->variable = variable;
        return true;
    }
    if (first->punctuation != '(')
        return compile_literal(builder, parent, written);
    if (lexemes_group_length(written) != lexemes_count(written))
        return fail(builder, written.end[-1].text.ptr, "expected a comma before this");
    return compile_instruction(builder, parent, lexemes_inside(written)) != NULL;
}

static void compile_type_and_words(struct builder *builder, struct test *parent,
                                   struct lexemes type, struct words words) {
    if (lexemes_count(type) > 0)
        add_test(builder, parent, TEST_TYPE, type);
    for (size_t i = 0; i < words.len; i++) {
        const struct lexeme *word = words.items[i].first;
        if (parent->kind == TEST_PARSED && lexeme_is(word, "oneuse"))
            continue;
        struct test *test = add_test(builder, parent, TEST_WORD, words.items[i]);
        /* No other word implies one of these, as `fast` implies `nnan`. */
        if (lexeme_is_among(word, "nsw nuw exact disjoint nneg samesign volatile atomic musttail"))
            need(test, word->text, false, 15);
    }
}

/* operand = "..." | [ type ] { word } [ value ], with a block if it is that of a `phi` */
static bool compile_operand(struct builder *builder, struct test *parent,
                            const struct operand *operand, bool ends_list) {
    if (lexemes_are(operand->value, "...")) {
        /* Operands that are left off the end are free anyway. */
        if (!ends_list)
            add_test(builder, parent, TEST_RUN, operand->value)->list = operand->list;
        return true;
    }
    struct test *test = add_test(builder, parent, TEST_OPERAND, operand->value);
    test->list = operand->list;
    compile_type_and_words(builder, test, operand->type, operand->words);
    return compile_value(builder, test, operand->value) &&
           (lexemes_count(operand->block) == 0 ||
            compile_value(builder, add_test(builder, test, TEST_BLOCK, operand->block),
                          operand->block));
}

/* The variable that `value` is, if that is the name of an earlier step. Otherwise NO_INDEX. */
static size_t step_named(const struct inst_pattern *pattern, struct lexemes value) {
    for (size_t i = 0; lexemes_count(value) == 1 && i < pattern->variables.len; i++) {
        const struct variable *variable = &pattern->variables.items[i];
        if (variable->name && variable->step && lexeme_equal(variable->name, value.first))
            return i;
    }
    return NO_INDEX;
}

/* In `add %s, %t`, `%t` is bound before the step `%s` is followed. If that step uses `%t` too, a
 * wrong order of its operands then fails at once, and not after all that lies below it. */
static void bind_steps_ahead(struct builder *builder, struct test *parent,
                             const struct instruction *instruction) {
    size_t count = 0;
    for (size_t i = 0;
         i < instruction->operand_count && !lexemes_are(instruction->operands[i].value, "..."); i++)
        if (step_named(builder->pattern, instruction->operands[i].value) != NO_INDEX)
            count = i + 1;
    if (count < 2)
        return;
    struct test *ahead = add_test(builder, parent, TEST_AHEAD, instruction->all);
    for (const struct operand *operand = instruction->operands; count-- > 0; operand++) {
        struct test *test = add_test(builder, ahead, TEST_OPERAND, operand->value);
        test->list = operand->list;
        size_t variable = step_named(builder->pattern, operand->value);
        if (variable != NO_INDEX)
            add_test(builder, test, TEST_VARIABLE, operand->value)->variable = variable;
    }
}

/* Parses an instruction whose head has been found, and rejects what cannot be meant. */
static bool parse(struct builder *builder, struct instruction *instruction) {
    builder->language->parse(&builder->parser, instruction);
    if (builder->parser.error)
        return fail(builder, builder->parser.error_place, builder->parser.error);
    if (builder->language->spells_opcode)
        return true; /* No table says which words and operands its opcodes have. */
    struct buf message = {0};
    const struct lexeme *fault = inst_find_mistake(instruction, &message);
    if (fault)
        fail(builder, fault->text.ptr, buf_string(&message));
    buf_free(&message);
    return fault == NULL;
}

/* A step before the last is reached through its name, which is bound by then. Any other
 * instruction binds its name itself. */
static bool compile_result(struct builder *builder, struct test *test, const struct lexeme *name) {
    struct lexemes written = {name, name + 1};
    if (name->sigil != '%') {
        add_test(builder, test, TEST_REGISTER, written);
        return true;
    }
    size_t index = variable_named(builder->pattern, name);
    struct variable *variable = &builder->pattern->variables.items[index];
    if (variable->step)
        return fail(builder, name->text.ptr, "an earlier step has this name");
    variable->step = test;
    for (size_t i = 0; i + 1 < builder->steps.len; i++)
        if (builder->steps.items[i].first == test->written.first)
            return true;
    struct test *result = add_test(builder, test, TEST_RESULT, written);
    add_test(builder, result, TEST_VARIABLE, written)->variable = index;
    return true;
}

/* instruction = [ name "=" ] opcode { word } [ type ] [ operand { "," operand } ] */
static struct test *compile_instruction(struct builder *builder, struct test *parent,
                                        struct lexemes run) {
    struct instruction instruction;
    if (!builder->language->parse_head(&instruction, run)) {
        /* An empty run is the inside of parentheses, so a lexeme lies at its start too. */
        fail(builder, run.first->text.ptr, "expected an opcode; _ stands for any");
        return NULL;
    }
    instruction.all = run;
    struct test *test = add_instruction(builder, parent, run);
    struct test *opcode = add_test(builder, test, TEST_OPCODE,
                                   (struct lexemes){instruction.opcode, instruction.opcode + 1});
    const struct lexeme *name = instruction_result(&instruction);
    if ((name && !compile_result(builder, test, name)) ||
        !compile_opcode(builder, opcode, typed(builder, instruction.opcode->text)) ||
        !parse(builder, &instruction))
        return NULL;
    bool has_words = false;
    for (size_t i = 0; i < instruction.words.len; i++) {
        if (lexeme_is(instruction.words.items[i].first, "oneuse"))
            add_test(builder, test, TEST_ONE_USE, instruction.words.items[i]);
        else
            has_words = true;
    }
    builder->pattern->asks_for_attributes |=
        has_words && matches_known_opcode(&opcode->opcode, true);
    if (!has_words && instruction.operand_count == 0 && lexemes_count(instruction.type) == 0)
        return test;

    struct test *parsed = add_test(builder, test, TEST_PARSED, run);
    compile_type_and_words(builder, parsed, instruction.type, instruction.words);
    bind_steps_ahead(builder, parsed, &instruction);
    const struct operand *end = instruction.operands + instruction.operand_count;
    for (const struct operand *operand = instruction.operands; operand < end; operand++)
        if (!compile_operand(builder, parsed, operand,
                             operand + 1 == end || operand[1].list != operand->list))
            return NULL;
    return test;
}

/* Copies the value, so that the wildcards of a global or of an opcode lex as letters. */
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
            if (sigil == '@' || (sigil != '%' && language_spelling(str_slice(value, start, i))))
                copy[i] = 'x';
        }
    }
}

/* Lexes each step. For the lexer a semicolon would start a comment. */
static bool read_steps(struct builder *builder, const struct language *language) {
    struct str text = builder->text;
    lexeme_vec lexemes = {0};
    size_t total = 0;
    builder->language = language;
    builder->steps.len = 0;
    for (size_t start = 0, end = 0; start < text.len; start = ++end) {
        for (; end < text.len && text.ptr[end] != ';'; end++)
            if (text.ptr[end] == '"')
                end = MIN(str_find_char(text, end + 1, '"'), text.len - 1);
        lexemes.len = 0;
        lexemes_read(&lexemes, text, (struct span){start, end}, language->code_lexicon,
                     &builder->pattern->arena);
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

/* A pattern is IR, unless a word where an opcode can stand is spelled like another language's. */
static const struct language *other_language(const struct builder *builder) {
    for (size_t i = 0; i < builder->steps.len; i++) {
        struct lexemes step = builder->steps.items[i];
        bool awaits_opcode = true;
        for (const struct lexeme *at = step.first; at < step.end; at++) {
            bool is_word = at->kind == TOKEN_WORD && char_is(at->text.ptr[0], CHAR_LETTER);
            if (awaits_opcode && is_word && !is_constant_variable(at) &&
                language_spelling(at->text))
                return language_spelling(at->text);
            /* Flags may come before the opcode. */
            bool is_flag = is_word && !opcode_named(at->text);
            awaits_opcode = char_in(at->punctuation, "(=") || (awaits_opcode && is_flag);
        }
    }
    return NULL;
}

static bool compile_phrase(struct builder *builder) {
    struct inst_pattern *pattern = builder->pattern;
    copy_masked(builder);
    if (!check_token_value(builder->compiler, builder->compiler->value->text) ||
        !read_steps(builder, &languages[LANGUAGE_IR]))
        return false;
    const struct language *language = other_language(builder);
    if (language && !read_steps(builder, language))
        return false;
    for (size_t i = 0; i < builder->steps.len; i++) {
        advise_on_attachments(builder->compiler, builder->steps.items[i]);
        pattern->root = compile_instruction(builder, &pattern->steps, builder->steps.items[i]);
        if (!pattern->root)
            return false;
    }
    tree_find_independent(&pattern->variables);
    return true;
}

/* A plain value or a regex is just an opcode. */
static bool compile_bare_opcode(struct builder *builder) {
    struct compiler *compiler = builder->compiler;
    struct str text = compiler->value->text;
    struct test *root = add_instruction(builder, &builder->pattern->steps, (struct lexemes){0});
    struct test *test = add_test(builder, root, TEST_OPCODE, (struct lexemes){0});
    builder->pattern->root = root;
    if (compiler->value->kind == VALUE_REGEX) {
        bool compiled = compile_regex(compiler, &test->opcode, PATTERN_WHOLE, true);
        test->needs.literals = compiler->literals;
        return compiled;
    }
    for (size_t i = 0; i < text.len; i++)
        if (!char_is(text.ptr[i], CHAR_NAME) && !char_in(text.ptr[i], "*?"))
            return compiler_fail(compiler, text.ptr + i,
                                 "a pattern stands between double quotes, as in inst:\"add _, 1\"");
    return compile_opcode(builder, test, text);
}

/* Finds the words that the root needs. On the way it learns whether the root uses every step. */
static bool find_needed_words(struct builder *builder, needed_word_vec *words) {
    struct inst_pattern *pattern = builder->pattern;
    bool *reached = arena_alloc(&pattern->arena, pattern->variables.len, sizeof *reached);
    tree_needed_words(words, pattern->root, &pattern->variables, reached);
    for (const struct test *step = pattern->steps.parts; step; step = step->next)
        if (!reached[step->variable])
            return fail(builder, step->written.first->text.ptr,
                        "the last step does not use this one; name it, as in '%s = shl _, 1; add "
                        "%s', or for two instructions apart write func(inst:A inst:B)");
    return true;
}

static int compare_rarities(const void *left, const void *right) {
    const struct needed_word *a = left;
    const struct needed_word *b = right;
    return compare_sizes(b->rarity, a->rarity);
}

/* The rarest word makes the term's own prefilter, and the next few are tried after it. */
static void choose_prefilters(struct builder *builder, needed_word_vec *words) {
    enum {
        MOST_WORDS = 4
    };
    struct compiler *compiler = builder->compiler;
    VEC_SORT(words, compare_rarities);
    for (size_t i = 0; i < MIN(words->len, MOST_WORDS); i++) {
        const struct needed_word *word = &words->items[i];
        struct prefilter *prefilter = arena_alloc(&builder->pattern->arena, 1, sizeof *prefilter);
        prefilter_add(prefilter, &word->literals, compiler->case_flag != 0, word->escapable);
        prefilter_prepare(prefilter);
        VEC_PUSH(&builder->pattern->required, prefilter);
    }
    if (words->len > 0) {
        compiler->literals = words->items[0].literals;
        compiler->escapable = words->items[0].escapable;
    }
}

struct inst_pattern *inst_pattern_compile(struct compiler *compiler) {
    struct inst_pattern *pattern = mem_alloc(1, sizeof *pattern);
    struct builder builder = {
        .pattern = pattern,
        .compiler = compiler,
        .parser = {.arena = &pattern->arena, .is_pattern = true},
    };
    for (enum language_id id = 0; id < LANGUAGE_COUNT; id++)
        if (languages[id].parse)
            pattern->languages |= 1U << id;
    needed_word_vec words = {0};
    bool compiled = compiler->value->kind == VALUE_PHRASE ? compile_phrase(&builder)
                                                          : compile_bare_opcode(&builder);
    compiled = compiled && find_needed_words(&builder, &words);
    if (compiled)
        choose_prefilters(&builder, &words);
    parser_free(&builder.parser);
    free(builder.steps.items);
    free(words.items);
    if (compiled)
        return pattern;
    inst_pattern_free(pattern);
    return NULL;
}

void inst_pattern_free(struct inst_pattern *pattern) {
    if (!pattern)
        return;
    tree_free(&pattern->steps);
    for (size_t i = 0; i < pattern->globals.len; i++)
        name_test_free(&pattern->globals.items[i].test);
    free(pattern->variables.items);
    free(pattern->globals.items);
    for (size_t i = 0; i < pattern->required.len; i++)
        prefilter_free(pattern->required.items[i]);
    free(pattern->required.items);
    arena_free(&pattern->arena);
    free(pattern);
}
