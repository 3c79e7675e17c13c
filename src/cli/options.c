#include "llgrep/cli/options.h"

#include "llgrep/base/diag.h"
#include "llgrep/base/quote.h"
#include "llgrep/cli/arguments.h"
#include "llgrep/output/elide.h"
#include "llgrep/output/printer.h"

#define UNSET SIZE_MAX

struct parser {
    struct options *options;
    size_t context; /* -C, which -A and -B override wherever they stand */
    struct argument unfit_for_suite;
};

static bool set_number(size_t *number, const struct argument *argument, size_t least) {
    struct str text = str_of(argument->value);
    if (str_take_number(&text, number) && text.len == 0 && *number >= least)
        return true;
    return diag_error("%s takes a whole number, %zu or more; not '%s'", argument->spelling, least,
                      argument->value);
}

static bool set_action(struct options *options, enum action action,
                       const struct argument *argument) {
    if (options->action != ACTION_SEARCH && action < ACTION_COMPLETIONS)
        return diag_error("%s: give only one of --check, --ratchet, --forbid, --suite and --files; "
                          "a suite runs several gates",
                          argument->spelling);
    options->action = action;
    options->subject = argument->value;
    return true;
}

static bool add_glob(string_vec *globs, const char *glob, const char *ending) {
    struct buf whole = {0};
    buf_printf(&whole, "%s%s", glob, str_ends(str_of(glob), "/") ? "" : ending);
    bool added = filter_add_glob(globs, buf_str(&whole));
    buf_free(&whole);
    return added || diag_error("the glob '%s' has too many alternatives", glob);
}

static enum choice choice_named(const char *name) {
    if (strcmp(name, "always") == 0)
        return CHOICE_ALWAYS;
    return strcmp(name, "never") == 0 ? CHOICE_NEVER : CHOICE_AUTO;
}

static bool apply(struct parser *parser, const struct argument *argument) {
    struct options *options = parser->options;
    struct filter *filter = &options->filter;
    const char *value = argument->value;
    /* clang-format off */
    switch (argument->flag->id) {
    case FLAG_QUERY:          VEC_PUSH(&options->queries, value); break;
    case FLAG_IGNORE_CASE:    options->terms.case_rule = CASE_IGNORE; break;
    case FLAG_CASE_SENSITIVE: options->terms.case_rule = CASE_RESPECT; break;
    case FLAG_INCLUDE:        return add_glob(&filter->includes, value, "");
    case FLAG_EXCLUDE:        return add_glob(&filter->excludes, value, "");
    case FLAG_EXCLUDE_DIR:    return add_glob(&filter->excludes, value, "/");
    case FLAG_GLOB:           return *value == '!' ? add_glob(&filter->excludes, value + 1, "")
                                                   : add_glob(&filter->includes, value, "");
    case FLAG_HIDDEN:         filter->hidden = true; break;
    case FLAG_FOLLOW:         filter->follow = true; break;
    case FLAG_FILES_FROM:     VEC_PUSH(&options->lists, value); break;
    case FLAG_FILES:          return set_action(options, ACTION_FILES, argument);
    case FLAG_LANG:           options->language = *value == 'm' ? LANGUAGE_MIR : LANGUAGE_IR; break;
    case FLAG_FORMAT:         return format_named(str_of(value), &options->format);
    case FLAG_JSON:           options->format = FORMAT_JSON; break;
    case FLAG_VIMGREP:        options->format = FORMAT_VIMGREP; break;
    case FLAG_LIST:           options->only_paths = true; break;
    case FLAG_COUNT:          options->only_counts = true; break;
    case FLAG_QUIET:          options->quiet = true; break;
    case FLAG_WITH_FILENAME:  options->filenames = CHOICE_ALWAYS; break;
    case FLAG_NO_FILENAME:    options->filenames = CHOICE_NEVER; break;
    case FLAG_COMPACT:        options->compact = true; break;
    case FLAG_WIDTH:          return set_number(&options->width, argument, LEAST_WIDTH);
    case FLAG_AFTER:          return set_number(&options->rows.after, argument, 0);
    case FLAG_BEFORE:         return set_number(&options->rows.before, argument, 0);
    case FLAG_CONTEXT:        return set_number(&parser->context, argument, 0);
    case FLAG_SHOW_FUNCTION:  options->rows.function_rows = true; break;
    case FLAG_MAX_COUNT:      return set_number(&options->rows.most, argument, 0);
    case FLAG_NULL:           options->nul_after_path = true; break;
    case FLAG_COLOR:          options->colour = choice_named(value); break;
    case FLAG_CHECK:          return set_action(options, ACTION_CHECK, argument);
    case FLAG_RATCHET:        return set_action(options, ACTION_RATCHET, argument);
    case FLAG_FORBID:         return set_action(options, ACTION_FORBID, argument);
    case FLAG_SUITE:          return set_action(options, ACTION_SUITE, argument);
    case FLAG_UPDATE:         options->update = true; break;
    case FLAG_ADDED_IN:       if (options->patch) return diag_error("give --added-in only once");
                              options->patch = value; break;
    case FLAG_THREADS:        return set_number(&options->threads, argument, 0);
    case FLAG_STATS:          options->stats = true; break;
    case FLAG_NO_PREFILTER:   options->terms.no_prefilter = true; break;
    case FLAG_COMPLETIONS:    return set_action(options, ACTION_COMPLETIONS, argument);
    case FLAG_SHORT_HELP:     return set_action(options, ACTION_SHORT_HELP, argument);
    case FLAG_HELP:           return set_action(options, ACTION_HELP, argument);
    case FLAG_VERSION:        return set_action(options, ACTION_VERSION, argument);
    case FLAG_IGNORED:
    case FLAG_REFUSED:        break;
    }
    /* clang-format on */
    return true;
}

static bool take(struct parser *parser, const struct argument *argument, bool in_suite) {
    if (!argument->flag) {
        VEC_PUSH(&parser->options->paths, argument->value);
        return true;
    }
    if (in_suite && argument->flag->traits & TRAIT_NO_LINE)
        return diag_error("%s cannot stand on a line of a suite", argument->spelling);
    if (!(argument->flag->traits & TRAIT_SUITE))
        parser->unfit_for_suite = *argument;
    return apply(parser, argument);
}

/* The options beside --suite say how to run and report. They never change what a golden holds. */
static void inherit(struct options *options, const struct options *outer) {
    options->update = outer->update && options->action != ACTION_FORBID;
    options->threads = options->threads ? options->threads : outer->threads;
    options->colour = options->colour != CHOICE_AUTO ? options->colour : outer->colour;
    options->quiet |= outer->quiet;
    options->stats |= outer->stats;
    options->terms.no_prefilter |= outer->terms.no_prefilter;
    options->annotate |= outer->annotate;
    if (outer->format != FORMAT_LISTING && options->action != ACTION_CHECK)
        options->format = outer->format;
}

static bool finish(const struct parser *parser, const struct options *outer) {
    struct options *options = parser->options;
    if (options->action == ACTION_SUITE && parser->unfit_for_suite.flag)
        return diag_error("%s belongs on a line of the suite, not beside --suite",
                          parser->unfit_for_suite.spelling);
    options->rows.before = options->rows.before == UNSET ? parser->context : options->rows.before;
    options->rows.after = options->rows.after == UNSET ? parser->context : options->rows.after;
    options->annotate = options->format == FORMAT_GITHUB;

    word_vec *paths = &options->paths;
    if (options->queries.len == 0 && paths->len > 0 && options->action != ACTION_FILES) {
        VEC_PUSH(&options->queries, paths->items[0]);
        memmove(paths->items, paths->items + 1, --paths->len * sizeof *paths->items);
    }
    if (outer)
        inherit(options, outer);
    return options_validate(options, outer);
}

bool options_parse(struct options *options, size_t count, char **words,
                   const struct options *outer) {
    *options = (struct options){.rows = {.most = SIZE_MAX, .before = UNSET, .after = UNSET}};
    struct parser parser = {.options = options};
    struct arguments arguments;
    arguments_open(&arguments, count, words);
    bool sound = true;
    for (struct argument argument;
         sound && options->action < ACTION_COMPLETIONS && arguments_next(&arguments, &argument);)
        sound = take(&parser, &argument, outer != NULL);
    sound = sound && !arguments.failed;
    arguments_close(&arguments);
    return sound && (options->action >= ACTION_COMPLETIONS || finish(&parser, outer));
}

static int compare_words(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Sorted, since their order changes nothing. */
static void describe_globs(struct buf *out, const char *option, const string_vec *globs) {
    word_vec sorted = {0};
    for (size_t i = 0; i < globs->len; i++)
        VEC_PUSH(&sorted, globs->items[i]);
    VEC_SORT(&sorted, compare_words);
    for (size_t i = 0; i < sorted.len; i++) {
        buf_add_string(out, option);
        quote_git(out, str_of(sorted.items[i]));
        buf_add_char(out, ' ');
    }
    free(sorted.items);
}

void options_describe_matching(struct buf *out, const struct options *options) {
    static const char *const case_rules[] = {[CASE_BY_FIELD] = "",
                                             [CASE_IGNORE] = "--ignore-case ",
                                             [CASE_RESPECT] = "--case-sensitive "};
    static const char *const languages[] = {
        [LANGUAGE_UNKNOWN] = "", [LANGUAGE_IR] = "--lang=ll ", [LANGUAGE_MIR] = "--lang=mir "};
    size_t start = out->len;
    buf_add_string(out, case_rules[options->terms.case_rule]);
    buf_add_string(out, languages[options->language]);
    buf_add_string(out, options->filter.hidden ? "--hidden " : "");
    buf_add_string(out, options->filter.follow ? "--follow " : "");
    describe_globs(out, "--include=", &options->filter.includes);
    describe_globs(out, "--exclude=", &options->filter.excludes);
    out->len -= out->len > start;
}

void options_free(struct options *options) {
    free(options->queries.items);
    free(options->paths.items);
    free(options->lists.items);
    filter_free(&options->filter);
}
