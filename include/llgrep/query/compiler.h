/* The state in which one term's value is compiled, and the helpers that all fields share. A
 * function here that returns false has set the problem. */
#ifndef LLGREP_QUERY_COMPILER_H
#define LLGREP_QUERY_COMPILER_H

#include "llgrep/base/arena.h"
#include "llgrep/query/glob.h"
#include "llgrep/query/pattern.h"
#include "llgrep/query/value.h"

struct compiler {
    const struct value *value;
    unsigned case_flag; /* PATTERN_CASELESS or 0. */
    bool is_one_name;   /* The whole value is one name, as in `refs:`. */
    bool captures;      /* Each wildcard becomes a group. */
    bool reads_mlir;    /* See struct term_options. */
    bool sees_checks;   /* The term also looks at the code that checks expect. */
    bool may_see_yaml;  /* The field looks at MIR too, where single quotes can occur. */
    struct problem *problem;
    struct buf *hint;         /* Advice on a valid value goes here, unless this is NULL. */
    struct arena *arena;      /* This holds what the literals point to. */
    struct literals literals; /* The prefilter will look for these. */
    bool escapable;           /* The literals are part of a name. */
};

/* Sets the problem and returns false. `place` points into the value. */
bool compiler_fail(const struct compiler *compiler, const char *place, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Gives a hint on a value that is valid but probably not meant. A query keeps only its first
 * hint. */
void compiler_advise(const struct compiler *compiler, const char *format, ...) PRINTF_LIKE(2, 3);

/* Makes `literal` the prefilter's literal, if it is longer than the one before. */
void compiler_offer_literal(struct compiler *compiler, struct str literal, bool escapable);

/* Compiles the value, which is a regex, and takes its literals. With `within_line`, the regex will
 * see one line at a time, so it is an error if it needs a line end. */
bool compile_regex(struct compiler *compiler, struct pattern *pattern, unsigned flags,
                   bool within_line);

/* Adds `text`, a part of the value, to `glob`. `character` is the regex for one byte of a
 * wildcard. */
void compiler_translate(const struct compiler *compiler, struct glob *glob, struct str text,
                        const char *character);

/* Compiles `glob`, and frees it. */
bool compile_glob(const struct compiler *compiler, struct pattern *pattern, struct glob *glob,
                  unsigned flags);

#endif
