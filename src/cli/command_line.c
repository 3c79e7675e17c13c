#include "llgrep/cli/command_line.h"

#include "llgrep/cli/hints.h"
#include "llgrep/cli/suite_file.h"
#include "llgrep/cli/validate.h"
#include "llgrep/lint/rules.h"
#include "llgrep/os/diag.h"
#include "llgrep/os/locate.h"
#include "llgrep/output/elide.h"
#include "llgrep/output/printer.h"

#define UNSET SIZE_MAX

struct parser {
    struct options *options;
    size_t context;     /* This is -C. Both -A and -B override it, even if they come first. */
    argument_vec given; /* These are the flags, without the operands. */
};

static bool set_number(size_t *number, const struct argument *argument, size_t least) {
    struct str text = str_of(argument->value);
    if (str_take_number(&text, number) && text.len == 0 && *number >= least)
        return true;
    return diag_error("%s takes a whole number, %zu or more; not '%s'", argument->spelling, least,
                      argument->value);
}

static bool refuse_second_action(enum action first, enum action second,
                                 const struct argument *argument) {
    unsigned both = ACTION_BIT(first) | ACTION_BIT(second);
    bool stores_findings = both & ACTION_BIT(ACTION_LINT) &&
                           (action_info(first)->stores || action_info(second)->stores);
    return diag_error(
        "%s: give only one of --check, --ratchet, --forbid, --lint, --suite and --files; %s",
        argument->spelling,
        stores_findings ? "to record findings, write the query 'lint:*' in place of --lint"
                        : "a suite runs several gates");
}

static bool set_action(struct action_options *action, enum action kind,
                       const struct argument *argument) {
    if (action->kind != ACTION_SEARCH && !action_info(kind)->is_informational)
        return refuse_second_action(action->kind, kind, argument);
    action->kind = kind;
    action->subject = argument->value;
    return true;
}

/* Rules may follow a bare --lint, because a user of the pre-commit hook can only add arguments. Two
 * lists are refused, since it is not plain whether the second adds to the first or replaces it. */
static bool set_lint(struct options *options, const struct argument *argument) {
    struct action_options *action = &options->action;
    if (action->kind == ACTION_LINT && *action->subject != '\0')
        return diag_error("give the rules in one list, as in --lint=typo,bare-regex");
    if (action->kind == ACTION_LINT)
        action->kind = ACTION_SEARCH;
    options->query.terms.rules = FIRST_RULES;
    return set_action(action, ACTION_LINT, argument) &&
           (*argument->value == '\0' ||
            rules_choose(str_of(argument->value), &options->query.terms.rules));
}

static bool add_define(define_vec *defines, const struct argument *argument) {
    return defines_add(defines, str_of(argument->value)) ||
           diag_error("%s takes NAME=TEXT, as in '%%check=FileCheck %%s'; not '%s'",
                      argument->spelling, argument->value);
}

static bool set_edit(struct options *options, enum edit_kind kind,
                     const struct argument *argument) {
    struct edit_options *edit = &options->action.edit;
    if (edit->kind != EDIT_NONE)
        return diag_error("%s: give only one of --replace, --rename, --delete and --fix",
                          argument->spelling);
    edit->kind = kind;
    edit->template = kind == EDIT_REPLACE || kind == EDIT_RENAME ? argument->value : NULL;
    options->query.terms.keeps_groups =
        kind == EDIT_RENAME ? str_has_char(str_of(argument->value), '$') : kind != EDIT_FIX;
    return true;
}

static bool add_glob(string_vec *globs, const char *glob, const char *ending) {
    struct buf whole = {0};
    buf_printf(&whole, "%s%s", glob, str_ends(str_of(glob), "/") ? "" : ending);
    bool added = filter_add_glob(globs, buf_str(&whole));
    buf_free(&whole);
    if (!added)
        return diag_error("the glob '%s' has too many alternatives", glob);
    return true;
}

/* The command of --pre is split as a line of a suite is. That parser puts the word `llgrep` first,
 * which is skipped here. */
static bool set_command(string_vec *command, const char *text) {
    suite_vec lines = {0};
    size_t error_line;
    const char *fault = suite_parse(&lines, str_of(text), &error_line);
    if (!fault && lines.len != 1)
        fault = "it takes one command, on one line";
    if (!fault) {
        const string_vec *words = &lines.items[0].words;
        suite_hint_at_backslash(&lines.items[0]);
        for (size_t i = 1; i < words->len; i++)
            VEC_PUSH(command, str_copy(str_of(words->items[i])));
        VEC_PUSH(command, NULL);
    }
    suite_free(&lines);
    return !fault || diag_error("--pre: %s", fault);
}

static bool set_format(struct output_options *output, const char *name) {
    output->has_format = true;
    return format_named(str_of(name), &output->format);
}

static enum choice choice_named(const char *name) {
    if (strcmp(name, "always") == 0)
        return CHOICE_ALWAYS;
    return strcmp(name, "never") == 0 ? CHOICE_NEVER : CHOICE_AUTO;
}

static bool apply(struct parser *parser, const struct argument *argument) {
    struct query_options *query = &parser->options->query;
    struct input_options *inputs = &parser->options->inputs;
    struct output_options *output = &parser->options->output;
    struct action_options *action = &parser->options->action;
    struct filter *filter = &inputs->filter;
    const char *value = argument->value;
    /* clang-format off */
    switch (argument->flag->id) {
    case FLAG_QUERY:            VEC_PUSH(&query->texts, value); break;
    case FLAG_FILE:             VEC_PUSH(&query->lists, value); break;
    case FLAG_TRANSITIONS:      query->transitions = true; break;
    case FLAG_LIKE:             VEC_PUSH(&query->examples, value); break;
    case FLAG_IGNORE_CASE:      query->terms.case_rule = CASE_IGNORE; break;
    case FLAG_CASE_SENSITIVE:   query->terms.case_rule = CASE_RESPECT; break;
    case FLAG_WITH_CHECKS:      query->terms.with_checks = true; break;
    case FLAG_DEFINE:           return add_define(&query->defines, argument);
    case FLAG_NO_PREFILTER:     query->terms.no_prefilter = true; break;

    case FLAG_INCLUDE:          return add_glob(&filter->includes, value, "");
    case FLAG_EXCLUDE:          return add_glob(&filter->excludes, value, "");
    case FLAG_EXCLUDE_DIR:      return add_glob(&filter->excludes, value, "/");
    case FLAG_GLOB:             return *value == '!' ? add_glob(&filter->excludes, value + 1, "")
                                                     : add_glob(&filter->includes, value, "");
    case FLAG_TYPE:             filter->types |= 1U << host_named(str_of(value))->language; break;
    case FLAG_LIT:              filter->lit = true; break;
    case FLAG_SEARCH_ZIP:       filter->unpacks = true; break;
    case FLAG_PRE:              return set_command(&inputs->command, value);
    case FLAG_INDEX:            inputs->uses_index = true; break;
    case FLAG_HIDDEN:           filter->hidden = true; break;
    case FLAG_FOLLOW:           filter->follow = true; break;
    case FLAG_FILES_FROM:       VEC_PUSH(&inputs->lists, value); break;
    case FLAG_LANG:             inputs->host = host_named(str_of(value)); break;
    case FLAG_STDIN_NAME:       inputs->stdin_name = value; break;
    case FLAG_SINCE:            inputs->revisions.since = value; break;
    case FLAG_STAGED:           inputs->revisions.staged = true; break;
    case FLAG_REV:              inputs->revisions.rev = value; break;
    case FLAG_ADDED_IN:         inputs->patch = value; break;
    case FLAG_PIECE_SIZE:       return set_number(&inputs->piece_size, argument, 1);
    case FLAG_THREADS:          return set_number(&inputs->threads, argument, 0);

    case FLAG_FORMAT:           return set_format(output, value);
    case FLAG_JSON:             return set_format(output, "json");
    case FLAG_VIMGREP:          return set_format(output, "vimgrep");
    case FLAG_LIST:             output->only_paths = true; break;
    case FLAG_COUNT:            output->only_counts = true; break;
    case FLAG_QUIET:            output->quiet = true; break;
    case FLAG_WITH_FILENAME:    output->filenames = CHOICE_ALWAYS; break;
    case FLAG_NO_FILENAME:      output->filenames = CHOICE_NEVER; break;
    case FLAG_COMPACT:          output->compact = true; break;
    case FLAG_WIDTH:            return set_number(&output->width, argument, LEAST_WIDTH);
    case FLAG_AFTER:            return set_number(&output->rows.after, argument, 0);
    case FLAG_BEFORE:           return set_number(&output->rows.before, argument, 0);
    case FLAG_CONTEXT:          return set_number(&parser->context, argument, 0);
    case FLAG_SHOW_FUNCTION:    output->rows.function_rows = true; break;
    case FLAG_FUNCTION_CONTEXT: output->rows.whole_functions = true; break;
    case FLAG_MAX_COUNT:        return set_number(&output->rows.most, argument, 0);
    case FLAG_NULL:             output->nul_after_path = true; break;
    case FLAG_COLOR:            output->colour = choice_named(value); break;
    case FLAG_STATS:            output->stats = true; break;

    case FLAG_FILES:            return set_action(action, ACTION_FILES, argument);
    case FLAG_CHECK:            return set_action(action, ACTION_CHECK, argument);
    case FLAG_RATCHET:          return set_action(action, ACTION_RATCHET, argument);
    case FLAG_FORBID:           return set_action(action, ACTION_FORBID, argument);
    case FLAG_SUITE:            return set_action(action, ACTION_SUITE, argument);
    case FLAG_LINT:             return set_lint(parser->options, argument);
    case FLAG_UPDATE:           action->update = true; break;
    case FLAG_REPLACE:          return set_edit(parser->options, EDIT_REPLACE, argument);
    case FLAG_RENAME:           return set_edit(parser->options, EDIT_RENAME, argument);
    case FLAG_DELETE:           return set_edit(parser->options, EDIT_DELETE, argument);
    case FLAG_FIX:              return set_edit(parser->options, EDIT_FIX, argument);
    case FLAG_WRITE:            action->edit.write = true; break;
    case FLAG_COMPLETIONS:      return set_action(action, ACTION_COMPLETIONS, argument);
    case FLAG_SHORT_HELP:       return set_action(action, ACTION_SHORT_HELP, argument);
    case FLAG_HELP:             return set_action(action, ACTION_HELP, argument);
    case FLAG_VERSION:          return set_action(action, ACTION_VERSION, argument);

    case FLAG_IGNORED:          break;
    }
    /* clang-format on */
    return true;
}

static bool take(struct parser *parser, const struct argument *argument, bool in_suite) {
    if (!argument->flag) {
        VEC_PUSH(&parser->options->inputs.paths, argument->value);
        return true;
    }
    if (in_suite && argument->flag->traits & TRAIT_NOT_IN_SUITE)
        return diag_error("%s cannot stand on a line of a suite", argument->spelling);
    VEC_PUSH(&parser->given, *argument);
    return apply(parser, argument);
}

/* The options beside --suite say how to run and report. They never change what a golden holds. */
static void inherit(struct options *options, const struct options *outer) {
    struct output_options *output = &options->output;
    options->action.update = outer->action.update && action_info(options->action.kind)->stores;
    options->query.terms.no_prefilter |= outer->query.terms.no_prefilter;
    options->inputs.uses_index |= outer->inputs.uses_index;
    if (options->inputs.threads == 0)
        options->inputs.threads = outer->inputs.threads;
    if (output->colour == CHOICE_AUTO)
        output->colour = outer->output.colour;
    output->quiet |= outer->output.quiet;
    output->stats |= outer->output.stats;
    output->annotate |= outer->output.annotate;
    if (outer->output.format != FORMAT_LISTING && options->action.kind != ACTION_CHECK)
        output->format = outer->output.format;
}

/* Without -e, -f or --like, the first operand is the query. */
static void take_query_from_paths(struct options *options) {
    word_vec *paths = &options->inputs.paths;
    if (options_have_query(options) || paths->len == 0 || options->action.kind == ACTION_FILES)
        return;
    hint_at_path_as_query(paths->items[0], options->action.edit.kind);
    VEC_PUSH(&options->query.texts, paths->items[0]);
    paths->len--;
    memmove(paths->items, paths->items + 1, paths->len * sizeof *paths->items);
    hint_at_query_among_paths(paths);
}

/* --lint stands for a query and a format. */
static bool expand_lint(struct options *options) {
    if (options_have_query(options))
        return diag_error(
            "--lint takes no query; for some of the rules, write: --lint=typo,dead-prefix");
    hint_at_rules_among_paths(&options->inputs.paths);
    VEC_PUSH(&options->query.texts, "lint:*");
    if (options->action.edit.kind == EDIT_FIX)
        options->action.kind = ACTION_SEARCH;
    else if (!options->output.has_format)
        options->output.format = FORMAT_DIAGNOSTIC;
    return true;
}

/* Whether -t mlir would add no file to the search. */
static bool reads_mlir(const struct input_options *inputs) {
    const struct filter *filter = &inputs->filter;
    if (filter->includes.len > 0 || (filter->types >> LANGUAGE_MLIR & 1) != 0)
        return true;
    for (size_t i = 0; i < inputs->paths.len; i++)
        if (is_directory(inputs->paths.items[i]))
            return false;
    return inputs->paths.len > 0 && inputs->lists.len == 0;
}

static bool finish(const struct parser *parser, const struct options *outer) {
    struct options *options = parser->options;
    struct row_options *rows = &options->output.rows;
    rows->before = rows->before == UNSET ? parser->context : rows->before;
    rows->after = rows->after == UNSET ? parser->context : rows->after;
    options->output.annotate = options->output.format == FORMAT_GITHUB;
    if (options->action.kind == ACTION_LINT && !expand_lint(options))
        return false;
    if (options->action.edit.kind != EDIT_NONE) {
        if (options->action.kind != ACTION_SEARCH)
            return diag_error("an edit goes with a search; never with a gate or --files");
        options->action.kind = ACTION_EDIT;
        options->action.edit.with_checks = options->query.terms.with_checks;
    }
    take_query_from_paths(options);
    if (options->inputs.stdin_name && !options_name_inputs(options) &&
        options->action.kind != ACTION_SUITE)
        VEC_PUSH(&options->inputs.paths, "-");
    options->query.terms.reads_mlir = reads_mlir(&options->inputs);
    if (outer)
        inherit(options, outer);
    return validate_options(options, &parser->given, outer);
}

static bool is_informational(const struct options *options) {
    return action_info(options->action.kind)->is_informational;
}

bool command_line_parse(struct options *options, size_t count, char **words,
                        const struct options *outer) {
    *options = (struct options){.output.rows = {.most = SIZE_MAX, .before = UNSET, .after = UNSET}};
    struct parser parser = {.options = options};
    struct arguments arguments;
    arguments_open(&arguments, count, words);
    bool ok = true;
    for (struct argument argument;
         ok && !is_informational(options) && arguments_next(&arguments, &argument);)
        ok = take(&parser, &argument, outer != NULL);
    ok = ok && !arguments.failed;
    arguments_close(&arguments);
    if (options->action.kind == ACTION_SHORT_HELP && count > 2)
        diag_hint(
            "-h prints the help; to leave out file names, as grep -h does, use --no-filename");
    ok = ok && (is_informational(options) || finish(&parser, outer));
    free(parser.given.items);
    return ok;
}
