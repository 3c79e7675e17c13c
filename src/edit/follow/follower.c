#include "llgrep/edit/follow/follower.h"

/* Whether the symbols of one name in one scope are all to get the same new name. */
enum verdict {
    VERDICT_NONE,
    VERDICT_ALIKE,
    VERDICT_DIFFERENT,
    VERDICT_REFUSED,
};

void follower_refuse(const struct follower *follower, const struct symbol *symbol,
                     const char *why) {
    if (follower->line.is_live)
        renaming_refuse(follower->renaming, symbol, "the check on line %zu %s",
                        follower->line.number, why);
}

struct str follower_key(struct follower *follower, size_t scope, char sigil, struct str name) {
    follower->key.len = 0;
    buf_add(&follower->key, (struct str){(const char *)&scope, sizeof scope});
    buf_add_char(&follower->key, sigil);
    buf_add(&follower->key, name);
    return buf_str(&follower->key);
}

bool follower_is_untried(struct follower *follower, size_t scope, char sigil, struct str what) {
    return (*map_put(&follower->tried, follower_key(follower, scope, sigil, what)))++ == 0;
}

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

void find_takers(struct follower *follower) {
    const struct renaming *renaming = follower->renaming;
    for (size_t i = 0; i < renaming->changes.len; i++) {
        const struct change *change = renaming->changes.items[i];
        const struct symbol *symbol = change->symbol;
        for (size_t scope = symbol->scope; !change->refusal && scope != NO_INDEX;
             scope = follower->symbols->scopes.items[scope].parent)
            *map_put(&follower->takers, follower_key(follower, scope, symbol->sigil,
                                                     change->new_name)) = symbol->index;
    }
}

void refuse_taker(struct follower *follower, const struct identifier *identifier, char sigil) {
    size_t scope = sigil == '%' ? follower->line.scope : FILE_SCOPE;
    const size_t *taker =
        map_get(&follower->takers, follower_key(follower, scope, sigil, identifier->name));
    const struct renaming *renaming = follower->renaming;
    if (!taker || !follower->line.is_live ||
        !is_renamed(renaming, follower->symbols->all.items[*taker]))
        return;
    static const char why[] = "has its new name for something else";
    follower_refuse(follower, follower->symbols->all.items[*taker], why);
    /* A check that may be about any function stands in the way of the locals of all. */
    for (size_t i = 0; sigil == '%' && scope == FILE_SCOPE && i < renaming->changes.len; i++) {
        const struct change *change = renaming->changes.items[i];
        if (change->symbol->sigil == sigil && str_equal(change->new_name, identifier->name))
            follower_refuse(follower, change->symbol, why);
    }
}

bool ends_live_pattern(const struct check_line *line, const struct identifier *identifier) {
    return line->is_live && !identifier->is_quoted && !identifier->in_regex &&
           identifier->span.end == line->text.len;
}

void identifier_set_span(struct follower *follower, struct identifier *identifier,
                         struct span span) {
    identifier->span = span;
    identifier->name = str_at(follower->line.text, span);
    if (identifier->is_quoted) {
        assert(identifier->name.len >= 2);
        follower->decoded.len = 0;
        name_unescape(&follower->decoded, str_slice(identifier->name, 1, identifier->name.len - 1));
        identifier->name = buf_str(&follower->decoded);
    }
}

void follow_identifiers(struct follower *follower, read_function *read, follow_function *follow) {
    const struct check_line *line = &follower->line;
    struct identifier identifier = {0};
    for (size_t i = 0; i < line->parts.len; i++) {
        const struct part *part = &line->parts.items[i];
        identifier.in_regex = part->kind != PART_TEXT;
        struct span span = identifier.in_regex ? part->regex : part->span;
        struct str text = str_upto(line->text, span.end);
        for (size_t at = span.start; at < text.len; at = MAX(identifier.span.end, at + 1)) {
            read(follower, text, at, &identifier);
            if (text.ptr[at] == '"' && !identifier.is_quoted && !identifier.in_regex)
                identifier.in_string = !identifier.in_string;
            /* The letters of a class such as `[a-z]` are no words. */
            if (identifier.in_regex && text.ptr[at] == '[' && text.ptr[at - 1] != '\\')
                identifier.span.end = str_find_char(text, at, ']');
            if (identifier.name.len > 0)
                follow(follower, &identifier);
        }
    }
}

void follower_free(struct follower *follower) {
    free(follower->line.parts.items);
    map_free(&follower->refused);
    map_free(&follower->series);
    map_free(&follower->ports);
    map_free(&follower->takers);
    map_free(&follower->verdicts);
    map_free(&follower->clues);
    free(follower->next_with_clue.items);
    map_free(&follower->endings);
    map_free(&follower->words);
    free(follower->renamed.items);
    free(follower->everything.items);
    map_free(&follower->tried);
    engine_free(&follower->engine);
    free(follower->word_parts.items);
    buf_free(&follower->key);
    buf_free(&follower->decoded);
    buf_free(&follower->edited);
    buf_free(&follower->spelled);
}
