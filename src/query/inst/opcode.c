/* Compiles the opcodes of a pattern, and finds the text that an instruction with one must have. */
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/mlir/instruction.h"
#include "llgrep/query/inst/builder.h"
#include "llgrep/query/inst/mistakes.h"
#include "llgrep/query/inst/needs.h"

static bool matches_known_opcode(const struct pattern *pattern, bool only_calls) {
    struct engine engine = {0};
    bool matches = false;
    for (size_t i = 0; i < opcode_count && !matches; i++)
        matches = (!only_calls || opcodes[i].shape == SHAPE_CALL) &&
                  pattern_matches(pattern, &engine, str_of(opcodes[i].name));
    engine_free(&engine);
    return matches;
}

/* Whether a file can have an operation with `part` in its name, and yet lack that text. A bare
 * `return` is `func.return`, but then some `func.` operation stands around it. Only these two
 * dialects need not be written anywhere. */
static bool may_be_unwritten(struct str part) {
    return str_has_part_caseless(str_of("builtin."), part) ||
           str_has_part_caseless(str_of("std."), part);
}

/* Divides `part`, a piece of an operation's full name, into two texts that the file must have: the
 * dialect with its dot, and the rest. They may be written apart, and either may be empty. */
static void split_name(struct str part, struct str *dialect, struct str *rest) {
    size_t dot = str_find_char(part, 0, '.');
    bool has_one_dot = dot < part.len && !str_has_char(str_from(part, dot + 1), '.');
    *dialect = str_upto(part, has_one_dot ? dot + 1 : 0);
    *rest = str_from(part, dialect->len);
    if (may_be_unwritten(*dialect))
        dialect->len = 0;
    if (!has_one_dot && may_be_unwritten(*rest))
        rest->len = 0;
}

/* A test needs only one word, so the dialect goes into an empty test of its own. */
static void need_operation(struct builder *builder, struct test *name, struct str part) {
    struct str dialect;
    struct str rest;
    split_name(part, &dialect, &rest);
    test_need(name, rest, false,
              str_is_among(rest, "constant return func module yield") ? RARITY_COMMON
                                                                      : RARITY_NAME);
    test_need(builder_add(builder, name, TEST_ALL, name->written), dialect, false,
              str_is_among(dialect, "func. arith.") ? RARITY_COMMON_DIALECT : RARITY_DIALECT);
}

static bool add_operation(struct builder *builder, struct test *name, struct str word,
                          struct str literal) {
    /* In the generic form a name needs no dialect: `"op"(_)`. */
    bool is_quoted = word.ptr > builder->compiler->value->text.ptr && word.ptr[-1] == '"';
    if (!mlir_spells_opcode(word) && !is_quoted)
        return compiler_fail(builder->compiler, word.ptr,
                             "an operation of MLIR is named with its dialect, as in func.return; "
                             "for any dialect, write *.%.*s",
                             STR_ARG(word));
    need_operation(builder, name, literal);
    /* A query that release 2.0.0 accepted must still search the same files. That release read
     * `spirv.IAdd` as MIR, and the `a.b` of `_ IN a.b` as a flag. */
    builder->pattern->widens_walk |= !str_has_upper_case(word) && !builder->is_after_in;
    return true;
}

static void add_header(struct builder *builder, struct str word, unsigned *possible) {
    builder->pattern->sees_declarations |= str_is(word, "declare");
    builder->pattern->sees_definitions |= str_is(word, "define");
    *possible |= 1U << LANGUAGE_IR;
}

bool builder_add_opcode(struct builder *builder, struct test *opcode, struct str word,
                        unsigned *possible) {
    struct test *name = builder_add(builder, opcode, TEST_NAME, opcode->written);
    if (str_is(word, "_") || str_is(word, "*")) {
        *possible = STRUCTURED_LANGUAGES;
        opcode->may_be_call = builder->pattern->sees_instructions = true;
        return true;
    }
    struct glob glob = {0};
    glob_add_plain(&glob, word, NAME_CHARACTER, false);
    struct literal literal = glob.literals.only;
    if (!compile_glob(builder->compiler, &name->opcode, &glob, PATTERN_WHOLE))
        return false;
    const struct opcode *info = opcode_or_header_named(word);
    bool is_header = info && info->traits & OPCODE_IS_HEADER;
    builder->pattern->sees_instructions |= !is_header;
    if (builder_is_in(builder, LANGUAGE_MLIR)) {
        *possible |= 1U << LANGUAGE_MLIR;
        return add_operation(builder, name, word, literal_str(&literal));
    }

    bool is_mir = languages[LANGUAGE_MIR].spells_opcode(word);
    bool may_be_mlir = !name->opcode.is_exact && !is_mir;
    if (!may_be_mlir || !may_be_unwritten(literal_str(&literal)))
        test_need(name, literal_str(&literal), false,
                  info && info->traits & OPCODE_COMMON ? RARITY_COMMON : RARITY_NAME);
    opcode->may_be_call |= is_header || matches_known_opcode(&name->opcode, true);
    if (is_header) {
        add_header(builder, word, possible);
        return true;
    }
    bool is_known = matches_known_opcode(&name->opcode, false);
    bool may_be_mir = is_mir || !name->opcode.is_exact || builder->compiler->case_flag;
    *possible |= (is_known ? 1U << LANGUAGE_IR : 0) | (may_be_mir ? 1U << LANGUAGE_MIR : 0) |
                 (may_be_mlir ? 1U << LANGUAGE_MLIR : 0);
    if (is_known || is_mir)
        return true;
    compiler_fail(builder->compiler, word.ptr, "%s", "");
    explain_unknown_opcode(&builder->compiler->problem->message, word);
    return false;
}

bool builder_add_opcode_regex(struct builder *builder, struct test *opcode) {
    struct test *name = builder_add(builder, opcode, TEST_NAME, opcode->written);
    builder->pattern->sees_instructions = true;
    if (!compile_regex(builder->compiler, &name->opcode, PATTERN_WHOLE, true))
        return false;
    struct literals *literals = &name->needs.literals;
    *literals = builder->compiler->literals;
    for (size_t i = 0; i < literals->count; i++) {
        if (str_has_char(literals_at(literals, i), '.'))
            advise_on_walk(builder->compiler);
        struct str dialect;
        struct str rest;
        split_name(literals_at(literals, i), &dialect, &rest);
        struct str written = dialect.len > rest.len ? dialect : rest;
        literals_shorten(literals, i, written);
        if (written.len == 0)
            literals->count = 0;
    }
    builder->compiler->literals.count = 0;
    return true;
}
