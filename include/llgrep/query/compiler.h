/* What the compilers of all kinds of value share: the value, and the literals found in it. */
#ifndef LLGREP_QUERY_COMPILER_H
#define LLGREP_QUERY_COMPILER_H

#include "llgrep/base/arena.h"
#include "llgrep/query/glob.h"
#include "llgrep/query/pattern.h"
#include "llgrep/query/value.h"

struct compiler {
    const struct value *value;
    unsigned case_flag; /* PATTERN_CASELESS or 0 */
    bool is_one_name;   /* The value is only a name, so it may have several literals. */
    bool captures;      /* Each wildcard becomes a group. */
    bool reads_mlir;    /* See struct term_options. */
    bool may_see_yaml;  /* The field looks at MIR too. */
    struct problem *problem;
    struct buf *hint;         /* Advice on a valid value goes here, unless this is NULL. */
    struct arena *arena;      /* This holds what the literals point to. */
    struct literals literals; /* The prefilter will look for these. */
    bool escapable;           /* The literals are part of a name. */
};

/* Each function that returns a bool returns false after it has set the problem. */

/* Sets the problem. `place` points into the value. */
bool compiler_fail(const struct compiler *compiler, const char *place, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Gives advice on a value that is valid but probably not meant. Only a query's first is kept. */
void compiler_advise(const struct compiler *compiler, const char *format, ...) PRINTF_LIKE(2, 3);

/* Uses `literal` for the prefilter, if it is the best so far. */
void compiler_offer_literal(struct compiler *compiler, struct str literal, bool escapable);

/* Compiles the value, which is a regex. With `within_line`, no subject will have a line end. */
bool compile_regex(struct compiler *compiler, struct pattern *pattern, unsigned flags,
                   bool within_line);

/* Adds `text`, a part of the value, to `glob`. A wildcard stands for `character`. */
void compiler_translate(const struct compiler *compiler, struct glob *glob, struct str text,
                        const char *character);

/* Compiles `glob`, and frees it. */
bool compile_glob(const struct compiler *compiler, struct pattern *pattern, struct glob *glob,
                  unsigned flags);

#endif
