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
    bool is_one_name;   /* the value is a name and no more, so its literals need not be just one */
    bool captures;      /* each wildcard is a group */
    bool may_see_yaml;  /* the field looks at MIR too */
    struct problem *problem;
    struct arena *arena;      /* for what the literals point to */
    struct literals literals; /* for the prefilter */
    bool escapable;           /* the literals are part of a name */
};

/* Each function that returns a bool returns false after it has set the problem. */

/* Sets the problem. `place` points into the value. */
bool compiler_fail(const struct compiler *compiler, const char *place, const char *format, ...)
    PRINTF_LIKE(3, 4);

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
