/* The scripts that generate checks call the unnamed value %1 `[[TMP1]]`, and a value named %tmp1
 * too. That is harmless as long as the variable only ever stands for %tmp1. */
#include "llgrep/lint/rules/all.h"

#include <stdio.h>

/* A `[[TMPN:...]]` in the checks of one function. */
struct definition {
    struct str opcode; /* the opcode of the instruction that it names; empty for a parameter */
    size_t prefix_index;
    bool is_repeated; /* The same prefix defines the variable again. */
};

struct search {
    struct linter *linter;
    bool is_generated;  /* Only then does the variable's name say which value it is meant for. */
    struct map numbers; /* This has each N, in the order of `definitions`. */
    VEC(struct definition) definitions;
};

/* The opcode in ` = tail call`, which follows a name. */
static struct str opcode_after(struct str rest) {
    rest = str_trim(rest);
    if (!str_take(&rest, "="))
        return str_of("");
    rest = str_trim(rest);
    if (str_take(&rest, "tail ") || str_take(&rest, "musttail ") || str_take(&rest, "notail "))
        rest = str_trim(rest);
    return str_upto(rest, str_skip(rest, 0, CHAR_WORD));
}

/* Whether `part` defines `[[TMPN]]` as a value, as `[[TMP1:%.*]]` and `%[[TMP1:.+]]` do. If so,
 * gives the N. */
static bool defines_tmp(struct str text, const struct part *part, struct str *number) {
    *number = str_at(text, part->name);
    return part->kind == PART_DEFINITION && str_take(number, "TMP") &&
           str_all(*number, CHAR_DIGIT) &&
           (str_starts(str_at(text, part->regex), "%") || text.ptr[part->span.start - 1] == '%');
}

static void add_definitions(struct search *search, const struct live_directive *directive) {
    struct str text = str_upto(search->linter->text, directive->pattern.end);
    part_vec *parts = &search->linter->parts;
    parts_parse(parts, text, directive->pattern, directive->is_literal);
    for (size_t i = 0; i < parts->len; i++) {
        struct str number;
        if (!defines_tmp(text, &parts->items[i], &number))
            continue;
        size_t index = map_intern(&search->numbers, number);
        struct definition definition = {opcode_after(str_from(text, parts->items[i].span.end)),
                                        directive->prefix_index, false};
        if (index == search->definitions.len) {
            VEC_PUSH(&search->definitions, definition);
        } else {
            struct definition *earlier = &search->definitions.items[index];
            earlier->is_repeated |= earlier->prefix_index == definition.prefix_index;
            earlier->prefix_index = definition.prefix_index;
        }
    }
}

/* Unnamed values are numbered without gaps, from 0 or 1. */
static bool may_be_unnamed(const struct search *search, struct str digits) {
    size_t number;
    char previous[24];
    if (!str_take_number(&digits, &number) || number > search->definitions.len)
        return false;
    snprintf(previous, sizeof previous, "%zu", number - 1);
    return number <= 1 || map_get(&search->numbers, str_of(previous));
}

static void check_name(const struct search *search, const struct name *name) {
    struct linter *linter = search->linter;
    struct str digits = str_at(linter->text, name->text);
    size_t index;
    if (name->sigil != '%' || name->role == ROLE_USE || !str_take(&digits, "tmp") ||
        !map_find(&search->numbers, digits, &index))
        return;
    const struct definition *definition = &search->definitions.items[index];
    struct str opcode = opcode_after(str_from(linter->text, name->span.end));
    struct finding *finding = NULL;
    if (definition->is_repeated)
        finding = linter_report(
            linter, RULE_TMP_CLASH, name->span,
            "the checks define [[TMP%.*s]] twice, for %%tmp%.*s and for another value",
            STR_ARG(digits), STR_ARG(digits));
    else if (search->is_generated && !str_equal(opcode, definition->opcode) &&
             may_be_unnamed(search, digits))
        finding = linter_report(
            linter, RULE_TMP_CLASH, name->span,
            "[[TMP%.*s]] is also the generated name of %%tmp%.*s, but in the checks it "
            "stands for another value",
            STR_ARG(digits), STR_ARG(digits));
    if (finding)
        finding->subject = str_of(""); /* Another number would not make it a new finding. */
}

void lint_tmp_clashes(struct linter *linter) {
    struct str note;
    if (linter_find(linter, SIGN_TMP_VALUE, 0) == linter->text.len ||
        linter_find(linter, SIGN_TMP_VARIABLE, 0) == linter->text.len)
        return;
    /* With this option, the scripts give %tmp1 a variable of another name. */
    if (linter_find(linter, SIGN_TMP_OPTION, 0) < linter->text.len)
        return;
    const struct outline *outline = document_outline(linter->document);
    const directive_vec *directives = document_directives(linter->document);
    struct search search = {linter, .is_generated = linter_is_generated(linter, &note)};
    for (size_t i = 0; i < outline->functions.len; i++) {
        const struct function *function = &outline->functions.items[i];
        if (function->language == LANGUAGE_MLIR)
            continue;
        struct range indexes = linter_directives_in(linter, function->extent);
        map_clear(&search.numbers);
        search.definitions.len = 0;
        for (size_t j = indexes.start; j < indexes.end; j++)
            add_definitions(&search, &directives->items[j]);
        size_t end =
            search.definitions.len > 0 ? outline_first_name_from(outline, function->code.end) : 0;
        for (size_t j = outline_first_name_from(outline, function->code.start); j < end; j++) {
            struct name name = outline_name(outline, j);
            check_name(&search, &name);
        }
    }
    map_free(&search.numbers);
    free(search.definitions.items);
}
