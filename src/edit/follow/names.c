/* Follows the names in a check of IR, MIR or assembly. */
#include "llgrep/edit/follow/follower.h"

#include "llgrep/lang/ir/type_position.h"

static bool has_local(struct follower *follower, size_t scope, struct str name) {
    struct range locals = symbols_locals(follower->symbols, scope, name);
    return locals.start < locals.end;
}

/* A pass appends `.off` or `_split`, and LLVM appends digits to tell two values apart. */
static bool may_end_stem(struct str name, size_t end, char sigil) {
    if (sigil != '%')
        return name.ptr[end] == '.';
    size_t digits = str_skip(name, end, CHAR_DIGIT);
    return char_in(name.ptr[end], "._") ||
           (digits > end && (digits == name.len || name.ptr[digits] == '.'));
}

const struct symbol *find_stem(struct follower *follower, char sigil, struct str name,
                               size_t scope) {
    struct symbols *symbols = follower->symbols;
    for (size_t end = name.len; end > 0; end--) {
        struct str stem = str_upto(name, end);
        if (end < name.len && !may_end_stem(name, end, sigil))
            continue;
        if (sigil == '%' && has_local(follower, scope, stem))
            return any_namesake(follower, scope, symbols_locals(symbols, scope, stem));
        const struct symbol *symbol = NULL;
        if (sigil == '!' || sigil == '$')
            symbol = symbols_find(symbols, sigil == '!' ? SPACE_METADATA : SPACE_COMDAT, stem);
        /* A pass that makes a comdat names it after a global. */
        if (!symbol && (sigil == '@' || sigil == '$'))
            symbol = symbols_find(symbols, SPACE_GLOBAL, stem);
        if (symbol)
            return symbol;
    }
    return NULL;
}

static void add_edit(struct follower *follower, const struct identifier *identifier,
                     const struct symbol *symbol, struct str renamed) {
    if (str_equal(renamed, identifier->name))
        return;
    follower->spelled.len = 0;
    name_spell(&follower->spelled, identifier->sigil, renamed);
    struct str spelled = buf_str(&follower->spelled);
    bool is_bare = spelled.ptr[0] != '"';
    if (is_bare ? identifier->in_regex && str_has_char(spelled, '$')
                : identifier->in_regex || (!identifier->sigil && !symbol->is_label) ||
                      str_contains(spelled, "[[") || str_contains(spelled, "{{"))
        follower_refuse(follower, symbol, "cannot spell its new name");
    else
        edits_add(follower->edits, identifier->span, spelled);
}

/* A block such as `a.b_crit_edge` is named after the two blocks that it joins, so both may change.
 */
void rename_stem(struct follower *follower, const struct identifier *identifier,
                 const struct symbol *stem, size_t lead) {
    const struct renaming *renaming = follower->renaming;
    struct buf *renamed = &follower->edited;
    struct str rest = str_from(identifier->name, lead + stem->name.len);
    renamed->len = 0;
    buf_add(renamed, str_upto(identifier->name, lead));
    buf_add(renamed, final_name(renaming, stem));
    size_t edge = str_find(rest, 0, "_crit_edge");
    const struct symbol *target =
        edge > 1 && edge < rest.len
            ? find_stem(follower, '%', str_slice(rest, 1, edge), follower->line.scope)
            : NULL;
    if (target) {
        buf_add_char(renamed, '.');
        buf_add(renamed, final_name(renaming, target));
        rest = str_from(rest, 1 + target->name.len);
    }
    buf_add(renamed, rest);
    add_edit(follower, identifier, is_renamed(renaming, stem) || !target ? stem : target,
             buf_str(renamed));
}

/* The length of `ir.` or `bb.1.`, before the name of a local in MIR. */
static size_t machine_lead(struct str name) {
    struct str rest = name;
    if (str_take(&rest, "ir.") || str_take(&rest, "ir-block."))
        return name.len - rest.len;
    if (!str_take(&rest, "bb.") && !str_take(&rest, "stack."))
        return 0;
    rest = str_from(rest, str_skip(rest, 0, CHAR_DIGIT));
    return str_take(&rest, ".") ? name.len - rest.len : 0;
}

const struct symbol *find_local(struct follower *follower, const struct identifier *identifier,
                                size_t *lead) {
    const struct check_line *line = &follower->line;
    struct str name = identifier->name;
    const struct symbol *type = symbols_find(follower->symbols, SPACE_TYPE, name);
    *lead = 0;
    if (type && identifier->sigil &&
        (!has_local(follower, FILE_SCOPE, name) ||
         stands_as_type(line->text,
                        (struct span){identifier->span.start - 1, identifier->span.end})))
        return type;
    if (line->language != LANGUAGE_IR || !has_local(follower, line->scope, name))
        *lead = machine_lead(name);
    const struct symbol *stem = find_stem(follower, '%', str_from(name, *lead), line->scope);
    /* The inliner brings in the names of other functions. */
    if (!stem && str_contains(name, ".i"))
        stem = find_stem(follower, '%', str_from(name, *lead), FILE_SCOPE);
    if (!stem && str_starts(name, "not.")) {
        *lead = strlen("not.");
        stem = find_stem(follower, '%', str_from(name, *lead), line->scope);
    }
    return stem;
}

/* Follows a local whose name holds that of a renamed global. The inliner names a block `f.exit`
 * after its callee. How other passes make such names is not known. */
static void follow_local_of_global(struct follower *follower, const struct identifier *identifier,
                                   const struct symbol *local) {
    const struct symbol *global = find_stem(follower, '@', identifier->name, FILE_SCOPE);
    if (global && str_starts(str_from(identifier->name, global->name.len), ".exit") &&
        (!local || local->name.len <= global->name.len))
        rename_stem(follower, identifier, global, 0);
    else if (!local)
        clues_refuse(follower, identifier->name, "has a value that may be named after it");
    else
        rename_stem(follower, identifier, local, 0);
}

/* In assembly, `@` also opens a relocation or a type: `f@PLT`, `.type f,@function`. */
static bool may_be_assembly_keyword(const struct check_line *line,
                                    const struct identifier *identifier) {
    char before = line->text.ptr[identifier->span.start - 2];
    return line->language == LANGUAGE_OTHER && identifier->sigil == '@' &&
           (char_is(before, CHAR_WORD) ||
            str_is_among(identifier->name, "function object progbits nobits"));
}

/* In assembly, only a comment names a block, and `%r1` is a register. */
static bool may_be_register(const struct check_line *line, const struct symbol *stem, size_t lead) {
    return line->language == LANGUAGE_OTHER && stem && stem->space == SPACE_VALUE &&
           !stem->is_label && lead == 0;
}

static void follow_name(struct follower *follower, const struct identifier *identifier) {
    const struct check_line *line = &follower->line;
    bool is_local = identifier->sigil == '%';
    bool has_clue = clues_are_in(follower, identifier->name);
    bool may_change =
        has_clue || identifier->sigil == '!' || (is_local && follower->renaming->has_locals);
    if (may_change && stays_in_string(follower, identifier))
        return;
    if (may_be_assembly_keyword(line, identifier)) {
        clues_refuse(follower, identifier->name, AMBIGUOUS);
        return;
    }
    bool may_be_cut_short = ends_live_pattern(line, identifier);
    size_t lead = 0;
    const struct symbol *stem = NULL;
    if (is_local && may_change)
        stem = find_local(follower, identifier, &lead);
    else if (!is_local && (may_change || may_be_cut_short))
        stem = find_stem(follower, identifier->sigil, identifier->name, FILE_SCOPE);

    bool is_exact = stem && lead + stem->name.len == identifier->name.len;
    if (!is_exact && !is_renamed(follower->renaming, stem))
        refuse_taker(follower, identifier, identifier->sigil);
    if (!is_exact && may_be_cut_short)
        refuse_longer_names(follower, identifier->sigil, identifier->name);

    if (may_be_register(line, stem, lead))
        follower_refuse(follower, is_exact ? stem : NULL, "may mean it, or a register");
    else if (is_local && line->language != LANGUAGE_OTHER && has_clue && !is_exact && lead == 0)
        follow_local_of_global(follower, identifier, stem);
    else if (stem)
        rename_stem(follower, identifier, stem, lead);
    if (has_clue && !is_local && identifier->sigil != '!' && !str_starts(identifier->name, "llvm."))
        clues_refuse(follower, str_from(identifier->name, stem ? stem->name.len : 0),
                     "has it within a longer name");
}

static void read_identifier(struct follower *follower, struct str text, size_t start,
                            struct identifier *identifier) {
    char first = text.ptr[start];
    bool is_comdat =
        first == '$' && !identifier->in_regex && follower->line.language == LANGUAGE_IR;
    identifier->sigil = (char)(char_in(first, "%@!") || is_comdat ? first : '\0');
    start += identifier->sigil ? 1 : 0;
    bool opens_quote = str_peek(text, start) == '"' && first != '!' && !identifier->in_string;
    size_t close = opens_quote ? str_find_char(text, start + 1, '"') : text.len;
    identifier->is_quoted =
        close < text.len && (identifier->sigil || str_peek(text, close + 1) == ':');
    struct span span = {start,
                        identifier->is_quoted ? close + 1 : str_skip(text, start, CHAR_NAME)};
    if (identifier->in_regex && !identifier->is_quoted) {
        span.end = str_find_char(str_upto(text, span.end), start, '$');
        if (identifier->sigil && span.end > start && char_in(str_peek(text, span.end), "*+?{"))
            span.end--;
    }
    identifier_set_span(follower, identifier, span);
}

static void follow_identifier(struct follower *follower, const struct identifier *identifier) {
    if (!identifier->is_quoted && str_all(identifier->name, CHAR_DIGIT))
        return;
    if (identifier->sigil)
        follow_name(follower, identifier);
    else if (identifier->in_regex)
        follow_regex_word(follower, identifier);
    else
        follow_word(follower, identifier);
}

void follow_names(struct follower *follower) {
    follow_identifiers(follower, read_identifier, follow_identifier);
}
