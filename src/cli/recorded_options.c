#include "llgrep/cli/recorded_options.h"

#include "llgrep/base/quote.h"

static int compare_words(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* The values are sorted, since their order changes no result. */
static void describe_values(struct buf *out, const char *option, const string_vec *values) {
    word_vec sorted = {0};
    for (size_t i = 0; i < values->len; i++)
        VEC_PUSH(&sorted, values->items[i]);
    VEC_SORT(&sorted, compare_words);
    for (size_t i = 0; i < sorted.len; i++) {
        buf_add_string(out, option);
        quote_git(out, str_of(sorted.items[i]));
        buf_add_char(out, ' ');
    }
    free(sorted.items);
}

/* The words are quoted afresh, since the way they were typed changes nothing. */
static void describe_command(struct buf *out, char *const *words) {
    struct buf command = {0};
    for (; *words; words++) {
        quote_shell(&command, str_of(*words));
        buf_add_string(&command, words[1] ? " " : "");
    }
    buf_add_string(out, "--pre=");
    quote_git(out, buf_str(&command));
    buf_add_char(out, ' ');
    buf_free(&command);
}

static void describe_defines(struct buf *out, const define_vec *defines) {
    string_vec words = {0};
    for (size_t i = 0; i < defines->len; i++) {
        struct buf word = {0};
        buf_printf(&word, "%.*s=%.*s", STR_ARG(defines->items[i].name),
                   STR_ARG(defines->items[i].text));
        VEC_PUSH(&words, buf_string(&word));
    }
    describe_values(out, "--define=", &words);
    string_vec_free(&words);
}

void recorded_options_print(struct buf *out, const struct options *options) {
    static const char *const case_rules[] = {[CASE_BY_FIELD] = "",
                                             [CASE_IGNORE] = "--ignore-case ",
                                             [CASE_RESPECT] = "--case-sensitive "};
    const struct input_options *inputs = &options->inputs;
    size_t start = out->len;
    buf_add_string(out, case_rules[options->query.terms.case_rule]);
    buf_add_string(out, options->query.terms.with_checks ? "--with-checks " : "");
    for (enum language_id type = 0; type < LANGUAGE_COUNT; type++)
        if (inputs->filter.types >> type & 1)
            buf_printf(out, "--type=%s ", file_type_name(type));
    buf_add_string(out, inputs->filter.lit ? "--lit " : "");
    if (inputs->host)
        buf_printf(out, "--lang=%s ", inputs->host->name);
    buf_add_string(out, inputs->filter.hidden ? "--hidden " : "");
    buf_add_string(out, inputs->filter.follow ? "--follow " : "");
    buf_add_string(out, inputs->filter.unpacks ? "--search-zip " : "");
    if (inputs->command.len > 0)
        describe_command(out, inputs->command.items);
    describe_values(out, "--include=", &inputs->filter.includes);
    describe_values(out, "--exclude=", &inputs->filter.excludes);
    describe_defines(out, &options->query.defines);
    if (out->len > start)
        out->len--; /* This drops the last space. */
}
