#include "llgrep/match/inst/parts.h"

#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"
#include "llgrep/lang/mlir/compare.h"

static bool is_any(const struct lexeme *lexeme) {
    return lexeme_is(lexeme, "_");
}

/* `wanted` is `ptr`, with or without an address space. */
static bool pointer_matches(struct lexemes wanted, struct lexemes actual) {
    struct lexemes wanted_space;
    struct lexemes actual_space;
    struct lexemes pointee;
    return type_is_pointer(wanted, &wanted_space, &pointee) &&
           type_is_pointer(actual, &actual_space, &pointee) &&
           (lexemes_are(wanted_space, "_") || lexemes_equal(wanted_space, actual_space));
}

static bool parts_match(struct lexemes wanted, struct lexemes actual);

/* `_` and `ptr` stand for a whole type, unless the pattern goes on with that type's suffixes. */
static bool any_type_matches(struct lexemes wanted, struct lexemes actual) {
    struct lexemes head = lexemes_take(&wanted, type_base_length(wanted));
    size_t len = MAX(type_base_length(actual), 1);
    for (size_t more = len; more > 0; len += more) {
        struct lexemes rest = actual;
        struct lexemes type = lexemes_take(&rest, len);
        more = type_suffix_length(rest);
        bool suffix_fits = (more > 0) == (type_suffix_length(wanted) > 0);
        if (suffix_fits && (is_any(head.first) || pointer_matches(head, type)) &&
            parts_match(wanted, rest))
            return true;
    }
    return false;
}

static bool parts_match(struct lexemes wanted, struct lexemes actual) {
    for (; lexemes_count(wanted) > 0 && lexemes_count(actual) > 0; wanted.first++, actual.first++) {
        if ((is_any(wanted.first) && !lexeme_closes_bracket(actual.first)) ||
            lexeme_is(wanted.first, "ptr"))
            return any_type_matches(wanted, actual);
        bool any_integer = lexeme_is(wanted.first, "i_") && actual.first->text.ptr[0] == 'i' &&
                           type_bit_width((struct lexemes){actual.first, actual.first + 1}) > 0;
        if (!any_integer && !lexeme_equal(wanted.first, actual.first))
            return false;
    }
    return lexemes_count(wanted) == 0 && lexemes_count(actual) == 0;
}

bool type_matches(struct lexemes wanted, struct lexemes actual) {
    return lexemes_count(wanted) == 0 || lexemes_are(wanted, "_") || parts_match(wanted, actual);
}

/* A word without arguments stands for that word with any. */
static bool word_matches(struct lexemes wanted, struct lexemes actual) {
    return lexeme_equal(wanted.first, actual.first) &&
           type_matches(word_arguments(wanted), word_arguments(actual));
}

/* The word that matches, or the `#N` that has it. It is empty if there is none. */
static struct lexemes find_written(const struct word_source *source, struct lexemes wanted) {
    for (size_t i = 0; i < source->words.len; i++) {
        struct lexemes word = source->words.items[i];
        if (word_matches(wanted, word))
            return word;
        const struct words *group =
            source->groups && word.first->sigil == '#'
                ? attribute_group(source->groups, source->module, word.first->name)
                : NULL;
        if (group && find_written(&(struct word_source){.words = *group}, wanted).first)
            return word;
    }
    return (struct lexemes){0};
}

static struct lexemes find_flag(const struct word_source *source, struct str flag) {
    for (size_t i = 0; i < source->words.len; i++)
        if (str_equal(source->words.items[i].first->text, flag))
            return source->words.items[i];
    return (struct lexemes){0};
}

static struct lexemes find_implying(const struct word_source *source, const struct lexeme *wanted) {
    struct lexemes found = {0};
    if (lexeme_is(wanted, "nusw"))
        return find_flag(source, str_of("inbounds"));
    if (!lexeme_is(wanted, "fast"))
        return lexeme_is_among(wanted, FAST_MATH_FLAGS) ? find_flag(source, str_of("fast")) : found;
    struct str flags = str_of(FAST_MATH_FLAGS);
    for (struct str flag; str_take_field(&flags, ' ', &flag);)
        if (!(found = find_flag(source, flag)).first)
            break;
    return found;
}

struct lexemes word_find(struct lexemes wanted, const struct word_source *actual, bool swapped) {
    struct str word = wanted.first->text;
    if (swapped && !str_equal(swapped_predicate(word), word))
        return find_flag(actual, swapped_predicate(word));
    struct lexemes written = find_written(actual, wanted);
    return written.first ? written : find_implying(actual, wanted.first);
}

bool detail_is_spelled(const struct lexeme *wanted, const struct operand *detail, bool swapped) {
    if (detail->list != LIST_PREDICATE)
        return detail->list == LIST_ATTRIBUTE && lexemes_count(detail->value) == 1 &&
               mlir_spelling_matches(wanted, detail->value.first);
    struct str predicate = detail->words.items[0].first->text;
    return wanted->kind != TOKEN_NAME &&
           str_equal(lexeme_spelling(wanted), swapped ? swapped_predicate(predicate) : predicate);
}

bool detail_is_in(enum operand_list wanted, const struct operand *detail) {
    if (wanted >= LIST_TYPE && detail->list >= LIST_TYPE)
        return wanted == detail->list || wanted == LIST_TYPE || detail->list == LIST_TYPE;
    return wanted == detail->list || (wanted == LIST_PREDICATE && detail->list == LIST_ATTRIBUTE);
}

static bool global_matches(const struct inst_pattern *pattern, struct engine *engine,
                           const struct lexeme *wanted, const struct lexeme *actual) {
    const struct global_test *global = pattern->globals.items;
    while (global->name != wanted)
        global++;
    return actual->sigil == '@' &&
           global->test.numbering != (actual->numbered ? NOT_NUMBERED : NUMBERED) &&
           (pattern_matches(&global->test.pattern, engine, actual->name) ||
            (global->intrinsic.len > 0 && str_equal(global->intrinsic, actual->name)));
}

static bool is_zero(struct lexemes type, struct lexemes value) {
    struct scalar scalar;
    if (lexeme_is(lexemes_peek(value, 0), "splat") && lexemes_count(value) > 2)
        value = element_value(lexemes_inside(lexemes_from(value, 1)), &type);
    return lexemes_are(value, "zeroinitializer") || lexemes_are(value, "null") ||
           (scalar_of(type, value, &scalar) && scalar_matches(str_of("0"), &scalar));
}

static bool elements_match(const struct inst_pattern *pattern, struct engine *engine,
                           struct lexemes wanted, struct lexemes actual) {
    struct lexemes wanted_element;
    struct lexemes actual_element;
    while (lexemes_take_item(&wanted, &wanted_element)) {
        if (!lexemes_take_item(&actual, &actual_element))
            return false;
        struct lexemes wanted_type;
        struct lexemes actual_type;
        struct lexemes wanted_value = element_value(wanted_element, &wanted_type);
        struct lexemes actual_value = element_value(actual_element, &actual_type);
        if (!type_matches(wanted_type, actual_type) ||
            !literal_matches(pattern, engine, wanted_value, actual_type, actual_value))
            return false;
    }
    return lexemes_count(actual) == 0;
}

static bool is_vector(struct lexemes value) {
    return lexemes_count(value) > 2 && value.first->punctuation == '<' && !starts_with_type(value);
}

bool literal_matches(const struct inst_pattern *pattern, struct engine *engine,
                     struct lexemes wanted, struct lexemes type, struct lexemes actual) {
    struct scalar wanted_number;
    struct scalar actual_number;
    struct lexemes address_space;
    struct lexemes pointee;
    if (lexemes_are(wanted, "_"))
        return true;
    if (lexemes_are(wanted, "zeroinitializer"))
        return is_zero(type, actual);
    if (lexemes_are(wanted, "null") &&
        type_is_pointer(type_element(type), &address_space, &pointee))
        return is_zero(type, actual);
    if (scalar_of((struct lexemes){0}, wanted, &wanted_number))
        return scalar_of(type, actual, &actual_number) &&
               scalar_matches(wanted_number.text, &actual_number);
    if (is_vector(wanted))
        return is_vector(actual) &&
               elements_match(pattern, engine, lexemes_inside(wanted), lexemes_inside(actual));

    for (; wanted.first < wanted.end && lexemes_count(actual) > 0; wanted.first++) {
        /* Inside a constant, `_` and `ptr` stand for one type or one value. */
        size_t len = 1;
        if (is_any(wanted.first) || lexeme_is(wanted.first, "ptr"))
            len = MAX(MAX(type_length(actual), lexemes_group_length(actual)), 1);
        struct lexemes part = lexemes_take(&actual, len);
        if (wanted.first->sigil == '@'
                ? !global_matches(pattern, engine, wanted.first, part.first)
                : !type_matches((struct lexemes){wanted.first, wanted.first + 1}, part))
            return false;
    }
    return lexemes_count(wanted) == 0 && lexemes_count(actual) == 0;
}
