/* MLIR's tools print a symbol as it is written. They make up the names of values, blocks and
 * aliases afresh, so the `%arg0` of a check need not be the `%arg0` of the input. */
#include "llgrep/edit/follow/follower.h"

static bool runs_upstream_tool(struct str command) {
    command = str_trim(command);
    str_take(&command, "not ");
    return str_starts(command, "mlir-") || str_starts(command, "FileCheck ");
}

/* No printer names the result of plain arithmetic, so `%sum = arith.addi` is from the input. */
static bool shows_kept_name(struct str pattern) {
    struct str rest = str_trim(pattern);
    if (!str_take(&rest, "%") || !char_is(str_peek(rest, 0), CHAR_LETTER))
        return false;
    rest = str_from(rest, str_skip(rest, 0, CHAR_NAME));
    return str_take(&rest, " = arith.") &&
           str_is_among(str_upto(rest, str_skip(rest, 0, CHAR_WORD)),
                        "addi subi muli andi ori xori cmpi addf subf mulf divf cmpf");
}

static enum printing find_printing(struct document *document) {
    const struct lit_script *script = document_script(document);
    bool is_all_upstream = script->commands.len > 0;
    bool has_upstream = false;
    bool has_xdsl = false;
    for (size_t i = 0; i < script->commands.len; i++) {
        struct str command = lit_expanded(script, &script->commands.items[i]);
        is_all_upstream &= runs_upstream_tool(command);
        has_upstream |= str_contains(command, "mlir-opt") || str_contains(command, "MLIR_");
        has_xdsl |= str_contains(command, "xdsl-") || str_contains(command, "XDSL_");
    }
    if (has_xdsl)
        return has_upstream ? PRINTS_EITHER : PRINTS_GIVEN_NAMES;
    const directive_vec *directives = document_directives(document);
    for (size_t i = 0; i < directives->len; i++)
        if (directives->items[i].kind != DIRECTIVE_NOT &&
            shows_kept_name(str_at(document->text, directives->items[i].pattern)))
            return PRINTS_GIVEN_NAMES;
    return is_all_upstream ? PRINTS_OWN_NAMES : PRINTS_EITHER;
}

/* Parts that each have their checks are taken one by one. One block of checks is about them all. */
static bool has_checks_in_one_part(struct symbols *symbols) {
    const directive_vec *directives = document_directives(symbols->document);
    return directives->len > 0 && symbols_part_at(symbols, directives->items[0].line.start) ==
                                      symbols_part_at(symbols, VEC_LAST(directives)->line.start);
}

/* `%x_1` is how a printer tells two values called `%x` apart, and a number has no stem at all. */
static struct str stem_of(struct str name, char sigil) {
    size_t digits = str_skip_back(name, name.len, CHAR_DIGIT);
    if (digits == 0 || (sigil == '^' && str_is(str_upto(name, digits), "bb")))
        return str_upto(name, 0);
    return digits < name.len && name.ptr[digits - 1] == '_' ? str_upto(name, digits - 1) : name;
}

void mlir_follower_prepare(struct follower *follower) {
    follower->printing = find_printing(follower->symbols->document);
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

static void add_edit(struct follower *follower, const struct mention *mention,
                     const struct symbol *symbol) {
    if (!is_renamed(follower->renaming, symbol))
        return;
    follower->spelled.len = 0;
    mlir_spell(&follower->spelled, symbol->sigil, final_name(follower->renaming, symbol),
               mention->is_quoted);
    buf_add(&follower->spelled, str_from(mention->name, symbol->name.len));
    struct str spelled = buf_str(&follower->spelled);
    if (str_contains(spelled, "[[") || str_contains(spelled, "{{") ||
        (mention->in_regex && (!str_all(spelled, CHAR_NAME) || str_has_char(spelled, '$'))) ||
        (!mention->sigil && !mention->is_quoted && !str_all(spelled, CHAR_NAME)))
        follower_refuse(follower, symbol, "cannot spell its new name");
    else
        edits_add(follower->edits, mention->span, spelled);
}

/* Edits the mention as a use of `name`, which it starts with. Says whether anything has that name.
 */
static bool follow_as(struct follower *follower, const struct mention *mention, char sigil,
                      struct str name) {
    size_t scope;
    struct range found = candidates_for(follower, sigil, name, &scope);
    if (found.start < found.end)
        add_edit(follower, mention, any_namesake(follower, scope, found));
    return found.start < found.end;
}

static bool ends_pattern(const struct check_line *line, const struct mention *mention) {
    return line->is_live && !mention->is_quoted && !mention->in_regex &&
           mention->span.end == line->text.len;
}

/* A label may stop short of the name of the function below it, even at the name of another. */
static void refuse_function_below(struct follower *follower, const struct mention *mention) {
    struct symbols *symbols = follower->symbols;
    const struct function *function =
        outline_function_at(document_skeleton(symbols->document), mention->span.start);
    if (!function || !function->name)
        return;
    const struct symbol *symbol = symbols_resolve(symbols, function->name);
    if (symbol->name.len > mention->name.len &&
        str_equal(str_upto(symbol->name, mention->name.len), mention->name)) {
        refuse_candidates(follower, '@', mention->name, "may have only the start of another name");
        refuse_longer_names(follower, '@', mention->name);
    }
}

static void follow_symbol(struct follower *follower, const struct mention *mention) {
    bool may_be_cut_short = ends_pattern(&follower->line, mention);
    if (may_be_cut_short && follower->line.kind == DIRECTIVE_LABEL)
        refuse_function_below(follower, mention);
    if (follow_as(follower, mention, '@', mention->name))
        return;
    refuse_taker(follower, mention, '@');
    clues_refuse(follower, mention->name, "has it within a longer name");
    if (may_be_cut_short)
        refuse_longer_names(follower, '@', mention->name);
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
            follower_refuse(follower, change->symbol,
                            "has a name that the tool numbers, and the numbers would shift");
    }
}

static void follow_kept_name(struct follower *follower, const struct mention *mention) {
    char sigil = mention->sigil;
    struct str stem = char_in(sigil, "%^") ? stem_of(mention->name, sigil) : mention->name;
    if (char_in(sigil, "%^"))
        refuse_shifts(follower, sigil, stem);
    if (stem.len == 0)
        return;
    if (stem.len < mention->name.len &&
        refuse_candidates(follower, sigil, mention->name,
                          "has a name that the tool numbers, and the numbers would shift")) {
        refuse_candidates(follower, sigil, stem, "may have it, with a number after it");
    } else if (!follow_as(follower, mention, sigil, stem) &&
               ends_pattern(&follower->line, mention)) {
        refuse_longer_names(follower, sigil, mention->name);
    }
}

/* A port is a part of its module's type, so every tool keeps its name. */
static bool names_only_ports(struct follower *follower, const struct mention *mention) {
    size_t scope;
    struct range found = candidates_for(follower, '%', mention->name, &scope);
    size_t *ports = map_put(&follower->ports, follower_key(follower, scope, '%', mention->name));
    while (found.start + *ports < found.end &&
           follower->symbols->all.items[found.start + *ports]->is_port)
        ++*ports;
    return found.start < found.end && found.start + *ports == found.end;
}

/* Some tools keep the names of some values. None keeps those of blocks or aliases. */
static void follow_doubtful_name(struct follower *follower, const struct mention *mention) {
    static const char why[] = "has its name, and llgrep cannot tell whether the tool keeps that "
                              "name or makes it up";
    if (mention->sigil != '%')
        return;
    if (names_only_ports(follower, mention)) {
        follow_as(follower, mention, '%', mention->name);
        return;
    }
    struct str name = mention->name;
    refuse_candidates(follower, '%', name, why);
    refuse_candidates(follower, '%', stem_of(name, '%'), why);
    refuse_candidates(follower, '%', str_upto(name, str_find_char(name, 0, '.')), why);
    if (stem_of(name, '%').len == 0)
        refuse_shifts(follower, '%', str_of(""));
    refuse_taker(follower, mention, '%');
    if (ends_pattern(&follower->line, mention))
        refuse_longer_names(follower, '%', name);
}

static bool follows_sym_name(const struct check_line *line, const struct mention *mention) {
    struct str before = str_upto(line->text, mention->span.start);
    before.len = str_skip_back(before, before.len, CHAR_BLANK);
    if (!str_drop(&before, "="))
        return false;
    before.len = str_skip_back(before, before.len, CHAR_BLANK);
    str_drop(&before, "\"");
    return str_ends(before, "sym_name");
}

/* Output that is not MLIR, such as Verilog or C++, has symbols and ports without their sigils. */
static void follow_word_or_string(struct follower *follower, const struct mention *mention) {
    const struct check_line *line = &follower->line;
    struct str word = mention->name;
    bool is_label = line->kind == DIRECTIVE_LABEL;
    bool is_alone = is_label && line->parts.items[0].span.start == mention->span.start &&
                    str_peek(line->text, mention->span.end) != ' ';
    bool is_keyword = map_get(&follower->renaming->keywords, word) != NULL;
    if (mention->is_quoted ||
        (is_label && !is_keyword && !mention->in_string &&
         !str_has_char(str_from(line->text, line->parts.items[0].span.start), '@'))) {
        if (follow_as(follower, mention, '@', word))
            return;
    }
    if (follower->printing != PRINTS_OWN_NAMES && follower->renaming->has_locals &&
        (!is_keyword || mention->in_string) && !str_all(word, CHAR_DIGIT))
        refuse_candidates(follower, '%', word, AMBIGUOUS);
    if (!is_alone && !mention->in_string && (is_keyword || str_has_char(word, '.')) &&
        (follower->printing != PRINTS_EITHER || str_has_char(word, '.')))
        return;
    clues_refuse(follower, word, AMBIGUOUS);
    if (is_label && !is_keyword && ends_pattern(line, mention))
        refuse_longer_names(follower, '@', word);
    if (is_alone && line->is_live)
        *map_put(&follower->endings, word) = line->number;
}

/* Even upstream has an operation that prints `%g = ml_program.global_load @g`. */
static bool may_be_named_after_symbol(const struct follower *follower,
                                      const struct mention *value) {
    struct str after = str_from(follower->line.text, value->span.end);
    return follower->printing == PRINTS_EITHER ||
           (follower->printing == PRINTS_OWN_NAMES && str_starts(after, " = ") &&
            str_has_char(after, '@'));
}

static void follow_mention(struct follower *follower, const struct mention *mention) {
    if (!mention->sigil)
        follow_word_or_string(follower, mention);
    else if (mention->sigil == '@')
        follow_symbol(follower, mention);
    else if (follower->line.is_diagnostic)
        refuse_candidates(follower, mention->sigil, mention->name, "may quote its name");
    else if (follower->printing == PRINTS_GIVEN_NAMES)
        follow_kept_name(follower, mention);
    else if (follower->printing == PRINTS_EITHER)
        follow_doubtful_name(follower, mention);
    if (mention->sigil == '%' && may_be_named_after_symbol(follower, mention))
        clues_refuse(follower, mention->name, "has a value that may be named after it");
}

/* Reads the mention at `start`. `text` ends where the part or the regex does. */
static void read_mention(struct follower *follower, struct str text, size_t start,
                         struct mention *mention) {
    char first = text.ptr[start];
    mention->sigil = (char)(char_in(first, mention->in_regex ? "%@" : "%@^#!") ? first : '\0');
    start += mention->sigil ? 1 : 0;
    mention->span = (struct span){start, start};
    bool opens_quote =
        str_peek(text, start) == '"' && !mention->in_string &&
        (first == '@' || (first == '"' && follows_sym_name(&follower->line, mention)));
    size_t close = opens_quote ? str_find_char(text, start + 1, '"') : text.len;
    mention->is_quoted = close < text.len;
    size_t end = mention->is_quoted ? close + 1 : str_skip(text, start, CHAR_NAME);
    if (!mention->is_quoted && !char_in(first, "%^#!"))
        end = str_find_char(str_upto(text, end), start, '-');
    if (!mention->is_quoted && mention->in_regex)
        end = str_find_char(str_upto(text, end), start, '$');
    mention->span.end = end;
    mention->name = str_at(text, mention->span);
    if (mention->is_quoted) {
        follower->decoded.len = 0;
        name_unescape(&follower->decoded, str_slice(text, start + 1, close));
        mention->name = buf_str(&follower->decoded);
    }
}

void follow_mlir_names(struct follower *follower) {
    follow_mentions(follower, read_mention, follow_mention);
}
