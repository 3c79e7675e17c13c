#include "llgrep/edit/follow/follower.h"

#include "llgrep/lang/ir/type_position.h"

enum verdict {
    VERDICT_NONE,
    VERDICT_ALIKE,
    VERDICT_DIFFERENT,
    VERDICT_REFUSED,
};

const struct symbol *any_namesake(struct follower *follower, size_t scope, struct range locals) {
    const struct symbol *const *all = follower->symbols->all.items;
    const struct symbol *first = all[locals.start];
    if (locals.end - locals.start == 1)
        return first;
    size_t *verdict =
        map_put(&follower->verdicts, follower_key(follower, scope, first->sigil, first->name));
    if (*verdict == VERDICT_NONE) {
        struct str name = final_name(follower->renaming, first);
        *verdict = VERDICT_ALIKE;
        for (size_t i = locals.start; i < locals.end; i++)
            if (!str_equal(final_name(follower->renaming, all[i]), name))
                *verdict = VERDICT_DIFFERENT;
    }
    if (*verdict == VERDICT_DIFFERENT && follower->line.is_live) {
        for (size_t i = locals.start; i < locals.end; i++)
            follower_refuse(follower, all[i],
                            first->sigil == '@'
                                ? "may be about this one, or about another module's"
                                : "may be about this one, or about another function's");
        *verdict = VERDICT_REFUSED;
    }
    return *verdict == VERDICT_ALIKE ? first : NULL;
}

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

static void add_edit(struct follower *follower, const struct mention *mention,
                     const struct symbol *symbol, struct str renamed) {
    if (str_equal(renamed, mention->name))
        return;
    follower->spelled.len = 0;
    name_spell(&follower->spelled, mention->sigil, renamed);
    struct str spelled = buf_str(&follower->spelled);
    bool is_bare = spelled.ptr[0] != '"';
    if (is_bare ? mention->in_regex && str_has_char(spelled, '$')
                : mention->in_regex || (!mention->sigil && !symbol->is_label) ||
                      str_contains(spelled, "[[") || str_contains(spelled, "{{"))
        follower_refuse(follower, symbol, "cannot spell its new name");
    else
        edits_add(follower->edits, mention->span, spelled);
}

/* An edge such as `a.b_crit_edge` is named after both its ends. */
void rename_stem(struct follower *follower, const struct mention *mention,
                 const struct symbol *stem, size_t lead) {
    const struct renaming *renaming = follower->renaming;
    struct buf *renamed = &follower->edited;
    struct str rest = str_from(mention->name, lead + stem->name.len);
    renamed->len = 0;
    buf_add(renamed, str_upto(mention->name, lead));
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
    add_edit(follower, mention, is_renamed(renaming, stem) || !target ? stem : target,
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

const struct symbol *find_local(struct follower *follower, const struct mention *mention,
                                size_t *lead) {
    const struct check_line *line = &follower->line;
    struct str name = mention->name;
    const struct symbol *type = symbols_find(follower->symbols, SPACE_TYPE, name);
    *lead = 0;
    if (type && mention->sigil &&
        (!has_local(follower, FILE_SCOPE, name) ||
         stands_as_type(line->text, (struct span){mention->span.start - 1, mention->span.end})))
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

void refuse_taker(struct follower *follower, const struct mention *mention, char sigil) {
    size_t scope = sigil == '%' ? follower->line.scope : FILE_SCOPE;
    const size_t *taker =
        map_get(&follower->takers, follower_key(follower, scope, sigil, mention->name));
    const struct renaming *renaming = follower->renaming;
    if (!taker || !follower->line.is_live ||
        !is_renamed(renaming, follower->symbols->all.items[*taker]))
        return;
    static const char why[] = "has its new name for something else";
    follower_refuse(follower, follower->symbols->all.items[*taker], why);
    /* A check that may be about any function stands in the way of the locals of all. */
    for (size_t i = 0; sigil == '%' && scope == FILE_SCOPE && i < renaming->changes.len; i++) {
        const struct change *change = renaming->changes.items[i];
        if (change->symbol->sigil == sigil && str_equal(change->new_name, mention->name))
            follower_refuse(follower, change->symbol, why);
    }
}

/* The inliner names a block `f.exit` after the callee, and other passes have their own ways. */
static void follow_local_of_global(struct follower *follower, const struct mention *mention,
                                   const struct symbol *local) {
    const struct symbol *global = find_stem(follower, '@', mention->name, FILE_SCOPE);
    if (global && str_starts(str_from(mention->name, global->name.len), ".exit") &&
        (!local || local->name.len <= global->name.len))
        rename_stem(follower, mention, global, 0);
    else if (!local)
        clues_refuse(follower, mention->name, "has a value that may be named after it");
    else
        rename_stem(follower, mention, local, 0);
}

/* In assembly, `@` also opens a relocation or a type: `f@PLT`, `.type f,@function`. */
static bool may_be_assembly_keyword(const struct check_line *line, const struct mention *mention) {
    char before = line->text.ptr[mention->span.start - 2];
    return line->language == LANGUAGE_OTHER && mention->sigil == '@' &&
           (char_is(before, CHAR_WORD) ||
            str_is_among(mention->name, "function object progbits nobits"));
}

static bool ends_live_pattern(const struct check_line *line, const struct mention *mention) {
    return line->is_live && !mention->is_quoted && !mention->in_regex &&
           mention->span.end == line->text.len;
}

/* In assembly, only a comment names a block, and `%r1` is a register. */
static bool may_be_register(const struct check_line *line, const struct symbol *stem, size_t lead) {
    return line->language == LANGUAGE_OTHER && stem && stem->space == SPACE_VALUE &&
           !stem->is_label && lead == 0;
}

static void follow_name(struct follower *follower, const struct mention *mention) {
    const struct check_line *line = &follower->line;
    bool is_local = mention->sigil == '%';
    bool has_clue = clues_are_in(follower, mention->name);
    bool may_change =
        has_clue || mention->sigil == '!' || (is_local && follower->renaming->has_locals);
    if (may_change && stays_in_string(follower, mention))
        return;
    if (may_be_assembly_keyword(line, mention)) {
        clues_refuse(follower, mention->name, AMBIGUOUS);
        return;
    }
    bool may_be_cut_short = ends_live_pattern(line, mention);
    size_t lead = 0;
    const struct symbol *stem = NULL;
    if (is_local && may_change)
        stem = find_local(follower, mention, &lead);
    else if (!is_local && (may_change || may_be_cut_short))
        stem = find_stem(follower, mention->sigil, mention->name, FILE_SCOPE);

    bool is_exact = stem && lead + stem->name.len == mention->name.len;
    if (!is_exact && !is_renamed(follower->renaming, stem))
        refuse_taker(follower, mention, mention->sigil);
    if (!is_exact && may_be_cut_short)
        refuse_longer_names(follower, mention->sigil, mention->name);

    if (may_be_register(line, stem, lead))
        follower_refuse(follower, is_exact ? stem : NULL, "may mean it, or a register");
    else if (is_local && line->language != LANGUAGE_OTHER && has_clue && !is_exact && lead == 0)
        follow_local_of_global(follower, mention, stem);
    else if (stem)
        rename_stem(follower, mention, stem, lead);
    if (has_clue && !is_local && mention->sigil != '!' && !str_starts(mention->name, "llvm."))
        clues_refuse(follower, str_from(mention->name, stem ? stem->name.len : 0),
                     "has it within a longer name");
}

/* Reads the mention at `start`. `text` ends where the part or the regex does. */
static void read_mention(struct follower *follower, struct str text, size_t start,
                         struct mention *mention) {
    char first = text.ptr[start];
    bool is_comdat = first == '$' && !mention->in_regex && follower->line.language == LANGUAGE_IR;
    mention->sigil = (char)(char_in(first, "%@!") || is_comdat ? first : '\0');
    start += mention->sigil ? 1 : 0;
    bool opens_quote = str_peek(text, start) == '"' && first != '!' && !mention->in_string;
    size_t close = opens_quote ? str_find_char(text, start + 1, '"') : text.len;
    mention->is_quoted = close < text.len && (mention->sigil || str_peek(text, close + 1) == ':');
    struct span span = {start, mention->is_quoted ? close + 1 : str_skip(text, start, CHAR_NAME)};
    if (mention->in_regex && !mention->is_quoted) {
        span.end = str_find_char(str_upto(text, span.end), start, '$');
        if (mention->sigil && span.end > start && char_in(str_peek(text, span.end), "*+?{"))
            span.end--;
    }
    mention->span = span;
    mention->name = str_at(text, span);
    if (mention->is_quoted) {
        follower->decoded.len = 0;
        name_unescape(&follower->decoded, str_slice(text, start + 1, close));
        mention->name = buf_str(&follower->decoded);
    }
}

static void follow_mention(struct follower *follower, const struct mention *mention) {
    if (!mention->is_quoted && str_all(mention->name, CHAR_DIGIT))
        return;
    if (mention->sigil)
        follow_name(follower, mention);
    else if (mention->in_regex)
        follow_regex_word(follower, mention);
    else
        follow_word(follower, mention);
}

void follow_mentions(struct follower *follower, read_function *read, follow_function *follow) {
    const struct check_line *line = &follower->line;
    struct mention mention = {0};
    for (size_t i = 0; i < line->parts.len; i++) {
        const struct part *part = &line->parts.items[i];
        mention.in_regex = part->kind != PART_TEXT;
        struct span span = mention.in_regex ? part->regex : part->span;
        struct str text = str_upto(line->text, span.end);
        for (size_t at = span.start; at < text.len; at = MAX(mention.span.end, at + 1)) {
            read(follower, text, at, &mention);
            if (text.ptr[at] == '"' && !mention.is_quoted && !mention.in_regex)
                mention.in_string = !mention.in_string;
            /* The letters of a class such as `[a-z]` are no words. */
            if (mention.in_regex && text.ptr[at] == '[' && text.ptr[at - 1] != '\\')
                mention.span.end = str_find_char(text, at, ']');
            if (mention.name.len > 0)
                follow(follower, &mention);
        }
    }
}

void follow_names(struct follower *follower) {
    follow_mentions(follower, read_mention, follow_mention);
}
