#include "llgrep/query/like.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/body.h"
#include "llgrep/lang/document.h"
#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"
#include "llgrep/lang/lexicon.h"

enum {
    MOST_INSTRUCTIONS = 100
};

struct translation {
    struct buf *out;
    struct str text;
    struct body body;
    size_t *references; /* The root and what it uses name each instruction this often. */
    size_t reached;
    struct like_result result;
};

/* Copies `text` without Markdown's fences. In bare instructions, what follows Alive's `=>` is the
 * result of the transformation, and is left out too. */
static void clean(struct buf *out, struct str text) {
    bool has_function = str_contains(text, "define ");
    for (struct str line; line_take(&text, &line); buf_add_char(out, '\n')) {
        struct str content = str_trim(line);
        if (str_is(content, "=>") && !has_function)
            break;
        if (!str_starts(content, "```") && !str_starts(content, "Pre:") &&
            !str_starts(content, "Name:"))
            buf_add(out, line);
    }
}

static struct str name_of(const struct function *function, struct str text) {
    return function->name ? str_at(text, function->name->text) : str_of("");
}

/* Takes `@src`, or else the first function that is not a target of Alive2, or else the first. */
static const struct function *choose_function(struct translation *translation,
                                              const function_vec *functions) {
    struct str text = translation->text;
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
        translation->result.other_functions = sources - 1;
        translation->result.line = line_number_at(text, chosen->code.start);
    }
    return chosen;
}

/* Reads all the text as instructions, and says whether one has an opcode of that language. */
static bool read_bare(struct translation *translation, enum language_id language) {
    struct body *body = &translation->body;
    body_read_span(body, translation->text, (struct span){0, translation->text.len}, language);
    for (size_t i = 0; i < body->instructions.len; i++) {
        const struct instruction *instruction = &body->instructions.items[i];
        if (body->language->spells_opcode ? body->language->spells_opcode(instruction->opcode->text)
                                          : instruction->info != NULL)
            return true;
    }
    return false;
}

static void read_fragment(struct translation *translation) {
    struct str text = translation->text;
    /* Prose has words in upper case too, but no results and no registers. */
    if (read_bare(translation, LANGUAGE_IR) ||
        !(str_contains(text, " = ") || str_contains(text, "$")))
        return;
    for (enum language_id id = 0; id < LANGUAGE_COUNT; id++)
        if (languages[id].spells_opcode && read_bare(translation, id))
            return;
    read_bare(translation, LANGUAGE_IR);
}

/* Takes the first section that is a body by itself, such as that of a machine function. */
static const struct section *choose_section(struct translation *translation,
                                            const struct layout *layout) {
    const struct section *chosen = NULL;
    for (size_t i = 0; i < layout->sections.len; i++) {
        const struct section *section = &layout->sections.items[i];
        const struct language *language = &languages[section_language(section)];
        if (!language->split || language->function_parts ||
            section->lexicon != language->code_lexicon)
            continue;
        translation->result.other_functions += chosen != NULL;
        chosen = chosen ? chosen : section;
    }
    if (chosen)
        translation->result.line = line_number_at(translation->text, chosen->span.start);
    return chosen;
}

static void read_body(struct translation *translation) {
    struct str text = translation->text;
    struct body *body = &translation->body;
    struct document document = {0};
    document_open(&document, text, str_of(""), NULL, false);
    const struct section *section = choose_section(translation, document_layout(&document));
    const struct function *function =
        section ? NULL : choose_function(translation, &document_outline(&document)->functions);
    body->parser.is_pattern = true; /* Alive leaves out types, and writes constants as C1. */
    if (section)
        body_read_span(body, text, section->span, section_language(section));
    else if (function)
        body_read_function(body, text, function);
    else
        read_fragment(translation);
    document_free(&document);
}

static bool fail(struct translation *translation, const struct instruction *instruction,
                 const char *error) {
    translation->result.error = error;
    translation->result.line = 0;
    if (instruction)
        translation->result.line = line_number_at(
            translation->text, (size_t)(instruction->opcode->text.ptr - translation->text.ptr));
    return false;
}

static struct instruction *definition_of(struct translation *translation,
                                         const struct operand *operand) {
    const struct definition *definition = body_definition(&translation->body, operand);
    return definition ? definition->instruction : NULL;
}

static bool is_return(const struct instruction *instruction) {
    return lexeme_is(instruction->opcode, "ret");
}

static struct instruction *choose_root(struct translation *translation) {
    struct body *body = &translation->body;
    struct instruction *last = NULL;
    struct instruction *returns = NULL;
    struct instruction *returned = NULL;
    for (size_t i = 0; i < body->instructions.len; i++) {
        struct instruction *instruction = &body->instructions.items[i];
        if (!is_return(instruction)) {
            last = instruction;
        } else if (body_parse(body, instruction) && instruction->operand_count > 0) {
            returns = instruction;
            struct instruction *value = definition_of(translation, &instruction->operands[0]);
            returned = value ? value : returned;
        }
    }
    if (!returned && !last)
        fail(translation, returns, "there is no instruction to search for");
    return returned ? returned : last;
}

static size_t *references_of(const struct translation *translation,
                             const struct instruction *instruction) {
    return &translation->references[instruction - translation->body.instructions.items];
}

/* Whether the pattern keeps an operand. The rest of a call only says where it goes on. */
static bool is_kept(const struct instruction *instruction, const struct operand *operand) {
    for (size_t i = 0; i < operand->words.len; i++)
        if (lexeme_is_among(operand->words.items[i].first, "implicit implicit-def"))
            return false;
    return operand->list == LIST_MAIN && !lexeme_is(instruction->opcode, "landingpad");
}

static bool is_metadata(const struct operand *operand) {
    return lexemes_are(operand->type, "metadata");
}

/* Counts a reference to `instruction`, and on the first one, those that it makes. */
static bool reach(struct translation *translation, struct instruction *instruction) {
    if ((*references_of(translation, instruction))++ > 0)
        return true;
    if (++translation->reached > MOST_INSTRUCTIONS)
        return fail(translation, NULL, "the result depends on more than 100 instructions");
    if (!body_parse(&translation->body, instruction))
        return fail(translation, instruction, "this instruction cannot be parsed");
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct operand *operand = &instruction->operands[i];
        struct instruction *used = definition_of(translation, operand);
        if (used && is_kept(instruction, operand) && !is_metadata(operand) &&
            !reach(translation, used))
            return false;
    }
    return true;
}

/* Whether a part of an intrinsic's name is a type, such as `i32`, `v4f32`, `nxv2i64` or `p0i8`. */
static bool is_type_suffix(struct str part) {
    size_t letters = str_skip(part, 0, CHAR_LETTER);
    return letters < part.len && str_is_among(str_upto(part, letters), "i b f v p a bf nxv ppcf");
}

/* LLVM accepts an intrinsic without its types, so a name may lack a suffix that others have. The
 * exceptions never have one: `llvm.x86.avx512.psrl.d.512` does not end with a type. */
static bool may_have_suffix(struct str name) {
    return str_take(&name, "@llvm.") && !str_starts(name, "x86.") &&
           !str_is_among(name, "assume trap debugtrap ubsantrap");
}

static void print_global(struct buf *out, struct str name) {
    struct str stem = name;
    for (size_t start; str_starts(name, "@llvm.") &&
                       (start = str_skip_back(stem, stem.len, CHAR_WORD)) > strlen("@llvm.") &&
                       is_type_suffix(str_from(stem, start));)
        stem.len = start - 1;
    buf_add(out, stem);
    if (stem.len < name.len || may_have_suffix(name))
        buf_add_string(out, ".*");
}

/* As a signed number it means the same at any width. */
static void print_scalar(struct buf *out, const struct scalar *scalar) {
    long long value;
    if (scalar_as_signed(scalar, &value))
        buf_printf(out, "%lld", value);
    else
        buf_add(out, scalar->text);
}

static void print_vector(struct buf *out, struct lexemes elements) {
    const char *separator = "<";
    for (struct lexemes element; lexemes_take_item(&elements, &element); separator = ", ") {
        struct lexemes type;
        struct lexemes value = element_value(element, &type);
        struct scalar scalar;
        buf_add_string(out, separator);
        if (scalar_of(type, value, &scalar))
            print_scalar(out, &scalar);
        else
            buf_add(out, lexemes_count(value) == 1 ? value.first->text : str_of("_"));
    }
    buf_add_char(out, '>');
}

static void print_instruction(struct translation *translation,
                              const struct instruction *instruction);

/* A constant that cannot be written without types becomes `_`. */
static void print_value(struct translation *translation, struct lexemes type,
                        const struct operand *operand) {
    struct buf *out = translation->out;
    struct lexemes value = operand->value;
    const struct lexeme *first = lexemes_peek(value, 0);
    const struct instruction *used = definition_of(translation, operand);
    struct scalar scalar;
    if (used && *references_of(translation, used) == 1) {
        buf_add_char(out, '(');
        print_instruction(translation, used);
        buf_add_char(out, ')');
    } else if (scalar_of(type, value, &scalar)) {
        print_scalar(out, &scalar);
    } else if (first->punctuation == '<' && !starts_with_type(value) && lexemes_count(value) > 2) {
        print_vector(out, lexemes_inside(value));
    } else if (lexemes_count(value) == 1 && first->sigil == '@') {
        print_global(out, first->text);
    } else if (lexemes_count(value) == 1 && first->kind != TOKEN_STRING) {
        buf_add(out, first->text);
    } else {
        /* Where values get their types at their definitions, an operand can be copied as it is. */
        bool is_untyped = translation->body.language->has_types_at_definitions;
        buf_add(out, is_untyped && lexemes_count(value) > 0 ? lexemes_text(value) : str_of("_"));
    }
}

/* Flags and predicates change what an instruction computes. Alignments and attributes do not. */
static void print_flags(struct buf *out, const struct instruction *instruction) {
    const char *known = instruction->info ? instruction->info->words : NULL;
    for (size_t i = 0; i < instruction->words.len; i++) {
        const struct lexeme *word = instruction->words.items[i].first;
        if (lexemes_count(instruction->words.items[i]) == 1 &&
            lexeme_is_among(word, known ? known : "fast nsw nuw exact " FAST_MATH_FLAGS) &&
            !lexeme_is_among(word, "within from unwind to caller catch filter personality"))
            buf_printf(out, " %.*s", STR_ARG(word->text));
    }
}

/* The type that gives an operand its width. IR writes it only once for some opcodes. */
static struct lexemes type_of(const struct instruction *instruction, size_t index) {
    enum shape shape = instruction->info ? instruction->info->shape : SHAPE_LIST;
    if (shape == SHAPE_PHI)
        return instruction->type;
    return instruction->operands[shape == SHAPE_ONE_TYPE ? 0 : index].type;
}

static void print_instruction(struct translation *translation,
                              const struct instruction *instruction) {
    struct buf *out = translation->out;
    enum shape shape = instruction->info ? instruction->info->shape : SHAPE_LIST;
    buf_add(out, instruction->opcode->text);
    print_flags(out, instruction);
    const char *separator = " ";
    const struct lexeme *next = instruction->opcode + 1;
    if (instruction->all.end - next >= 4 && lexeme_is_among(next, "intpred floatpred")) {
        buf_printf(out, " %.*s", STR_ARG(lexemes_text((struct lexemes){next, next + 4})));
        separator = ", ";
    }
    if (shape == SHAPE_TYPED)
        separator = " _, ";
    size_t printed = 0;
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct operand *operand = &instruction->operands[i];
        if (!is_kept(instruction, operand))
            continue;
        buf_add_string(out, separator);
        print_value(translation, type_of(instruction, i),
                    is_metadata(operand) ? &(struct operand){0} : operand);
        separator = shape == SHAPE_CALL && printed == 0 ? "(" : ", ";
        printed++;
    }
    if (shape == SHAPE_CALL && printed > 1)
        buf_add_char(out, ')');
}

/* A value that is used more than once needs a name. */
static void print_step(struct translation *translation, const struct instruction *instruction) {
    if (*references_of(translation, instruction) > 1)
        buf_printf(translation->out, "%.*s = ", STR_ARG(instruction_result(instruction)->text));
    print_instruction(translation, instruction);
}

static void print_query(struct translation *translation, const struct instruction *root) {
    const instruction_vec *instructions = &translation->body.instructions;
    buf_add_string(translation->out, "inst:\"");
    for (size_t i = 0; i < instructions->len; i++) {
        const struct instruction *instruction = &instructions->items[i];
        if (translation->references[i] > 1 && instruction != root) {
            print_step(translation, instruction);
            buf_add_string(translation->out, "; ");
        } else if (translation->references[i] == 0 && !is_return(instruction)) {
            translation->result.left_out++;
        }
    }
    print_step(translation, root);
    buf_add_char(translation->out, '"');
}

struct like_result like_to_query(struct buf *query, struct str text) {
    struct buf cleaned = {0};
    clean(&cleaned, text);
    struct translation translation = {.out = query, .text = buf_str(&cleaned)};
    read_body(&translation);
    translation.references =
        mem_alloc(translation.body.instructions.len, sizeof *translation.references);
    struct instruction *root = choose_root(&translation);
    if (root && reach(&translation, root))
        print_query(&translation, root);
    free(translation.references);
    body_free(&translation.body);
    buf_free(&cleaned);
    return translation.result;
}
