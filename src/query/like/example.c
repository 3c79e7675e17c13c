#include "llgrep/query/like/example.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/document.h"
#include "llgrep/lang/lexicon.h"

static struct str text_of(const struct example *example) {
    return buf_str(example->is_from_checks ? &example->paste.checks : &example->paste.code);
}

static struct str name_of(const struct function *function, struct str text) {
    return function->name ? str_at(text, function->name->text) : str_of("");
}

/* Takes `@src`, or else the first function that is not a target of Alive2, or else the first. */
static const struct function *choose_function(struct example *example,
                                              const function_vec *functions) {
    struct str text = text_of(example);
    const struct function *chosen = NULL;
    size_t sources = 0;
    for (size_t i = 0; i < functions->len; i++) {
        const struct function *function = &functions->items[i];
        struct str name = name_of(function, text);
        /* Alive2 shows what a pass has done as two functions of one name. */
        if (!function->body_start || (chosen && str_equal(name, name_of(chosen, text))))
            continue;
        bool is_source = !str_starts(name, "tgt");
        if (!chosen || str_is(name, "src") || (is_source && sources == 0))
            chosen = function;
        sources += is_source;
    }
    if (sources > 1) {
        example->other_functions = sources - 1;
        example->line = line_number_at(text, chosen->code.start);
    }
    return chosen;
}

/* Whether an operation can only be MLIR. A dotted word is not enough, since labels and prose have
 * those too. It needs a result, or an operand and a type. */
static bool is_plainly_mlir(const struct body *body, size_t index) {
    const struct instruction *operation = &body->instructions.items[index];
    struct str name = instruction_name(operation);
    if (body->mlir.module.operations.items[index].has_signature && str_ends(name, ".func"))
        return true;
    if (!body->language->spells_opcode(operation->opcode->text) &&
        operation->opcode->kind != TOKEN_STRING)
        return false;
    struct lexemes rest = {operation->opcode + 1, operation->all.end};
    bool uses_value = lexemes_peek(rest, lexemes_peek(rest, 0)->punctuation == '(')->sigil == '%';
    return lexemes_count(operation->results) > 0 ||
           (uses_value && !str_starts(name, "bb.") && str_contains(lexemes_text(rest), " : "));
}

/* Whether the body has an instruction that is plainly of its language. */
static bool has_code(const struct body *body) {
    const struct language *language = body->language;
    for (size_t i = 0; i < body->instructions.len; i++) {
        const struct instruction *instruction = &body->instructions.items[i];
        if (language->has_regions     ? is_plainly_mlir(body, i)
            : language->spells_opcode ? language->spells_opcode(instruction->opcode->text)
                                      : instruction->info != NULL)
            return true;
    }
    return false;
}

/* Reads all the text as instructions, and says whether they are of that language. */
static bool read_bare(struct example *example, enum language_id language) {
    struct str text = text_of(example);
    body_read_span(&example->body, text, (struct span){0, text.len}, language);
    return has_code(&example->body);
}

static void read_fragment(struct example *example) {
    struct str text = text_of(example);
    /* Prose has words in upper case too, but no results and no registers. */
    if (!read_bare(example, LANGUAGE_IR) &&
        (str_contains(text, " = ") || str_contains(text, "$")) && !read_bare(example, LANGUAGE_MIR))
        read_bare(example, LANGUAGE_IR);
}

/* Takes the body of the first machine function, or returns NULL if there is none. */
static const struct section *choose_section(struct example *example, const struct layout *layout) {
    const struct section *chosen = NULL;
    for (size_t i = 0; i < layout->sections.len; i++) {
        const struct section *section = &layout->sections.items[i];
        const struct language *language = &languages[section_language(section)];
        if (section_language(section) != LANGUAGE_MIR || section->lexicon != language->code_lexicon)
            continue;
        example->other_functions += chosen != NULL;
        chosen = chosen ? chosen : section;
    }
    if (chosen)
        example->line = line_number_at(text_of(example), chosen->span.start);
    return chosen;
}

static void read_code(struct example *example) {
    struct str text = text_of(example);
    struct body *body = &example->body;
    bool has_ir = str_starts(text, "define ") || str_contains(text, "\ndefine ");
    if (!has_ir && read_bare(example, LANGUAGE_MLIR))
        return;
    struct document document = {0};
    document_open(&document, text, str_of(""), NULL, false);
    const struct section *section = choose_section(example, document_layout(&document));
    const struct function *function =
        section ? NULL : choose_function(example, &document_outline(&document)->functions);
    body->parser.is_pattern = true; /* Alive leaves out types, and writes constants as C1. */
    if (section)
        body_read_span(body, text, section->span, section_language(section));
    else if (function)
        body_read_function(body, text, function);
    else
        read_fragment(example);
    document_free(&document);
}

/* Reads the checks under the first label that has any code, and says whether one has. */
static bool read_checks(struct example *example) {
    static const enum language_id order[] = {LANGUAGE_MLIR, LANGUAGE_IR, LANGUAGE_MIR};
    struct transcript *transcript = &example->transcript;
    example->body.parser.is_pattern = false;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        transcript_start(transcript, buf_str(&example->paste.checks), &example->paste.directives,
                         order[i]);
        while (transcript_next(transcript)) {
            transcript_read(transcript, &example->body);
            if (has_code(&example->body))
                return true;
        }
    }
    return false;
}

/* A test has both code and checks. Its code is meant, unless a diff changes only the checks. */
static void read_body(struct example *example) {
    bool has_checks = example->paste.directives.len > 0;
    example->is_from_checks = example->paste.changes_only_checks && read_checks(example);
    if (example->is_from_checks)
        return;
    read_code(example);
    if (has_checks && !has_code(&example->body)) {
        example->other_functions = 0;
        example->is_from_checks = true;
        if (!read_checks(example))
            example->body.instructions.len = 0;
    }
}

static size_t line_of(const struct example *example, const struct instruction *instruction) {
    struct str text = text_of(example);
    return line_number_at(text, (size_t)(instruction->opcode->text.ptr - text.ptr));
}

static bool fail(struct example *example, const struct instruction *instruction,
                 const char *error) {
    example->error = error;
    example->line = instruction ? line_of(example, instruction) : 0;
    return false;
}

static struct instruction *definition_of(struct example *example, const struct operand *operand) {
    const struct definition *definition = body_definition(&example->body, operand);
    return definition ? definition->instruction : NULL;
}

static bool is_return(const struct instruction *instruction) {
    struct str name = instruction_name(instruction);
    return str_is(name, "ret") || str_ends(name, ".return") || str_ends(name, ".yield") ||
           str_ends(name, ".output");
}

/* An `unreachable`, or a `br` without a condition, says nothing of the code before it. */
static bool only_ends_block(struct body *body, struct instruction *instruction) {
    return lexeme_is(instruction->opcode, "unreachable") ||
           (lexeme_is(instruction->opcode, "br") && body_parse(body, instruction) &&
            instruction->operand_count == 1);
}

/* Whether an operation of MLIR is one that the pattern may start from. A bare word without any
 * value is prose. */
static bool is_candidate(struct example *example, struct instruction *instruction, size_t parent) {
    struct body *body = &example->body;
    if (!body->language->has_regions)
        return true;
    size_t index = body_index_of(body, instruction);
    const struct mlir_operation *operation = &body->mlir.module.operations.items[index];
    bool is_function =
        operation->has_signature &&
        (operation->last_region != NO_INDEX || str_ends(instruction_name(instruction), ".func"));
    return mlir_parent(&body->mlir, index) == parent && !is_function &&
           str_has_char(lexemes_text(instruction->all), '%');
}

/* The index of the operation of MLIR whose region has the example, or NO_INDEX for the top level.
 * That is the function `@src`, or else the first function. */
static size_t choose_operation(struct example *example) {
    const struct mlir_module *module = &example->body.mlir.module;
    size_t chosen = NO_INDEX;
    size_t sources = 0;
    for (size_t i = 0; i < example->body.instructions.len; i++) {
        const struct mlir_operation *operation = &module->operations.items[i];
        if (!operation->has_signature || operation->last_region == NO_INDEX)
            continue;
        struct str name = mlir_content_of(module, module->mentions.items[operation->symbol].token);
        if (chosen == NO_INDEX || str_is(name, "src"))
            chosen = i;
        sources += !str_starts(name, "tgt");
    }
    if (sources > 1) {
        example->other_functions = sources - 1;
        example->line = line_of(example, &example->body.instructions.items[chosen]);
    }
    /* Without a function, take the region in which the first value is defined. */
    for (size_t i = 0; chosen == NO_INDEX && i < example->body.instructions.len; i++)
        if (lexemes_count(example->body.instructions.items[i].results) > 0)
            return mlir_parent(&example->body.mlir, i);
    return chosen;
}

/* The root is the instruction whose value is returned, or else the last one. `count` gets the
 * number of instructions that could have been members. */
static struct instruction *choose_root(struct example *example, size_t parent, size_t *count) {
    struct body *body = &example->body;
    struct instruction *last = NULL;
    struct instruction *returns = NULL;
    struct instruction *returned = NULL;
    for (size_t i = 0; i < body->instructions.len; i++) {
        struct instruction *instruction = &body->instructions.items[i];
        if (!is_candidate(example, instruction, parent) ||
            lexeme_is_among(instruction->opcode, "define declare"))
            continue;
        if (!is_return(instruction)) {
            last = last && only_ends_block(body, instruction) ? last : instruction;
            ++*count;
        } else if (body_parse(body, instruction) && instruction->operand_count > 0) {
            returns = instruction;
            struct instruction *value = definition_of(example, &instruction->operands[0]);
            returned = value ? value : returned;
        }
    }
    if (!returned && !last)
        fail(example, returns, "there is no instruction to search for");
    return returned ? returned : last;
}

bool example_keeps(const struct instruction *instruction, const struct operand *operand) {
    for (size_t i = 0; i < operand->words.len; i++)
        if (lexeme_is_among(operand->words.items[i].first, "implicit implicit-def"))
            return false;
    return operand->list == LIST_MAIN && !lexeme_is(instruction->opcode, "landingpad");
}

static size_t index_among_members(const struct example *example,
                                  const struct instruction *instruction) {
    for (size_t i = 0; i < example->member_count; i++)
        if (example->members[i] == instruction)
            return i;
    return NO_INDEX;
}

size_t example_definition(struct example *example, const struct operand *operand) {
    return lexemes_are(operand->type, "metadata")
               ? NO_INDEX
               : index_among_members(example, definition_of(example, operand));
}

/* Makes `instruction` a member, with all that it depends on. */
static bool add_member(struct example *example, struct instruction *instruction) {
    if (index_among_members(example, instruction) != NO_INDEX)
        return true;
    if (example->member_count == MOST_MEMBERS)
        return fail(example, NULL, "the result depends on more than 100 instructions");
    if (!body_parse(&example->body, instruction))
        return fail(example, instruction, "this instruction cannot be parsed");
    size_t index = example->member_count++;
    for (; index > 0 && example->members[index - 1] > instruction; index--)
        example->members[index] = example->members[index - 1];
    example->members[index] = instruction;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct operand *operand = &instruction->operands[i];
        struct instruction *used = definition_of(example, operand);
        if (used && example_keeps(instruction, operand) &&
            !lexemes_are(operand->type, "metadata") && !add_member(example, used))
            return false;
    }
    return true;
}

/* The last instruction that a diff changes, or NULL. */
static struct instruction *last_changed(struct example *example, size_t parent) {
    size_t line = example->is_from_checks ? 0 : example->paste.last_changed_line;
    for (size_t i = example->body.instructions.len; line > 0 && i-- > 0;) {
        struct instruction *instruction = &example->body.instructions.items[i];
        if (line_of(example, instruction) == line)
            return is_candidate(example, instruction, parent) && !is_return(instruction) &&
                           !lexeme_is_among(instruction->opcode, "define declare")
                       ? instruction
                       : NULL;
    }
    return NULL;
}

struct example *example_read(struct str text) {
    struct example *example = mem_alloc(1, sizeof *example);
    paste_read(&example->paste, text);
    read_body(example);
    size_t parent = example->body.language->has_regions ? choose_operation(example) : NO_INDEX;
    size_t count = 0;
    struct instruction *root = choose_root(example, parent, &count);
    struct instruction *changed = last_changed(example, parent);
    /* The context of a diff may have nothing to do with the change. */
    if (root && changed &&
        (!add_member(example, root) || index_among_members(example, changed) == NO_INDEX)) {
        example->member_count = 0;
        example->error = NULL;
        root = changed;
    }
    if (root && add_member(example, root)) {
        example->root = index_among_members(example, root);
        example->left_out = count - MIN(count, example->member_count);
    }
    return example;
}

void example_free(struct example *example) {
    body_free(&example->body);
    transcript_free(&example->transcript);
    paste_free(&example->paste);
    free(example);
}
