/* MLIR's tools print a symbol as it is written. They make up the names of values, blocks and
 * aliases afresh, so the `%arg0` of a check need not be the `%arg0` of the input. */
#include "llgrep/edit/follow/follower.h"

#define WOULD_SHIFT "has a name that the tool numbers, and the numbers would shift"

/* If the checks of a test with several parts all stand in one part, they are about all the parts.
 */
static bool has_checks_in_one_part(struct symbols *symbols) {
    const directive_vec *directives = document_directives(symbols->document);
    return directives->len > 0 && symbols_part_at(symbols, directives->items[0].line.start) ==
                                      symbols_part_at(symbols, VEC_LAST(directives)->line.start);
}

/* A printer tells two values called `%x` apart as `%x` and `%x_1`, which both have the stem `x`.
 * The stem of `%0` and of `^bb0` is empty. */
static struct str stem_of(struct str name, char sigil) {
    size_t digits = str_skip_back(name, name.len, CHAR_DIGIT);
    if (digits == 0 || (sigil == '^' && str_is(str_upto(name, digits), "bb")))
        return str_upto(name, 0);
    return digits < name.len && name.ptr[digits - 1] == '_' ? str_upto(name, digits - 1) : name;
}

void mlir_follower_prepare(struct follower *follower) {
    follower->printing = mlir_find_printing(follower->symbols->document);
    follower->shares_checks = has_checks_in_one_part(follower->symbols);
}

/* The scope that has all the symbols that a check at `offset` may be about. */
static size_t module_at(const struct follower *follower, size_t offset) {
    return follower->shares_checks ? FILE_SCOPE : symbols_part_at(follower->symbols, offset);
}

/* A check is about the function that it stands in, unless a label since then has named another. */
void mlir_find_scope(struct follower *follower, size_t start, size_t *last_place) {
    struct check_line *line = &follower->line;
    const scope_vec *scopes = &follower->symbols->scopes;
    size_t place = scopes_at(scopes, start);
    while (!scopes->items[place].is_isolated)
        place = scopes->items[place].parent;
    if (place != *last_place)
        line->scope =
            scopes->items[place].parent == FILE_SCOPE ? module_at(follower, start) : place;
    *last_place = place;

    struct str pattern = str_from(line->text, start);
    size_t at = str_find_char(pattern, 0, '@');
    struct str before = str_upto(pattern, at);
    bool opens_function = (str_contains(before, "func ") || str_contains(before, "module ")) &&
                          !str_has_char(before, '=');
    if (line->kind != DIRECTIVE_LABEL && (at == pattern.len || !opens_function))
        return;
    size_t name = at < pattern.len ? at + 1 : str_skip(pattern, 0, CHAR_BLANK);
    size_t body = symbols_body_near(follower->symbols, start,
                                    str_slice(pattern, name, str_skip(pattern, name, CHAR_NAME)));
    line->scope = body != FILE_SCOPE ? body : module_at(follower, start);
}

/* The symbols that a name in the current line may stand for. */
static struct range candidates_for(struct follower *follower, char sigil, struct str name,
                                   size_t *scope) {
    const struct check_line *line = &follower->line;
    *scope = char_in(sigil, "%^") ? line->scope : module_at(follower, line->text.len - 1);
    struct range found = symbols_within(follower->symbols, *scope, sigil, name);
    if (found.start == found.end && sigil == '@')
        found = symbols_within(follower->symbols, *scope = FILE_SCOPE, sigil, name);
    return found;
}

/* Refuses all that the name may stand for, and says whether there is any. */
static bool refuse_candidates(struct follower *follower, char sigil, struct str name,
                              const char *why) {
    size_t scope;
    struct range found = candidates_for(follower, sigil, name, &scope);
    if (follower->line.is_live &&
        (*map_put(&follower->refused, follower_key(follower, scope, sigil, name)))++ == 0)
        for (size_t i = found.start; i < found.end; i++)
            follower_refuse(follower, follower->symbols->all.items[i], why);
    return found.start < found.end;
}

static void add_edit(struct follower *follower, const struct identifier *identifier,
                     const struct symbol *symbol) {
    if (!is_renamed(follower->renaming, symbol))
        return;
    follower->spelled.len = 0;
    mlir_spell(&follower->spelled, symbol->sigil, final_name(follower->renaming, symbol),
               identifier->is_quoted);
    buf_add(&follower->spelled, str_from(identifier->name, symbol->name.len));
    struct str spelled = buf_str(&follower->spelled);
    if (str_contains(spelled, "[[") || str_contains(spelled, "{{") ||
        (identifier->in_regex && (!str_all(spelled, CHAR_NAME) || str_has_char(spelled, '$'))) ||
        (!identifier->sigil && !identifier->is_quoted && !str_all(spelled, CHAR_NAME)))
        follower_refuse(follower, symbol, "cannot spell its new name");
    else
        edits_add(follower->edits, identifier->span, spelled);
}

/* Edits the identifier as a use of `name`, which it starts with. Returns false if no symbol has
 * that name. */
static bool follow_as(struct follower *follower, const struct identifier *identifier, char sigil,
                      struct str name) {
    size_t scope;
    struct range found = candidates_for(follower, sigil, name, &scope);
    if (found.start < found.end)
        add_edit(follower, identifier, any_namesake(follower, scope, found));
    return found.start < found.end;
}

/* A label such as `@f` may be meant for `@f_2` right below it, even if the file also has an `@f`.
 */
static void refuse_function_below(struct follower *follower, const struct identifier *identifier) {
    struct symbols *symbols = follower->symbols;
    const struct function *function =
        outline_function_at(document_skeleton(symbols->document), identifier->span.start);
    if (!function || !function->name)
        return;
    const struct symbol *symbol = symbols_resolve(symbols, function->name);
    if (symbol->name.len > identifier->name.len && str_starts_str(symbol->name, identifier->name)) {
        refuse_candidates(follower, '@', identifier->name,
                          "may have only the start of another name");
        refuse_longer_names(follower, '@', identifier->name);
    }
}

static void follow_symbol(struct follower *follower, const struct identifier *identifier) {
    bool may_be_cut_short = ends_live_pattern(&follower->line, identifier);
    if (may_be_cut_short && follower->line.kind == DIRECTIVE_LABEL)
        refuse_function_below(follower, identifier);
    if (follow_as(follower, identifier, '@', identifier->name))
        return;
    refuse_taker(follower, identifier, '@');
    clues_refuse(follower, identifier->name, "has it within a longer name");
    if (may_be_cut_short)
        refuse_longer_names(follower, '@', identifier->name);
}

/* A printer numbers the values that share a stem, and those that have none. A rename that takes a
 * value into such a series or out of it shifts the others. */
static void refuse_shifts(struct follower *follower, char sigil, struct str stem) {
    const struct renaming *renaming = follower->renaming;
    size_t scope = follower->line.scope;
    if (!follower->line.is_live ||
        (*map_put(&follower->series, follower_key(follower, scope, sigil, stem)))++ > 0)
        return;
    /* The parameters of a function stand before its body. */
    struct span extent = follower->symbols->scopes.items[scope].extent;
    const struct function *function =
        outline_function_at(document_skeleton(follower->symbols->document), extent.start);
    if (function)
        extent.start = MIN(extent.start, function->code.start);
    for (size_t i = changes_before(renaming, extent.start);
         i < renaming->changes.len && renaming->changes.items[i]->selected_at < extent.end; i++) {
        const struct change *change = renaming->changes.items[i];
        struct str old = stem_of(change->symbol->name, sigil);
        struct str new = stem_of(change->new_name, sigil);
        bool is_plain =
            stem.len > 0 && old.len == change->symbol->name.len && new.len == change->new_name.len;
        if (change->symbol->sigil == sigil && !str_equal(old, new) &&
            (str_equal(new, stem) || (str_equal(old, stem) && !is_plain)))
            follower_refuse(follower, change->symbol, WOULD_SHIFT);
    }
}

static void follow_kept_name(struct follower *follower, const struct identifier *identifier) {
    char sigil = identifier->sigil;
    struct str stem = char_in(sigil, "%^") ? stem_of(identifier->name, sigil) : identifier->name;
    if (char_in(sigil, "%^"))
        refuse_shifts(follower, sigil, stem);
    if (stem.len == 0)
        return;
    if (stem.len < identifier->name.len &&
        refuse_candidates(follower, sigil, identifier->name, WOULD_SHIFT)) {
        refuse_candidates(follower, sigil, stem, "may have it, with a number after it");
    } else if (!follow_as(follower, identifier, sigil, stem) &&
               ends_live_pattern(&follower->line, identifier)) {
        refuse_longer_names(follower, sigil, identifier->name);
    }
}

/* A port is a part of its module's type, so every tool keeps its name. */
static bool names_only_ports(struct follower *follower, const struct identifier *identifier) {
    size_t scope;
    struct range found = candidates_for(follower, '%', identifier->name, &scope);
    size_t *ports = map_put(&follower->ports, follower_key(follower, scope, '%', identifier->name));
    while (found.start + *ports < found.end &&
           follower->symbols->all.items[found.start + *ports]->is_port)
        ++*ports;
    return found.start < found.end && found.start + *ports == found.end;
}

/* Follows a name where it is not known what the tools print. Some keep the names of some values,
 * but none keeps those of blocks or aliases. */
static void follow_doubtful_name(struct follower *follower, const struct identifier *identifier) {
    static const char why[] = "has its name, and llgrep cannot tell whether the tool keeps that "
                              "name or makes it up";
    if (identifier->sigil != '%')
        return;
    if (names_only_ports(follower, identifier)) {
        follow_as(follower, identifier, '%', identifier->name);
        return;
    }
    struct str name = identifier->name;
    refuse_candidates(follower, '%', name, why);
    refuse_candidates(follower, '%', stem_of(name, '%'), why);
    refuse_candidates(follower, '%', str_upto(name, str_find_char(name, 0, '.')), why);
    if (stem_of(name, '%').len == 0)
        refuse_shifts(follower, '%', str_of(""));
    refuse_taker(follower, identifier, '%');
    if (ends_live_pattern(&follower->line, identifier))
        refuse_longer_names(follower, '%', name);
}

/* Whether `before` ends in `sym_name =`, so that a string after it names a symbol. */
static bool follows_sym_name(struct str before) {
    before.len = str_skip_back(before, before.len, CHAR_BLANK);
    if (!str_drop(&before, "="))
        return false;
    before.len = str_skip_back(before, before.len, CHAR_BLANK);
    str_drop(&before, "\"");
    return str_ends(before, "sym_name");
}

/* Output that is not MLIR, such as Verilog or C++, has symbols and ports without their sigils. */
static void follow_word_or_string(struct follower *follower, const struct identifier *identifier) {
    const struct check_line *line = &follower->line;
    struct str word = identifier->name;
    bool is_label = line->kind == DIRECTIVE_LABEL;
    bool is_alone = is_label && line->parts.items[0].span.start == identifier->span.start &&
                    str_peek(line->text, identifier->span.end) != ' ';
    bool is_keyword = map_get(&follower->renaming->keywords, word) != NULL;
    if (identifier->is_quoted ||
        (is_label && !is_keyword && !identifier->in_string &&
         !str_has_char(str_from(line->text, line->parts.items[0].span.start), '@'))) {
        if (follow_as(follower, identifier, '@', word))
            return;
    }
    if (follower->printing != PRINTS_OWN_NAMES && follower->renaming->has_locals &&
        (!is_keyword || identifier->in_string) && !str_all(word, CHAR_DIGIT))
        refuse_candidates(follower, '%', word, AMBIGUOUS);
    if (!is_alone && !identifier->in_string && (is_keyword || str_has_char(word, '.')) &&
        (follower->printing != PRINTS_EITHER || str_has_char(word, '.')))
        return;
    clues_refuse(follower, word, AMBIGUOUS);
    if (is_label && !is_keyword && ends_live_pattern(line, identifier))
        refuse_longer_names(follower, '@', word);
    if (is_alone && line->is_live)
        *map_put(&follower->endings, word) = line->number;
}

/* A tool may name a value after a symbol. Even mlir-opt prints `%g = ml_program.global_load @g`. */
static bool may_be_named_after_symbol(const struct follower *follower,
                                      const struct identifier *value) {
    struct str after = str_from(follower->line.text, value->span.end);
    return follower->printing == PRINTS_EITHER ||
           (follower->printing == PRINTS_OWN_NAMES && str_starts(after, " = ") &&
            str_has_char(after, '@'));
}

static void follow_identifier(struct follower *follower, const struct identifier *identifier) {
    if (!identifier->sigil)
        follow_word_or_string(follower, identifier);
    else if (identifier->sigil == '@')
        follow_symbol(follower, identifier);
    else if (follower->line.is_diagnostic)
        refuse_candidates(follower, identifier->sigil, identifier->name, "may quote its name");
    else if (follower->printing == PRINTS_GIVEN_NAMES)
        follow_kept_name(follower, identifier);
    else if (follower->printing == PRINTS_EITHER)
        follow_doubtful_name(follower, identifier);
    if (identifier->sigil == '%' && may_be_named_after_symbol(follower, identifier))
        clues_refuse(follower, identifier->name, "has a value that may be named after it");
}

static void read_identifier(struct follower *follower, struct str text, size_t start,
                            struct identifier *identifier) {
    char first = text.ptr[start];
    identifier->sigil =
        (char)(char_in(first, identifier->in_regex ? "%@" : "%@^#!") ? first : '\0');
    start += identifier->sigil ? 1 : 0;
    bool opens_quote = str_peek(text, start) == '"' && !identifier->in_string &&
                       (first == '@' || (first == '"' && follows_sym_name(str_upto(text, start))));
    size_t close = opens_quote ? str_find_char(text, start + 1, '"') : text.len;
    identifier->is_quoted = close < text.len;
    size_t end = identifier->is_quoted ? close + 1 : str_skip(text, start, CHAR_NAME);
    if (!identifier->is_quoted && !char_in(first, "%^#!"))
        end = str_find_char(str_upto(text, end), start, '-');
    if (!identifier->is_quoted && identifier->in_regex)
        end = str_find_char(str_upto(text, end), start, '$');
    identifier_set_span(follower, identifier, (struct span){start, end});
}

void follow_mlir_names(struct follower *follower) {
    follow_identifiers(follower, read_identifier, follow_identifier);
}
