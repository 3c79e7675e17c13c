/* A test is tried on up to three spellings of a name: `x`, `%x`, and MIR's compound such as `ir.x`.
 * Whichever of them matches, the file must contain the literal that the test gives the
 * prefilter. */
#include "llgrep/query/name_test.h"
#include <stdio.h>

static bool starts_with_ir_stem(struct str text) {
    struct str stem = str_upto(text, MIN(str_find_char(text, 0, '.') + 1, text.len));
    return str_equal_caseless(stem, str_of("ir.")) || str_equal_caseless(stem, str_of("ir-block."));
}

static void translate_name(struct glob *glob, const struct compiler *compiler, struct str text) {
    if (compiler->value->kind == VALUE_PLAIN) {
        glob_add_plain(glob, text, NAME_CHARACTER, true);
        return;
    }
    struct buf decoded = {0};
    name_unescape(&decoded, text);
    glob_add_phrase(glob, buf_str(&decoded));
    buf_free(&decoded);
}

static void add_form(literal_vec *forms, const char *before, struct str digits, const char *after) {
    struct literal form;
    form.len =
        (size_t)snprintf(form.bytes, sizeof form.bytes, "%s%.*s%s", before, STR_ARG(digits), after);
    assert(form.len < sizeof form.bytes);
    VEC_PUSH(forms, form);
}

/* A short number is a poor literal, so this offers it together with its neighbours. The local `%7`
 * may also be written `%07`, as the label `7:`, or in MIR as `%ir.7` or `%ir-block.7`. */
static void offer_number(struct compiler *compiler, struct str digits) {
    static const char *const leads[] = {"%", "r.", "k."};
    literal_vec forms = {0};
    for (size_t i = 0; i < COUNT_OF(leads); i++) {
        add_form(&forms, leads[i], digits, "");
        if (!str_is(digits, "0"))
            add_form(&forms, leads[i], str_of("0"), "");
    }
    add_form(&forms, "", digits, ":");
    compiler->literals = literals_copy(compiler->arena, &forms);
    free(forms.items);
}

/* name = [ sigil ] ( "*" | number | text ) */
static bool compile_text(struct name_test *test, struct compiler *compiler, struct str text) {
    if (char_in(text.ptr[0], SIGILS)) {
        test->sigil = text.ptr[0];
        text = str_trim(str_from(text, 1));
    }
    if (text.len == 0)
        return compiler_fail(compiler, compiler->value->text.ptr + 1,
                             "expected a name after the sigil; * stands for any");
    struct glob glob = {.captures = compiler->captures};
    if (compiler->value->kind == VALUE_PLAIN && str_is(text, "*")) {
        /* This takes quoted names too, whatever characters they have. */
        if (!compiler->captures)
            return true;
        glob_add_plain(&glob, text, ANY_CHARACTER, false);
        return compile_glob(compiler, &test->pattern, &glob, PATTERN_WHOLE);
    }

    if (str_all(text, CHAR_DIGIT)) {
        test->numbering = NUMBERED;
        while (text.len > 1 && str_take(&text, "0"))
            continue;
    } else if (str_has_char(text, '"')) {
        test->numbering = NOT_NUMBERED;
    }
    translate_name(&glob, compiler, text);
    bool has_dot = str_has_char(buf_str(&glob.exact), '.');
    bool has_blanks = str_has_char(buf_str(&glob.exact), ' ');
    test->tries_compound = starts_with_ir_stem(text) || (has_dot && (!glob.varies || has_blanks));

    struct str literal = literal_str(&glob.literals.only);
    bool may_be_slot = glob.varies || has_dot;
    if (test->sigil == '%' && test->numbering == NUMBERED && compiler->is_one_name && text.len <= 2)
        offer_number(compiler, text);
    else if (test->sigil == '@' && !str_has_char(literal, '\''))
        /* A global is never part of a compound, so the file has all of the literal. */
        compiler_offer_literal(compiler, literal, true);
    else if (!may_be_slot || !name_may_be_unwritten(literal))
        compiler_offer_literal(compiler, name_written_piece(literal), true);
    return compile_glob(compiler, &test->pattern, &glob, PATTERN_WHOLE);
}

static bool compile_name_regex(struct name_test *test, struct compiler *compiler) {
    test->tries_sigil = compiler->escapable = true;
    if (!compile_regex(compiler, &test->pattern, PATTERN_WHOLE, false))
        return false;
    struct literals *literals = &compiler->literals;
    for (size_t i = 0; i < literals->count; i++) {
        struct str text = literals_at(literals, i);
        /* The file may lack the sigil: a label has none, and a quote can follow one. */
        if (char_in(text.ptr[0], SIGILS))
            text = str_from(text, 1);
        if (text.len == 0 || name_may_be_unwritten(text))
            literals->count = 0;
        else
            literals_shorten(literals, i, name_written_piece(text));
    }
    return true;
}

bool name_test_compile(struct name_test *test, struct compiler *compiler, struct str text) {
    return compiler->value->kind == VALUE_REGEX ? compile_name_regex(test, compiler)
                                                : compile_text(test, compiler, text);
}

/* The compound spelling of a name of MIR, without its sigil and quotes. That is `ir.x` for `%ir.x`,
 * `x.sub0` for `%x.sub0`, and `bb.1.a b` for `%bb.1."a b"`. */
static struct str compound_of(struct str file, const struct name *name, struct str decoded,
                              struct name_scratch *scratch) {
    struct buf *subject = &scratch->subject;
    subject->len = 0;
    struct name tail;
    if (name_tail(file, name, &tail)) {
        buf_add(subject, decoded);
        buf_add_char(subject, '.');
        buf_add(subject, name_decode(file, &tail, &scratch->decoded));
        return buf_str(subject);
    }
    struct str written = str_at(file, name_compound(file, name));
    if (written.ptr[0] != name->sigil)
        return written;
    written = str_from(written, 1);
    if (name->kind != NAME_IR_LOCAL || !str_has_char(written, '.'))
        return written;
    buf_add(subject, str_upto(written, str_find_char(written, 0, '.') + 1));
    buf_add(subject, decoded);
    return buf_str(subject);
}

bool name_test_passes(const struct name_test *test, struct engine *engine, struct str file,
                      const struct name *name, struct name_scratch *scratch) {
    if (test->sigil && test->sigil != name->sigil)
        return false;
    struct str decoded = name_decode(file, name, &scratch->decoded);
    if (test->numbering != (name->form == FORM_NUMBER ? NOT_NUMBERED : NUMBERED) &&
        pattern_matches(&test->pattern, engine, decoded))
        return true;
    if (test->tries_compound && name_kinds[name->kind].in_mir)
        return pattern_matches(&test->pattern, engine, compound_of(file, name, decoded, scratch));
    if (!test->tries_sigil)
        return false;
    scratch->subject.len = 0;
    buf_add_char(&scratch->subject, name->sigil);
    buf_add(&scratch->subject, decoded);
    return pattern_matches(&test->pattern, engine, buf_str(&scratch->subject));
}

void name_test_free(struct name_test *test) {
    pattern_free(&test->pattern);
}

void name_scratch_free(struct name_scratch *scratch) {
    buf_free(&scratch->decoded);
    buf_free(&scratch->subject);
}
