/* A word such as `%tmp{{[0-9]+}}` or `[[V:%[a-z]+]]` may stand for any name that it matches. So if
 * the old word matches a symbol's old name, the edited word must match its new name. */
#include "llgrep/edit/follow/follower.h"

#include "llgrep/query/glob.h"

/* One word of a check that has a regex. */
struct trial {
    struct follower *follower;
    struct str start;   /* Every name that it matches starts with this. */
    struct buf regexes; /* This has the word as a regex, a newline, and the edited word as one. */
    struct pattern old, new;
    bool is_bare, is_edited;
};

/* FileCheck's regexes are POSIX's, which PCRE2 reads alike as far as names go. */
static void add_regex(struct trial *trial, struct str word) {
    part_vec *parts = &trial->follower->word_parts;
    struct glob glob = {0};
    parts_parse(parts, word, (struct span){0, word.len}, false);
    for (const struct part *part = parts->items; part != VEC_END(parts); part++) {
        if (part->kind == PART_TEXT)
            glob_add_literal(&glob, str_at(word, part->span));
        else if (part->regex.start < part->regex.end)
            buf_printf(&glob.regex, "(?:%.*s)", STR_ARG(str_at(word, part->regex)));
        else
            buf_add_string(&glob.regex, part->kind == PART_NUMERIC ? "[0-9]+" : ".*");
    }
    buf_add(&trial->regexes, buf_str(&glob.regex));
    glob_free(&glob);
}

/* Compiles both regexes, unless that has been done. Returns false if one is not valid. */
static bool compile(struct trial *trial) {
    struct str both = buf_str(&trial->regexes);
    size_t newline = str_find_char(both, 0, '\n');
    unsigned flags = PATTERN_WHOLE | PATTERN_ONCE;
    size_t offset;
    if (!trial->old.code &&
        pattern_compile(&trial->old, str_upto(both, newline), flags, &offset) == 0)
        pattern_compile(&trial->new, str_from(both, newline + 1), flags, &offset);
    return trial->new.code != NULL;
}

static bool matches(const struct trial *trial, const struct pattern *pattern, char sigil,
                    struct str name) {
    struct buf *subject = &trial->follower->spelled;
    subject->len = 0;
    if (!trial->is_bare)
        buf_add_char(subject, sigil);
    if (trial->follower->line.language == LANGUAGE_MLIR)
        mlir_spell(subject, sigil, name, false);
    else
        name_spell(subject, sigil, name);
    trial->follower->engine.error = 0;
    return pattern_matches(pattern, &trial->follower->engine, buf_str(subject));
}

/* Refuses the symbols that would no longer match. If one of them is not being renamed, the edit of
 * the word is at fault, and the symbols whose new names that edit wrote are refused instead. */
static void try_scope(struct trial *trial, size_t scope, char sigil) {
    struct follower *follower = trial->follower;
    const struct renaming *renaming = follower->renaming;
    if (!follower_is_untried(follower, scope, sigil, buf_str(&trial->regexes)))
        return;
    const listing_vec *listings = listings_of(follower, trial->is_edited);
    struct range found = listings_find(listings, scope, sigil, trial->start);
    bool is_edit_wrong = false;
    for (size_t i = found.start; i < found.end && compile(trial); i++) {
        const struct symbol *symbol = listings->items[i].symbol;
        if (matches(trial, &trial->old, sigil, symbol->name) &&
            !matches(trial, &trial->new, sigil, final_name(renaming, symbol))) {
            is_edit_wrong |= !is_renamed(renaming, symbol);
            follower_refuse(follower, symbol,
                            "has a regex that matches its name, and not the new one");
        }
    }
    for (size_t i = 0; is_edit_wrong && i < renaming->changes.len; i++) {
        const struct change *change = renaming->changes.items[i];
        const struct symbol *symbol = change->symbol;
        if (symbol->sigil == sigil &&
            (!symbol_is_local(symbol) || follower->line.scope == FILE_SCOPE ||
             span_holds(follower->symbols->scopes.items[follower->line.scope].extent,
                        change->selected_at)) &&
            str_contains(buf_str(&follower->edited), change->new_name.ptr))
            follower_refuse(follower, symbol,
                            "has a regex that may stand for it or for another name");
    }
}

/* Whether a regex is `.*` or `.+`, with at most a sigil before it. */
static bool takes_any_name(struct str regex) {
    str_take(&regex, "\\");
    str_take(&regex, str_starts(regex, "%") ? "%" : "@");
    return str_is_among(regex, ".* (?:.*) (?:.+) (?:%.*) (?:%.+) (?:@.*) (?:@.+)");
}

static void try_word(struct follower *follower, struct span span, struct range edits) {
    const struct check_line *line = &follower->line;
    struct str word = str_at(line->text, span);
    bool has_local = str_has_char(word, '%') && follower->renaming->has_locals &&
                     (line->language != LANGUAGE_MLIR || follower->printing != PRINTS_OWN_NAMES);
    bool has_global = str_has_char(word, '@') && follower->clues.entries.len > 0;
    /* In assembly, `test{{[0-9]}}:` is the label of a function. */
    bool is_bare = char_is(word.ptr[0], CHAR_NAME) && !str_has_char(word, '@') &&
                   !str_has_char(word, '%') && follower->clues.entries.len > 0 &&
                   (line->kind == DIRECTIVE_LABEL || str_peek(line->text, span.end) == ':');
    if (!has_local && !has_global && !is_bare)
        return;
    size_t sigils = char_in(word.ptr[0], "%@") ? 1 : 0;
    struct trial trial = {follower, str_slice(word, sigils, str_skip(word, sigils, CHAR_NAME)),
                          .is_bare = is_bare, .is_edited = edits.start < edits.end};
    add_regex(&trial, word);
    if (!takes_any_name(buf_str(&trial.regexes))) {
        follower->edited.len = 0;
        edits_apply(&follower->edited, follower->edits, edits, line->text, span);
        buf_add_char(&trial.regexes, '\n');
        add_regex(&trial, buf_str(&follower->edited));
        if (has_global || is_bare)
            try_scope(&trial, NO_INDEX, '@');
        if (has_local)
            try_scope(&trial, NO_INDEX, '%');
        if (has_local && line->language != LANGUAGE_OTHER)
            try_scope(&trial, line->scope, '%');
    }
    pattern_free(&trial.old);
    pattern_free(&trial.new);
    buf_free(&trial.regexes);
}

/* The word that the part at `*index` is in. `*index` moves on to the word's last part that is no
 * text. The word starts no earlier than `floor`. */
static struct span word_around(const struct check_line *line, size_t *index, size_t floor) {
    const struct part *parts = line->parts.items;
    struct span word = parts[*index].span;
    while (word.start > floor && (char_is(line->text.ptr[word.start - 1], CHAR_NAME) ||
                                  char_in(line->text.ptr[word.start - 1], "%@")))
        word.start--;
    for (size_t i = *index + 1; i < line->parts.len && parts[i].span.start == word.end; i++) {
        word.end = parts[i].span.end;
        if (parts[i].kind == PART_TEXT)
            word.end = str_skip(str_upto(line->text, word.end), parts[i].span.start, CHAR_NAME);
        else
            *index = i;
    }
    return word;
}

void follow_regexes(struct follower *follower, size_t first_edit) {
    const struct check_line *line = &follower->line;
    const struct edit *list = follower->edits->list.items;
    size_t count = follower->edits->list.len;
    struct range edits = {first_edit, first_edit};
    struct span word = {0, 0};
    for (size_t i = 0; i < line->parts.len; i++) {
        if (line->parts.items[i].kind == PART_TEXT)
            continue;
        word = word_around(line, &i, MAX(word.end, line->parts.items[0].span.start));
        edits.start = edits.end;
        while (edits.start < count && list[edits.start].old.start < word.start)
            edits.start++;
        edits.end = edits.start;
        while (edits.end < count && list[edits.end].old.end <= word.end)
            edits.end++;
        try_word(follower, word, edits);
    }
}
