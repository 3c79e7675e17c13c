#include "llgrep/query/like/print.h"

#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"
#include "llgrep/lang/width.h"

#define MLIR_FLAGS "nsw nuw exact disjoint inbounds volatile fast " FAST_MATH_FLAGS

struct printer {
    struct buf *out;
    struct example *example;
    const struct example_part *part;
    enum constants constants;
    size_t references[MOST_MEMBERS]; /* How often the part uses each member. */
    bool is_printed[MOST_MEMBERS];
    size_t last_constant; /* The highest N of a `CN` that is in use. */
    struct buf condition;
    size_t clause_count;
};

static void print_instruction(struct printer *printer, const struct instruction *instruction);

/* The index of the member of the part that defines an operand, or NO_INDEX. */
static size_t definition_in_part(const struct printer *printer, const struct operand *operand) {
    size_t member = example_definition(printer->example, operand);
    return member != NO_INDEX && printer->part->has[member] ? member : NO_INDEX;
}

/* Whether an operand is `%x#1` or the like. A pattern can name only an operation's first result. */
static bool is_later_result(const struct printer *printer, const struct lexeme *value) {
    struct body *body = &printer->example->body;
    size_t position = 0;
    if (body->language->has_regions)
        mlir_producer_of(&body->mlir, value, &position);
    return position > 0;
}

/* Counts the references to each member, and finds the constants that an Alive proof has named. */
static void survey(struct printer *printer, const struct instruction *instruction) {
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct operand *operand = &instruction->operands[i];
        size_t used =
            example_keeps(instruction, operand) ? definition_in_part(printer, operand) : NO_INDEX;
        if (used != NO_INDEX && !is_later_result(printer, operand->value.first))
            printer->references[used]++;
        const struct lexeme *first = lexemes_peek(operand->value, 0);
        size_t number;
        if (is_constant_variable(first) &&
            str_take_number(&(struct str){first->text.ptr + 1, first->text.len - 1}, &number))
            printer->last_constant = MAX(printer->last_constant, number);
    }
}

/* A check's `[[X]]` is given a name such as `X$5`. This returns the `X`. */
static struct str stem_of(const struct lexeme *name) {
    return str_upto(name->name, str_find_char(name->name, 0, '$'));
}

static bool has_namesake(const struct example *example, const struct lexeme *name) {
    for (size_t i = 0; i < example->member_count; i++)
        for (const struct lexeme *at = example->members[i]->all.first;
             at < example->members[i]->all.end; at++)
            if (at->sigil == '%' && str_equal(stem_of(at), stem_of(name)) &&
                !str_equal(at->name, name->name))
                return true;
    return false;
}

static bool has_check_syntax(const struct printer *printer, struct str text) {
    return printer->example->is_from_checks &&
           (text.len == 0 || str_contains(text, "[[") || str_contains(text, "{{"));
}

static void print_local(struct printer *printer, const struct lexeme *name) {
    if (!has_check_syntax(printer, name->text))
        buf_add(printer->out, name->text);
    else if (name->is_unknown || str_contains(name->text, "{{"))
        buf_add_char(printer->out, '_');
    else if (stem_of(name).len == 0 || has_namesake(printer->example, name))
        buf_printf(printer->out, "%%%.*s", STR_ARG(name->name));
    else
        buf_printf(printer->out, "%%%.*s", STR_ARG(stem_of(name)));
}

/* Whether a part of an intrinsic's name is a type, such as `i32`, `v4f32`, `nxv2i64` or `p0i8`. */
static bool is_type_suffix(struct str part) {
    size_t letters = str_skip(part, 0, CHAR_LETTER);
    return letters < part.len && str_is_among(str_upto(part, letters), "i b f v p a bf nxv ppcf");
}

/* LLVM accepts an intrinsic's name without its types, so other files may have a suffix that the
 * example lacks. Some intrinsics never have one, such as `llvm.trap` and those of x86. */
static bool may_have_suffix(struct str name) {
    return str_take(&name, "@llvm.") && !str_starts(name, "x86.") &&
           !str_is_among(name, "assume trap debugtrap ubsantrap");
}

static void print_global(struct printer *printer, const struct lexeme *global) {
    struct buf *out = printer->out;
    if (has_check_syntax(printer, global->text)) {
        buf_printf(out, "@%.*s*", STR_ARG(stem_of(global)));
        return;
    }
    struct str name = global->text;
    if (printer->example->is_from_checks)
        str_drop(&name, "."); /* A regex follows it. */
    struct str stem = name;
    for (size_t start; str_starts(name, "@llvm.") &&
                       (start = str_skip_back(stem, stem.len, CHAR_WORD)) > strlen("@llvm.") &&
                       is_type_suffix(str_from(stem, start));)
        stem.len = start - 1;
    buf_add(out, stem);
    if (stem.len < name.len || may_have_suffix(name))
        buf_add_string(out, ".*");
}

/* Prints an integer as signed, because -1 means the same at any width and 255 does not. */
static void print_scalar(struct buf *out, const struct scalar *scalar) {
    long long value;
    if (scalar_as_signed(scalar, &value))
        buf_printf(out, "%lld", value);
    else
        buf_add(out, scalar->text);
}

/* The ways in which a constant may depend on its width. */
enum width_role {
    IS_WIDTH_LESS_ONE = 1 << 0,
    IS_SIGN_BIT = 1 << 1,
    IS_LARGEST_SIGNED = 1 << 2,
};

/* Returns a set of `enum width_role`. It is empty for `i1` and `i2`, where nearly every number
 * would have a role. */
static unsigned roles_of(const struct scalar *scalar) {
    size_t width = type_bit_width(scalar->type);
    struct arena arena = {0};
    struct wide value;
    unsigned roles = 0;
    if (width > 2 && width < MOST_WIDTH && scalar_as_wide(scalar, &arena, &value)) {
        value = wide_unsigned(&arena, value, width);
        roles |= wide_at_most(value, width) == width - 1 ? IS_WIDTH_LESS_ONE : 0;
        roles |= wide_count_ones(value) == 1 && wide_bit_length(value) == width ? IS_SIGN_BIT : 0;
        roles |= wide_count_ones(value) == width - 1 && wide_bit_length(value) == width - 1
                     ? IS_LARGEST_SIGNED
                     : 0;
    }
    arena_free(&arena);
    return roles;
}

static void add_clause(struct printer *printer, const struct scalar *scalar, unsigned roles) {
    struct buf *out = &printer->condition;
    size_t n = printer->last_constant;
    buf_printf(out, "%sC%zu == ", printer->clause_count++ > 0 ? ") && (" : "", n);
    print_scalar(out, scalar);
    if (roles & IS_WIDTH_LESS_ONE)
        buf_printf(out, " || C%zu == width(C%zu) - 1", n, n);
    if (roles & IS_SIGN_BIT)
        buf_printf(out, " || C%zu == 1 << (width(C%zu) - 1)", n, n);
    if (roles & IS_LARGEST_SIGNED)
        buf_printf(out, " || C%zu == (1 << (width(C%zu) - 1)) - 1", n, n);
}

static void print_number(struct printer *printer, const struct instruction *instruction,
                         const struct scalar *scalar) {
    /* These have indexes, whose width means nothing. */
    bool has_indexes = lexeme_is_among(
        instruction->opcode, "alloca getelementptr extractelement insertelement shufflevector");
    bool is_free = printer->constants == CONSTANTS_FREE &&
                   !str_is_among(scalar->text, "true false") && type_bit_width(scalar->type) != 1;
    /* A condition has no way to write `u0x80`. */
    bool is_decimal = !char_is(scalar->text.ptr[0], CHAR_LETTER);
    unsigned roles = has_indexes || !is_decimal ? 0 : roles_of(scalar);
    if (!is_free && roles == 0) {
        print_scalar(printer->out, scalar);
        return;
    }
    buf_printf(printer->out, "C%zu", ++printer->last_constant);
    if (!is_free)
        add_clause(printer, scalar, roles);
}

static void print_vector(struct printer *printer, struct lexemes elements) {
    struct buf *out = printer->out;
    const char *separator = "<";
    for (struct lexemes element; lexemes_take_item(&elements, &element); separator = ", ") {
        struct lexemes type;
        struct lexemes value = element_value(element, &type);
        struct scalar scalar;
        buf_add_string(out, separator);
        if (scalar_of(type, value, &scalar))
            print_scalar(out, &scalar);
        else if (lexemes_count(value) == 1 && !has_check_syntax(printer, value.first->text))
            buf_add(out, value.first->text);
        else
            buf_add_char(out, '_');
    }
    buf_add_char(out, '>');
}

static void print_result(struct printer *printer, size_t member, const struct lexeme *name) {
    const struct instruction *instruction = printer->example->members[member];
    bool is_later = is_later_result(printer, name);
    if (is_later && (printer->references[member] > 0 || printer->is_printed[member])) {
        buf_printf(printer->out, "(%.*s)", STR_ARG(instruction_name(instruction)));
    } else if (printer->references[member] > 1) {
        print_local(printer, printer->example->body.language->has_regions
                                 ? instruction_result(instruction)
                                 : name);
    } else {
        printer->is_printed[member] = true;
        buf_add_char(printer->out, '(');
        print_instruction(printer, instruction);
        buf_add_char(printer->out, ')');
    }
}

/* The type that gives an operand its width. IR writes it only once for some opcodes. */
static struct lexemes type_of(const struct instruction *instruction, size_t index) {
    enum shape shape = instruction->info ? instruction->info->shape : SHAPE_LIST;
    if (shape == SHAPE_PHI)
        return instruction->type;
    return instruction->operands[shape == SHAPE_ONE_TYPE ? 0 : index].type;
}

/* A constant that cannot be written without types becomes `_`. */
static void print_operand(struct printer *printer, const struct instruction *instruction,
                          size_t index) {
    const struct operand *operand = &instruction->operands[index];
    struct lexemes value =
        lexemes_are(operand->type, "metadata") ? (struct lexemes){0} : operand->value;
    const struct lexeme *first = lexemes_peek(value, 0);
    size_t count = lexemes_count(value);
    size_t member = definition_in_part(printer, operand);
    /* MIR writes no type in an operand, so there even one of several lexemes can be copied. */
    bool can_be_copied =
        count == 1 ? first->kind != TOKEN_STRING
                   : count > 0 && printer->example->body.language == &languages[LANGUAGE_MIR];
    struct scalar scalar;
    if (member != NO_INDEX)
        print_result(printer, member, first);
    else if (scalar_of(type_of(instruction, index), value, &scalar))
        print_number(printer, instruction, &scalar);
    else if (first->punctuation == '<' && !starts_with_type(value) && count > 2)
        print_vector(printer, lexemes_inside(value));
    else if (count == 1 && first->sigil == '@')
        print_global(printer, first);
    else if (count == 1 && first->sigil == '%')
        print_local(printer, first);
    else if (can_be_copied && !has_check_syntax(printer, lexemes_text(value)))
        buf_add(printer->out, lexemes_text(value));
    else
        buf_add_char(printer->out, '_');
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

/* Whether `word` follows the operation's name and says what it does, as `GT` does in
 * `stablehlo.compare GT, %a, %b`. A word that opens a list, such as `ins(`, is only syntax. */
static bool is_leading_keyword(const struct instruction *operation, const struct lexeme *word) {
    if (word <= operation->opcode || word >= operation->all.end)
        return false;
    for (const struct lexeme *at = operation->opcode + 1; at <= word; at++)
        if ((at->kind != TOKEN_WORD && at->kind != TOKEN_STRING) || at->is_unknown)
            return false;
    struct str spelling = lexeme_spelling(word);
    char next = lexemes_peek((struct lexemes){word, operation->all.end}, 1)->punctuation;
    if (!char_is(spelling.ptr[0], CHAR_LETTER) || !str_all(spelling, CHAR_NAME))
        return false;
    /* Other strings are more often labels, as in `hw.instance "first" @m`. */
    if (word->kind == TOKEN_STRING)
        return next == ',' || (str_has_char(spelling, '.') && next != '=');
    return !char_in(next, "=([<{") &&
           !lexeme_is_among(word, "NOT IN WHERE pick oneuse as true false") &&
           !is_constant_variable(word);
}

/* Keeps only an operation's predicate, flags, leading keywords and callee, and the value of a
 * constant. llgrep cannot know what the other attributes of a dialect mean. */
static void print_attributes(struct printer *printer, const struct instruction *instruction) {
    for (size_t i = 0; i < instruction->detail_count; i++) {
        const struct operand *detail = &instruction->details[i];
        struct str key =
            detail->words.len > 0 ? lexeme_spelling(detail->words.items[0].first) : str_of("");
        const struct lexeme *first = lexemes_peek(detail->value, 0);
        struct scalar scalar;
        if (detail->list == LIST_PREDICATE)
            buf_printf(printer->out, " %.*s", STR_ARG(key));
        if (detail->list != LIST_ATTRIBUTE)
            continue;
        if (lexeme_is_among(first, MLIR_FLAGS)) {
            buf_printf(printer->out, " %.*s", STR_ARG(lexeme_spelling(first)));
        } else if (str_is(key, "callee") && first->sigil == '@') {
            buf_add_char(printer->out, ' ');
            print_global(printer, first);
        } else if ((str_is(key, "value") || (key.len == 0 && instruction->operand_count == 0)) &&
                   first->punctuation != '<' && scalar_of(detail->type, detail->value, &scalar)) {
            buf_add_char(printer->out, ' ');
            print_number(printer, instruction, &scalar);
        } else if (is_leading_keyword(instruction, first)) {
            buf_printf(printer->out, " %.*s", STR_ARG(first->text));
        }
    }
}

static void print_instruction(struct printer *printer, const struct instruction *instruction) {
    struct buf *out = printer->out;
    enum shape shape = instruction->info ? instruction->info->shape : SHAPE_LIST;
    buf_add(out, instruction->opcode->is_unknown ? str_of("_") : instruction_name(instruction));
    print_flags(out, instruction);
    print_attributes(printer, instruction);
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
        if (!example_keeps(instruction, operand))
            continue;
        buf_add_string(out, separator);
        print_operand(printer, instruction, i);
        separator = shape == SHAPE_CALL && printed == 0 ? "(" : ", ";
        printed++;
    }
    if (shape == SHAPE_CALL && printed > 1)
        buf_add_char(out, ')');
}

/* A value that is used more than once needs a name. */
static void print_step(struct printer *printer, size_t member) {
    const struct instruction *instruction = printer->example->members[member];
    if (printer->references[member] > 1) {
        print_local(printer, instruction_result(instruction));
        buf_add_string(printer->out, " = ");
    }
    print_instruction(printer, instruction);
}

void part_print(struct buf *query, struct example *example, const struct example_part *part,
                enum constants constants) {
    struct printer printer = {query, example, part, .constants = constants};
    printer.references[part->root] = 1;
    for (size_t i = 0; i < example->member_count; i++)
        if (part->has[i])
            survey(&printer, example->members[i]);
    buf_add_string(query, "inst:\"");
    for (size_t i = 0; i < example->member_count; i++) {
        if (printer.references[i] > 1 && i != part->root) {
            print_step(&printer, i);
            buf_add_string(query, "; ");
        }
    }
    print_step(&printer, part->root);
    if (printer.clause_count > 0)
        buf_printf(query, printer.clause_count > 1 ? " WHERE (%s)" : " WHERE %s",
                   buf_string(&printer.condition));
    buf_add_char(query, '"');
    buf_free(&printer.condition);
}
