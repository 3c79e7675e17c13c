/* A word such as `%tmp{{[0-9]+}}` or `[[V:%[a-z]+]]` may stand for any name that it matches. So
 * each name that it matches must, renamed, match it too as it is edited. */
#include "llgrep/edit/follow_regexes.h"

#include "llgrep/lang/lit/checked.h"
#include "llgrep/query/glob.h"

struct trial {
    struct regex_follower *follower;
    const struct check_line *line;
    struct pattern old, new;
    bool is_broken; /* for a name that stays */
};

/* FileCheck's regexes are POSIX's, which PCRE2 reads alike as far as names go. */
static bool compile(struct pattern *pattern, struct str word) {
    struct glob glob = {0};
    size_t start = 0;
    for (struct span part = {0, 0}; filecheck_next_opaque(word, &part); start = part.end) {
        struct str regex = str_at(word, filecheck_regex_of(word, part));
        glob_add_literal(&glob, str_slice(word, start, part.start));
        if (regex.len == 0)
            regex = str_of(word.ptr[part.start + 2] == '#' ? "[0-9]+" : ".*");
        buf_printf(&glob.regex, "(?:%.*s)", STR_ARG(regex));
    }
    glob_add_literal(&glob, str_from(word, start));
    size_t offset;
    int error =
        pattern_compile(pattern, buf_str(&glob.regex), PATTERN_WHOLE | PATTERN_ONCE, &offset);
    glob_free(&glob);
    return error == 0;
}

static bool matches(const struct trial *trial, const struct pattern *pattern, char sigil,
                    struct str name) {
    struct buf *subject = &trial->follower->subject;
    subject->len = 0;
    buf_add_char(subject, sigil);
    name_spell(subject, sigil, name);
    trial->follower->engine.error = 0;
    return pattern_matches(pattern, &trial->follower->engine, buf_str(subject));
}

/* The first pass finds the names that would no longer match. If one of those stays, the edit of the
 * word is to blame, and the second pass leaves alone all that the word matches. */
static void try_scope(struct trial *trial, size_t scope, bool is_second_pass, bool is_edited) {
    for (struct symbol *symbol = trial->line->symbols->firsts[scope]; symbol;
         symbol = symbol->sibling) {
        if (symbol->is_number || (!is_edited && !symbol_is_renamed(symbol)))
            continue;
        if (is_second_pass) {
            if (symbol_is_renamed(symbol) &&
                str_find(buf_str(&trial->follower->edited), 0, symbol->new_name.ptr) <
                    trial->follower->edited.len)
                check_line_refuse(trial->line, symbol,
                                  "has a regex that may stand for it or for another name");
        } else if (matches(trial, &trial->old, symbol->sigil, symbol->name) &&
                   !matches(trial, &trial->new, symbol->sigil, symbol_final_name(symbol))) {
            trial->is_broken |= !symbol_is_renamed(symbol);
            check_line_refuse(trial->line, symbol,
                              "has a regex that matches its name, and not the new one");
        }
    }
}

static void try_scopes(struct trial *trial, bool is_second_pass, bool is_edited) {
    const struct check_line *line = trial->line;
    size_t count = document_outline(line->symbols->document)->functions.len;
    try_scope(trial, FILE_SCOPE, is_second_pass, is_edited);
    if (line->language == LANGUAGE_OTHER)
        return;
    for (size_t scope = MAX(line->scope, 1);
         scope <= (line->scope == FILE_SCOPE ? count : line->scope); scope++)
        try_scope(trial, scope, is_second_pass, is_edited);
}

static bool takes_any_name(struct str word) {
    struct span part = {0, 0};
    if (!filecheck_next_opaque(word, &part) || part.start > 1 || part.end < word.len)
        return false;
    struct str regex = str_at(word, filecheck_regex_of(word, part));
    if (part.start == 0 && char_in(str_peek(regex, 0), "%@"))
        regex = str_from(regex, 1);
    return regex.len == 0 ? word.ptr[part.start + 2] != '#' : str_is_among(regex, ".* .+");
}

static void try_word(struct regex_follower *follower, const struct check_line *line,
                     struct span span, struct range edits) {
    struct str word = str_at(line->text, span);
    if ((!str_has_char(word, '%') && !str_has_char(word, '@')) || takes_any_name(word))
        return;
    follower->regex.len = 0;
    buf_printf(&follower->regex, "%zu %.*s", line->scope, STR_ARG(word));
    if ((*map_put(&follower->tried, buf_str(&follower->regex)))++ > 0)
        return;

    follower->edited.len = 0;
    edits_apply(&follower->edited, line->edits, edits, line->text, span);
    struct trial trial = {follower, .line = line};
    if (compile(&trial.old, word) && compile(&trial.new, buf_str(&follower->edited)))
        try_scopes(&trial, false, edits.start < edits.end);
    if (trial.is_broken)
        try_scopes(&trial, true, true);
    pattern_free(&trial.old);
    pattern_free(&trial.new);
}

static bool is_in_word(char c) {
    return char_is(c, CHAR_NAME) || char_in(c, "%@");
}

void follow_regexes(struct regex_follower *follower, const struct check_line *line,
                    size_t first_edit) {
    struct range edits = {first_edit, first_edit};
    struct span word = {line->start, line->start};
    for (struct span part = word; filecheck_next_opaque(line->text, &part); part.end = word.end) {
        size_t floor = word.end;
        for (word = part; word.start > floor && is_in_word(line->text.ptr[word.start - 1]);)
            word.start--;
        for (;; word.end = part.end) {
            word.end = str_skip(line->text, word.end, CHAR_NAME);
            if (!filecheck_next_opaque(line->text, &part) || part.start != word.end)
                break;
        }
        const struct edit *list = line->edits->list.items;
        for (edits.start = edits.end;
             edits.start < line->edits->list.len && list[edits.start].old.start < word.start;)
            edits.start++;
        for (edits.end = edits.start;
             edits.end < line->edits->list.len && list[edits.end].old.end <= word.end;)
            edits.end++;
        try_word(follower, line, word, edits);
    }
}

void regex_follower_free(struct regex_follower *follower) {
    map_free(&follower->tried);
    engine_free(&follower->engine);
    buf_free(&follower->edited);
    buf_free(&follower->regex);
    buf_free(&follower->subject);
}
