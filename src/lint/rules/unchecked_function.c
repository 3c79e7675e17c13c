#include "llgrep/base/lines.h"
#include "llgrep/lint/rules/all.h"

/* What the directives of one prefix amount to. */
struct tally {
    bool has_checks;
    size_t labels;                       /* how many `-LABEL` directives it has */
    size_t commands;                     /* how many commands enable it */
    const struct function *last_checked; /* the last function that it was seen to check, or NULL */
};

/* One word of a `-LABEL` or `define` directive. Such a word may be the name of a function. */
struct label {
    size_t prefix_index;
    size_t earlier; /* the index of the previous label with the same word, or NO_INDEX */
};

struct search {
    struct linter *linter;
    const struct prefixes *prefixes;
    const directive_vec *directives;
    struct tally *tallies; /* one for each prefix */
    size_t function_count; /* 0 until the functions have been counted */
    bool is_for_llc;       /* update_llc_test_checks.py has written the checks. */
    bool has_used;
    struct map used; /* the globals that the code uses */
    bool has_label_words;
    struct map label_words; /* For each word, this has the index of its last label. */
    VEC(struct label) labels;
};

/* The scripts end a file with `PREFIX: {{.*}}` for each prefix that they had no use for. */
static bool is_stub(struct str text, const struct live_directive *directive) {
    return str_is(str_trim(str_at(text, directive->pattern)), "{{.*}}");
}

static void index_labels(struct search *search) {
    struct str text = search->linter->text;
    search->has_label_words = true;
    for (size_t i = 0; i < search->directives->len; i++) {
        const struct live_directive *directive = &search->directives->items[i];
        struct str pattern = str_at(text, directive->pattern);
        bool is_label =
            directive->kind == DIRECTIVE_LABEL || str_starts(str_trim(pattern), "define ");
        for (size_t start = 0, end; is_label && start < pattern.len; start = end + 1) {
            end = str_skip(pattern, start, CHAR_NAME);
            struct str word = str_slice(pattern, start, end);
            const size_t *last = map_get(&search->label_words, word);
            VEC_PUSH(&search->labels,
                     (struct label){directive->prefix_index, last ? *last : NO_INDEX});
            *map_put(&search->label_words, word) = search->labels.len - 1;
        }
    }
}

static void mark_directive(struct search *search, const struct live_directive *directive,
                           const struct function *function) {
    struct tally *tally = &search->tallies[directive->prefix_index];
    if (tally->last_checked != function && !is_stub(search->linter->text, directive))
        tally->last_checked = function;
}

static void mark_directives_in(struct search *search, const struct function *function) {
    struct range indexes = linter_directives_in(search->linter, function->extent);
    for (size_t i = indexes.start; i < indexes.end; i++)
        mark_directive(search, &search->directives->items[i], function);
}

/* A function's checks can stand elsewhere, such as at the end of the file. */
static void mark_labels_of(struct search *search, const struct function *function) {
    if (!search->has_label_words)
        index_labels(search);
    const size_t *last =
        map_get(&search->label_words, str_at(search->linter->text, function->name->text));
    for (size_t at = last ? *last : NO_INDEX; at < search->labels.len;
         at = search->labels.items[at].earlier)
        search->tallies[search->labels.items[at].prefix_index].last_checked = function;
}

/* Whether no script has written the checks of this command. The script for llc passes over a
 * command that prints no assembly. And a script never drops a function under a command that has a
 * prefix of its own, so if such a command checks only a few functions, someone chose them. */
static bool is_written_by_hand(const struct search *search, const struct checker *checker,
                               size_t labels, bool has_own_prefix) {
    if (search->linter->is_frozen)
        return false;
    if (search->is_for_llc &&
        (checker->input != LANGUAGE_OTHER || str_contains(checker->line, "-debug")))
        return true;
    return has_own_prefix && labels > 0 && 2 * labels < search->function_count;
}

/* The first command that checks function by function and leaves this one out, or NULL. */
static const struct checker *checker_that_misses(const struct search *search,
                                                 const struct function *function) {
    for (size_t i = 0; i < search->prefixes->checkers.len; i++) {
        const struct checker *checker = &search->prefixes->checkers.items[i];
        struct tally sum = {0};
        bool is_checked = false;
        bool has_own_prefix = false;
        for (size_t j = checker->prefixes.start; j < checker->prefixes.end; j++) {
            const struct tally *tally = &search->tallies[search->prefixes->enabled.items[j].index];
            sum.has_checks |= tally->has_checks;
            sum.labels += tally->labels;
            has_own_prefix |= tally->commands == 1;
            is_checked |= tally->last_checked == function;
        }
        if (checker->file == CHECK_FILE_SELF && checker->prefixes.start < checker->prefixes.end &&
            (sum.labels > 0 || !sum.has_checks) && !is_checked &&
            !is_written_by_hand(search, checker, sum.labels, has_own_prefix))
            return checker;
    }
    return NULL;
}

/* A pass may delete a function with such a linkage, and then there is nothing to check. */
static bool may_vanish(struct str text, const struct function *function) {
    struct str header = str_slice(text, function->code.start, function->name->span.start);
    return function->language == LANGUAGE_IR &&
           (str_contains(header, " internal ") || str_contains(header, " private ") ||
            str_contains(header, " linkonce") || str_contains(header, " available_externally "));
}

/* A function that has no checks at all, and that the file uses, is only there to be called. */
static bool is_helper(struct search *search, const struct function *function) {
    struct linter *linter = search->linter;
    struct range own = linter_directives_in(linter, function->extent);
    if (linter->is_frozen || own.start < own.end)
        return false;
    const struct outline *skeleton = document_skeleton(linter->document);
    for (size_t i = search->has_used ? skeleton->names.len : 0; i < skeleton->names.len; i++) {
        struct name name = outline_name(skeleton, i);
        if (name.sigil == '@' && name.role == ROLE_USE)
            map_put(&search->used, str_at(linter->text, name.text));
    }
    search->has_used = true;
    return map_get(&search->used, str_at(linter->text, function->name->text));
}

static void check_function(struct search *search, const struct function *function) {
    struct linter *linter = search->linter;
    struct str name = str_at(linter->text, function->name->text);
    mark_directives_in(search, function);
    if (!checker_that_misses(search, function) || may_vanish(linter->text, function))
        return;
    mark_labels_of(search, function);
    const struct checker *checker = checker_that_misses(search, function);
    if (!checker || is_helper(search, function))
        return;
    struct buf *list = &linter->scratch;
    list->len = 0;
    for (size_t i = checker->prefixes.start; i < checker->prefixes.end; i++)
        buf_printf(
            list, "%s%.*s", list->len > 0 ? "," : "",
            STR_ARG(map_key(&search->prefixes->uses, search->prefixes->enabled.items[i].index)));
    struct finding *finding = linter_report(
        linter, RULE_UNCHECKED_FUNCTION, function->name->span,
        "@%.*s has no check under the command on line %zu, which enables %s", STR_ARG(name),
        linter_line_number(linter, checker->keyword.start), buf_string(list));
    finding->subject = str_of(""); /* Another name would not make it a new finding. */
}

static void check_functions(struct search *search) {
    struct linter *linter = search->linter;
    const function_vec *functions = &document_skeleton(linter->document)->functions;
    enum language_id language =
        document_layout(linter->document)->machine_functions.len > 0 ? LANGUAGE_MIR : LANGUAGE_IR;
    for (size_t i = 0; i < functions->len; i++)
        search->function_count += functions->items[i].language == language ? 1 : 0;
    /* From `UTC_ARGS: --disable` to `--enable`, the scripts leave the checks alone. */
    size_t next_switch = linter_find(linter, SIGN_SCRIPT_OPTIONS, 0);
    bool disabled = false;
    for (size_t i = 0; i < functions->len; i++) {
        const struct function *function = &functions->items[i];
        for (; next_switch < function->code.end;
             next_switch = linter_find(linter, SIGN_SCRIPT_OPTIONS, next_switch + 1)) {
            struct str line =
                str_slice(linter->text, next_switch, line_after(linter->text, next_switch));
            disabled =
                str_contains(line, "--disable") || (disabled && !str_contains(line, "--enable"));
        }
        if (!disabled && function->name && function->language == language)
            check_function(search, function);
    }
}

/* Moves `next` past the directives that stand right under the first line of `function`, with only
 * comments between them. Returns whether they give it a check under every command. */
static bool has_checks_under(struct search *search, const struct function *function, size_t *next) {
    struct str text = search->linter->text;
    for (size_t end = function->code.end; *next < search->directives->len; ++*next) {
        const struct live_directive *directive = &search->directives->items[*next];
        while (end < directive->line.start && text.ptr[end] == ';')
            end = line_after(text, end);
        if (end < directive->line.start || text.ptr[directive->line.start] != ';')
            break;
        mark_directive(search, directive, function);
        end = directive->line.end;
    }
    return !checker_that_misses(search, function);
}

/* This is a shortcut that needs no outline. The scripts put the checks of a function right under
 * its `define`, and in nearly every test they are all there. */
static bool is_plainly_checked(struct search *search) {
    struct linter *linter = search->linter;
    const struct layout *layout = document_layout(linter->document);
    if (linter->document->exhaustive || layout->sections.len > 1 ||
        layout->sections.items[0].lexicon != LEXICON_IR)
        return false;
    bool is_checked = true;
    struct function header = {0};
    for (size_t at, from = 0, next = 0;
         is_checked && (at = linter_find(linter, SIGN_DEFINE, from)) < linter->text.len;) {
        header.code = line_around(linter->text, from, at);
        from = header.code.end;
        if (linter->text.ptr[header.code.start] == ';')
            continue;
        while (next < search->directives->len && search->directives->items[next].line.start < from)
            next++;
        struct str line = str_trim(str_at(linter->text, header.code));
        is_checked = at == header.code.start && str_ends(line, "{") &&
                     !str_contains(str_from(line, 1), "define") &&
                     has_checks_under(search, &header, &next);
        if (is_checked && next > 0)
            from = MAX(from, search->directives->items[next - 1].line.end);
        for (size_t i = 0; i < search->prefixes->uses.entries.len; i++)
            search->tallies[i].last_checked = NULL;
    }
    return is_checked;
}

void lint_unchecked_functions(struct linter *linter) {
    struct str note;
    /* With a filter, the script was asked to check only some. */
    if (!linter_is_generated(linter, &note) || str_contains(note, " for function") ||
        str_contains(note, "--function ") || !document_prefixes(linter->document)->certain)
        return;
    struct search search = {linter, document_prefixes(linter->document),
                            .directives = document_directives(linter->document),
                            .is_for_llc = str_contains(note, "update_llc")};
    search.tallies = mem_alloc(search.prefixes->uses.entries.len, sizeof *search.tallies);
    for (size_t i = 0; i < search.directives->len; i++) {
        const struct live_directive *directive = &search.directives->items[i];
        struct tally *tally = &search.tallies[directive->prefix_index];
        tally->has_checks = tally->has_checks || !is_stub(linter->text, directive);
        tally->labels += directive->kind == DIRECTIVE_LABEL ? 1 : 0;
    }
    for (size_t i = 0; i < search.prefixes->enabled.len; i++)
        search.tallies[search.prefixes->enabled.items[i].index].commands++;
    if (!is_plainly_checked(&search))
        check_functions(&search);
    free(search.tallies);
    free(search.labels.items);
    map_free(&search.label_words);
    map_free(&search.used);
}
