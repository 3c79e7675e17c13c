/* Compiles the parts of a pattern that stand for themselves: constants, globals, and the details of
 * an operation of MLIR, which are all that it writes besides its operands. */
#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/mlir/lexemes.h"
#include "llgrep/query/inst/builder.h"
#include "llgrep/query/inst/needs.h"

static bool compile_global(struct builder *builder, struct test *test, const struct lexeme *name) {
    struct value value = {VALUE_PLAIN, builder_typed(builder, name->text),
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
        test_need(test, global->intrinsic.len > 0 ? stem : literal_str(&compiler.literals.only),
                  true, RARITY_NAME);
    return true;
}

bool builder_add_literal(struct builder *builder, struct test *parent, struct lexemes written) {
    struct scalar scalar;
    if (lexemes_count(written) == 1 && is_constant_variable(written.first)) {
        builder_add(builder, parent, TEST_CONSTANT, written)->variable =
            builder_variable(builder, written.first);
        return true;
    }
    if (scalar_of((struct lexemes){0}, written, &scalar)) {
        builder_add(builder, parent, TEST_NUMBER, written)->number = scalar.text;
        return true;
    }
    struct test *test = builder_add(builder, parent, TEST_LITERAL, written);
    if (lexemes_are(written, "undef") || lexemes_are(written, "poison"))
        test_need(test, written.first->text, false, RARITY_UNDEF);
    for (; written.first < written.end; written.first++)
        if (written.first->sigil == '@' && !compile_global(builder, test, written.first))
            return false;
    return true;
}

/* Adds a test for any one detail of the kind `list`. `key` is the attribute's name, and may be
 * empty. */
static struct test *add_some(struct builder *builder, struct test *parent, enum operand_list list,
                             struct words key, struct lexemes written) {
    struct test *some = builder_add(builder, parent, TEST_SOME, written);
    some->list = list;
    if (key.len > 0)
        builder_add(builder, some, TEST_KEY, key.items[0]);
    return some;
}

bool builder_add_literal_detail(struct builder *builder, struct test *parent, struct words key,
                                struct lexemes written) {
    return builder_add_literal(builder, add_some(builder, parent, LIST_ATTRIBUTE, key, written),
                               written);
}

static bool is_literal(struct lexemes written) {
    struct scalar scalar;
    return scalar_of((struct lexemes){0}, written, &scalar) ||
           (lexemes_count(written) == 1 &&
            (is_constant_variable(written.first) || lexemes_peek(written, 0)->sigil == '@'));
}

/* attribute = literal | symbol | aggregate | word [ "<" attributes ">" ]
 * The custom and the generic form punctuate `overflow<nsw, nuw>` differently, so each of its words
 * is tested by itself. */
static bool compile_attribute(struct builder *builder, struct test *parent, struct words key,
                              struct lexemes written) {
    assert(written.first);
    struct lexemes inside = lexemes_count(written) > 2 && written.first[1].punctuation == '<'
                                ? lexemes_inside(lexemes_from(written, 1))
                                : (struct lexemes){0};
    if (is_literal(written))
        return builder_add_literal_detail(builder, parent, key, written);
    if (mlir_starts_with_type(written)) {
        builder_add(builder, add_some(builder, parent, LIST_TYPE, key, written), TEST_TEXT,
                    written);
        return true;
    }
    bool is_splat = lexeme_is(written.first, "dense") && is_literal(inside);
    if (mlir_starts_with_aggregate(written) && !is_splat) {
        builder_add(builder, add_some(builder, parent, LIST_ATTRIBUTE, key, written), TEST_TEXT,
                    written);
        return true;
    }
    if (written.first->sigil == '%' || written.first->punctuation == '(')
        return builder_fail_at(builder, written,
                               "an operand cannot be an alternative to an attribute or a type");
    struct lexemes head = lexemes_take(&written, 1);
    if (lexemes_peek(head, 0)->kind != TOKEN_PUNCTUATION && !lexemes_are(head, "_"))
        builder_add(
            builder,
            add_some(builder, parent, LIST_PREDICATE, is_splat ? (struct words){0} : key, head),
            TEST_SPELLING, head);
    while (lexemes_count(inside) > 0) {
        size_t len =
            lexemes_peek(inside, 0)->kind == TOKEN_PUNCTUATION ? 1 : mlir_term_length(inside);
        struct lexemes inner = lexemes_take(&inside, len);
        if (lexemes_peek(inner, 0)->kind != TOKEN_PUNCTUATION &&
            !compile_attribute(builder, parent, is_splat ? key : (struct words){0}, inner))
            return false;
    }
    return true;
}

/* Returns the first lexeme of a detail that has a wildcard where none can stand, or NULL. */
static const struct lexeme *find_stray_wildcard(const struct builder *builder,
                                                struct lexemes written) {
    for (const struct lexeme *at = written.first; at < written.end; at++) {
        if (at->kind != TOKEN_WORD)
            continue;
        size_t end = (size_t)(at->text.ptr - builder->text.ptr) + at->text.len;
        bool ends_in_star = lexemes_count(written) == 1 && str_peek(builder->text, end) == '*';
        if (ends_in_star || !str_equal(builder_typed(builder, at->text), at->text))
            return at;
    }
    return NULL;
}

static bool compile_detail(struct builder *builder, struct test *parent,
                           const struct inst_part *part) {
    const struct operand *detail = part->operand;
    struct lexemes written = part->written;
    const struct lexeme *stray = find_stray_wildcard(builder, written);
    if (stray)
        return builder_fail(builder, stray->text.ptr,
                            "* stands only in the name of an operation, a @symbol or a !type; "
                            "write a keyword in full, and _ for a part of a type");
    switch (detail->list) {
    case LIST_ATTRIBUTE:
        return compile_attribute(builder, parent, detail->words, written);
    case LIST_PREDICATE:
        if (written.first->text.ptr == detail->value.first->text.ptr)
            written = detail->words.items[0];
        else if (number_length(written) > 0)
            return builder_fail_at(builder, written,
                                   "write alternative predicates as keywords: slt|sle");
        builder_add(builder, add_some(builder, parent, LIST_PREDICATE, (struct words){0}, written),
                    TEST_SPELLING, written);
        return true;
    case LIST_ARGUMENT:
        parent = add_some(builder, parent, LIST_ARGUMENT, detail->words, written);
        builder_add(builder, parent, TEST_PLACE, detail->block);
        builder_add(builder, parent, TEST_VARIABLE, written)->variable =
            builder_variable(builder, written.first);
        return true;
    default:
        builder_add(builder, add_some(builder, parent, detail->list, detail->words, written),
                    TEST_TEXT, written);
        return true;
    }
}

bool builder_add_detail(struct builder *builder, struct test *parent,
                        const struct operand *detail) {
    struct inst_part part = {detail->list >= LIST_TYPE ? PICK_TYPE : PICK_WORD, detail->value,
                             compile_detail, .operand = detail};
    /* In `NOT value = 1`, the mark stands before the name of the attribute. */
    const struct lexeme *before = detail->value.first - 1;
    if (before->punctuation != '=' || !marks_take_not(&builder->marks, before - 1))
        return builder_add_part(builder, parent, part);
    builder->optional_depth++;
    bool compiled =
        builder_add_part(builder, builder_add(builder, parent, TEST_NOT, detail->value), part);
    builder->optional_depth--;
    return compiled;
}
