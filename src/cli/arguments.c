#include "llgrep/cli/arguments.h"

#include "llgrep/base/mem.h"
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
        if (flag->bare || flag->id == FLAG_REFUSED)
            takes = optional_argument;
        if (flag->name)
            *next++ = (struct option){flag->name, takes, NULL, FIRST_LONG_CODE + (int)i};
        if (flag->letter)
            buf_add_char(&arguments->short_options, flag->letter);
        if (flag->letter && flag->argument)
            buf_add_string(&arguments->short_options, flag->bare ? "::" : ":");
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

static bool reject_long(struct str name) {
    const char *nearest = NULL;
    size_t least = 3; /* A word with this many slips is probably another word. */
    for (size_t i = 0; i < flag_count; i++) {
        struct str known = str_of(flag_is_listed(&flags[i]) && flags[i].name ? flags[i].name : "");
        bool abbreviates = known.len > name.len && str_equal(str_upto(known, name.len), name);
        size_t distance = abbreviates ? 1 : str_distance(name, known);
        if (known.len > 0 && distance < least) {
            least = distance;
            nearest = known.ptr;
        }
    }
    if (nearest)
        return diag_error("unknown option '--%.*s'; did you mean '--%s'?", STR_ARG(name), nearest);
    return diag_error("unknown option '--%.*s'; see llgrep --help", STR_ARG(name));
}

static bool is_choice(const struct flag *flag, const char *value) {
    return str_is_among(str_of(value), flag->choices);
}

/* Understands what getopt_long made of `word`. */
static bool take_flag(struct arguments *arguments, struct argument *argument, int code,
                      const char *word) {
    bool ok = code != '?' && code != ':';
    const struct flag *flag = flag_with_code(ok ? code : optopt);
    struct str name = str_of(word);
    bool is_long = str_take(&name, "--");
    name.len = str_find_char(name, 0, '=');
    /* getopt_long takes abbreviations, which a later option could make ambiguous. */
    if (is_long && (!flag || !flag->name || !str_is(name, flag->name)))
        return reject_long(name);
    if (!flag)
        return diag_error("unknown option '-%c'; for a query that starts with a dash, use -e '%s'",
                          optopt, word);

    *argument = (struct argument){.flag = flag, .value = optarg ? optarg : ""};
    snprintf(argument->spelling, sizeof argument->spelling, "%s%.*s", is_long ? "--" : "-",
             is_long ? (int)name.len : 1, is_long ? name.ptr : &flag->letter);
    if (flag->id == FLAG_REFUSED)
        return diag_error("%s is not an option of llgrep: %s", argument->spelling, flag->help);
    if (!ok)
        return diag_error(code == ':' ? "%s needs a value" : "%s takes no value",
                          argument->spelling);
    /* grep takes a bare --color, and ripgrep takes the next word. */
    if (flag->bare && !optarg) {
        bool follows =
            flag->choices && optind < arguments->count && is_choice(flag, arguments->words[optind]);
        argument->value = follows ? arguments->words[optind++] : flag->bare;
    }
    if (flag->choices && !is_choice(flag, argument->value))
        return diag_error("%s takes one of: %s; not '%s'", argument->spelling, flag->choices,
                          argument->value);
    if (flag->argument && *argument->value == '\0' && !(flag->traits & TRAIT_MAY_BE_EMPTY))
        return diag_error("%s needs a value", argument->spelling);
    return true;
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
