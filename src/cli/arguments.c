#include "llgrep/cli/arguments.h"

#include "llgrep/base/mem.h"
#include "llgrep/cli/unknown_flag.h"
#include "llgrep/os/diag.h"

#include <getopt.h>
#include <stdio.h>

enum {
    GETOPT_OPERAND = 1,
    FIRST_LONG_CODE = 256, /* The code of a long option is this plus its index in `flags`. */
};

void arguments_open(struct arguments *arguments, size_t count, char **words) {
    *arguments = (struct arguments){.count = (int)count, .words = words};
    arguments->long_options = mem_alloc(flag_count + 1, sizeof(struct option));
    /* `-` keeps operands in order, whatever POSIXLY_CORRECT says; `:` leaves messages to us. */
    buf_add_string(&arguments->short_options, "-:");
    struct option *next = arguments->long_options;
    for (size_t i = 0; i < flag_count; i++) {
        const struct flag *flag = &flags[i];
        int takes = flag->argument ? required_argument : no_argument;
        if (flag->traits & TRAIT_OPTIONAL_VALUE)
            takes = optional_argument;
        if (flag->name)
            *next++ = (struct option){flag->name, takes, NULL, FIRST_LONG_CODE + (int)i};
        if (flag->letter)
            buf_add_char(&arguments->short_options, flag->letter);
        if (flag->letter && flag->argument)
            buf_add_string(&arguments->short_options, takes == optional_argument ? "::" : ":");
    }
    optind = 0;
    opterr = 0;
}

static const struct flag *flag_with_code(int code) {
    if (code >= FIRST_LONG_CODE)
        return &flags[code - FIRST_LONG_CODE];
    for (size_t i = 0; code != 0 && i < flag_count; i++)
        if (flags[i].letter == code)
            return &flags[i];
    return NULL;
}

static bool is_choice(const struct flag *flag, const char *value) {
    return str_is_among(str_of(value), flag->choices);
}

static bool take_value(struct arguments *arguments, struct argument *argument) {
    const struct flag *flag = argument->flag;
    if (flag->traits & TRAIT_OPTIONAL_VALUE && !optarg) {
        /* grep takes a bare --color, and ripgrep takes the next word. */
        if (flag->choices && optind < arguments->count && is_choice(flag, arguments->words[optind]))
            argument->value = arguments->words[optind++];
        return true;
    }
    if (flag->choices && !is_choice(flag, argument->value)) {
        bool is_list = flag->id == FLAG_TYPE && strchr(argument->value, ',');
        return diag_error("%s takes one of: %s; not '%s'%s", argument->spelling, flag->choices,
                          argument->value, is_list ? ". For several, repeat the option" : "");
    }
    if (flag->argument && *argument->value == '\0' && !(flag->traits & TRAIT_MAY_BE_EMPTY))
        return diag_error("%s needs a value", argument->spelling);
    return true;
}

/* Fills `argument` from the `code` that getopt_long has returned for `word`. Reports errors. */
static bool take_flag(struct arguments *arguments, struct argument *argument, int code,
                      const char *word) {
    bool ok = code != '?' && code != ':';
    const struct flag *flag = flag_with_code(ok ? code : optopt);
    struct str name = str_of(word);
    bool is_long = str_take(&name, "--");
    name.len = str_find_char(name, 0, '=');
    /* getopt_long takes abbreviations, which a later option could make ambiguous. */
    if (is_long && (!flag || !flag->name || !str_is(name, flag->name)))
        return refuse_long_flag(name);
    if (!flag)
        return refuse_short_flag((char)optopt, word);

    *argument = (struct argument){.flag = flag, .value = optarg ? optarg : ""};
    snprintf(argument->spelling, sizeof argument->spelling, "%s%.*s", is_long ? "--" : "-",
             is_long ? (int)name.len : 1, is_long ? name.ptr : &flag->letter);
    if (!ok)
        return diag_error(code == ':' ? "%s needs a value" : "%s takes no value",
                          argument->spelling);
    return take_value(arguments, argument);
}

bool arguments_next(struct arguments *arguments, struct argument *argument) {
    if (!arguments->only_operands) {
        const char *word = arguments->words[MAX(optind, 1)];
        optarg = NULL;
        int code =
            getopt_long(arguments->count, arguments->words, buf_string(&arguments->short_options),
                        arguments->long_options, NULL);
        if (code == GETOPT_OPERAND) {
            *argument = (struct argument){.value = word};
            return true;
        }
        if (code != -1) {
            if (word != arguments->last_word)
                hint_at_single_dash(word);
            arguments->last_word = word;
            arguments->failed = !take_flag(arguments, argument, code, word);
            return !arguments->failed;
        }
        arguments->only_operands = true;
    }
    if (optind >= arguments->count)
        return false;
    *argument = (struct argument){.value = arguments->words[optind++]};
    return true;
}

void arguments_close(struct arguments *arguments) {
    free(arguments->long_options);
    buf_free(&arguments->short_options);
}
