#include "llgrep/query/like.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/body.h"
#include "llgrep/lang/document.h"
#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"

enum {
    MOST_INSTRUCTIONS = 100
};

struct translation {
    struct buf *out;
    struct str text;
    struct body body;
    size_t *references; /* by instruction: how often the root, or what it uses, names it */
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

static const struct function *choose_function(const struct outline *outline, struct str text) {
    const struct function *first = NULL;
    for (size_t i = 0; i < outline->functions.len; i++) {
        const struct function *function = &outline->functions.items[i];
        if (!function->body_start)
            continue;
        if (function->name && str_is(str_at(text, function->name->text), "src"))
            return function;
        first = first ? first : function;
    }
    return first;
}

static bool has_ir_opcode(const struct body *body) {
    for (size_t i = 0; i < body->instructions.len; i++)
        if (body->instructions.items[i].info)
            return true;
    return false;
}

/* Every machine opcode has an upper-case letter, unlike `global` and what else may follow `=`. */
static bool has_machine_opcode(const struct body *body) {
    for (size_t i = 0; i < body->instructions.len; i++)
        if (str_has_upper_case(body->instructions.items[i].opcode->text))
            return true;
    return false;
}

static void read_body(struct translation *translation) {
    struct str text = translation->text;
    struct body *body = &translation->body;
    struct document document = {0};
    document_open(&document, text, str_of(""), NULL, false);
    const struct layout *layout = document_layout(&document);
    const struct section *machine = NULL;
    for (size_t i = layout->sections.len; i-- > 0;)
        if (layout->sections.items[i].lexicon == LEXICON_BODY)
            machine = &layout->sections.items[i];
    const struct function *function = choose_function(document_outline(&document), text);

    body->parser.is_pattern = true; /* Alive leaves out types, and has C1 */
    struct span all = {0, text.len};
    if (machine) {
        body_read_span(body, text, machine->span, LANGUAGE_MIR);
    } else if (function) {
        body_read_function(body, text, function);
    } else {
        body_read_span(body, text, all, LANGUAGE_IR);
        if (!has_ir_opcode(body) && (str_contains(text, " = ") || str_contains(text, "$"))) {
            body_read_span(body, text, all, LANGUAGE_MIR);
            if (!has_machine_opcode(body))
                body_read_span(body, text, all, LANGUAGE_IR);
        }
    }
    document_free(&document);
}

static bool fail(struct translation *translation, const struct instruction *instruction,
                 const char *error) {
    translation->result.error = error;
    if (instruction)
        translation->result.line = line_number_at(
            translation->text, (size_t)(instruction->opcode->text.ptr - translation->text.ptr));
    return false;
}

static struct instruction *definition_of(struct translation *translation, struct lexemes value) {
    const struct definition *definition =
        lexemes_count(value) == 1 ? body_definition(&translation->body, value.first) : NULL;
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
            struct instruction *value = definition_of(translation, instruction->operands[0].value);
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
        struct instruction *used = definition_of(translation, operand->value);
        if (used && is_kept(instruction, operand) && !is_metadata(operand) &&
            !reach(translation, used))
            return false;
    }
    return true;
}

/* Whether a part of an intrinsic's name is a type, such as `i32`, `v4f32`, `nxv2i64` or `p0i8`. */
static bool is_type_suffix(struct str part) {
    size_t letters = str_skip(part, 0, CHAR_LETTER);
    return letters < part.len && str_is_among(str_upto(part, letters), "i f v p a bf nxv ppcf");
}

static void print_global(struct buf *out, struct str name) {
    struct str stem = name;
    for (size_t start; str_starts(name, "@llvm.") &&
                       (start = str_skip_back(stem, stem.len, CHAR_WORD)) > strlen("@llvm.") &&
                       is_type_suffix(str_from(stem, start));)
        stem.len = start - 1;
    buf_add(out, stem);
    if (stem.len < name.len)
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
                        struct lexemes value) {
    struct buf *out = translation->out;
    const struct lexeme *first = lexemes_peek(value, 0);
    const struct instruction *used = definition_of(translation, value);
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
        buf_add(out,
                translation->body.language == &languages[LANGUAGE_MIR] && lexemes_count(value) > 0
                    ? lexemes_text(value)
                    : str_of("_"));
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
                    is_metadata(operand) ? (struct lexemes){0} : operand->value);
        separator = shape == SHAPE_CALL && printed == 0 ? "(" : ", ";
        printed++;
    }
    if (shape == SHAPE_CALL && printed > 1)
        buf_add_char(out, ')');
}

/* A value that is used more than once needs a name. */
static void print_step(struct translation *translation, const struct instruction *instruction) {
    const struct lexeme *name = instruction->results.first;
    if (*references_of(translation, instruction) > 1) {
        while (name->kind != TOKEN_NAME)
            name++;
        buf_printf(translation->out, "%.*s = ", STR_ARG(name->text));
    }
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
