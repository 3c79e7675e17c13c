#include "llgrep/lint/unused_prefix.h"

static bool is_unused(const struct linter *linter, struct str prefix) {
    size_t index;
    return map_find(&document_prefixes(linter->document)->uses, prefix, &index) &&
           linter->uses.items[index] == 0;
}

/* Adds the place of each word in the lines of `command`, counting from its first prefix option. */
static void index_words(struct map *places, const struct linter *linter,
                        const struct lit_command *command) {
    const struct lit_script *script = document_script(linter->document);
    bool started = false;
    map_clear(places);
    for (size_t i = command->segments.start; i < command->segments.end; i++) {
        struct span segment = script->segments.items[i].text;
        struct str text = str_upto(linter->text, segment.end);
        for (size_t start = segment.start, end; start < text.len; start = end + 1) {
            end = str_skip(text, start, CHAR_PREFIX);
            struct str word = str_slice(text, start, end);
            bool is_tool = str_is(word, "FileCheck");
            size_t *place = word.len > 0 && (started || is_tool) ? map_put(places, word) : NULL;
            if (place && *place == 0)
                *place = start;
            started |= is_tool || str_contains(word, "-check-prefix");
        }
    }
}

/* The list of prefixes around `word`. */
static struct span list_around(struct str text, struct span word) {
    while (word.start > 1 && text.ptr[word.start - 1] == ',' &&
           char_is(text.ptr[word.start - 2], CHAR_PREFIX))
        word.start = str_skip_back(text, word.start - 1, CHAR_PREFIX);
    while (str_peek(text, word.end) == ',' && char_is(str_peek(text, word.end + 1), CHAR_PREFIX))
        word.end = str_skip(text, word.end + 1, CHAR_PREFIX);
    return word;
}

/* The unused prefixes go from a list, if others stay. */
static void offer_fix(struct linter *linter, struct finding *finding) {
    struct span list = list_around(linter->text, finding->span);
    struct str rest = str_at(linter->text, list);
    struct buf *kept = &linter->scratch;
    kept->len = 0;
    for (struct str prefix; str_take_field(&rest, ',', &prefix);)
        if (!is_unused(linter, prefix))
            buf_printf(kept, "%s%.*s", kept->len > 0 ? "," : "", STR_ARG(prefix));
    if (kept->len > 0 && char_in(linter->text.ptr[list.start - 1], "= \t") &&
        char_is(str_peek(linter->text, list.end), CHAR_SPACE))
        linter_fix(linter, finding, list, buf_str(kept));
}

struct search {
    struct linter *linter;
    bool has_other_faults; /* the prefix may be meant for a line with a typo or a dead prefix */
    struct map places;
    size_t command;        /* that `places` is about */
    struct span last_list; /* that was reported */
};

static void report(struct search *search, const struct checker *checker, struct str prefix) {
    struct linter *linter = search->linter;
    const struct lit_script *script = document_script(linter->document);
    const struct lit_command *command = &script->commands.items[checker->command];
    if (search->command != checker->command)
        index_words(&search->places, linter, command);
    search->command = checker->command;

    size_t start = map_value(&search->places, prefix);
    size_t tool = map_value(&search->places, str_of("FileCheck"));
    size_t keyword = script->segments.items[command->segments.start].keyword;
    struct span span = {keyword, keyword + strlen("RUN:")};
    if (start || tool)
        span = start ? (struct span){start, start + prefix.len}
                     : (struct span){tool, tool + strlen("FileCheck")};
    if (span_holds(search->last_list, span.start))
        return;
    search->last_list = list_around(linter->text, span);
    struct finding *finding = linter_report(
        linter, RULE_UNUSED_PREFIX, span,
        "no directive has the prefix '%.*s', which this command enables", STR_ARG(prefix));
    if (start && !search->has_other_faults)
        offer_fix(linter, finding);
}

static bool has_other_faults(const struct linter *linter) {
    for (size_t i = 0; i < linter->heads.len; i++)
        if (linter->heads.items[i].is_typo)
            return true;
    return linter->shown.entries.len > 0;
}

void lint_unused_prefixes(struct linter *linter) {
    const struct prefixes *prefixes = document_prefixes(linter->document);
    if (!prefixes->certain || linter_is_input(linter))
        return;
    struct search search = {linter, has_other_faults(linter), .command = SIZE_MAX};
    for (size_t i = 0; i < prefixes->checkers.len; i++) {
        const struct checker *checker = &prefixes->checkers.items[i];
        if (checker->file != CHECK_FILE_SELF || checker->allows_unused)
            continue;
        for (size_t j = checker->prefixes.start; j < checker->prefixes.end; j++)
            if (linter->uses.items[prefixes->enabled.items[j]] == 0)
                report(&search, checker, map_key(&prefixes->uses, prefixes->enabled.items[j]));
    }
    map_free(&search.places);
}
