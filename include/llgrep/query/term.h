/* One `field:value`, compiled. */
#ifndef LLGREP_QUERY_TERM_H
#define LLGREP_QUERY_TERM_H

#include "llgrep/base/mem.h"
#include "llgrep/lang/name.h"
#include "llgrep/query/pattern.h"
#include "llgrep/query/prefilter.h"
#include "llgrep/query/value.h"

enum case_rule {
    CASE_BY_FIELD,
    CASE_IGNORE,
    CASE_RESPECT,
};

struct term_options {
    enum case_rule case_rule;
    bool no_prefilter;
};

/* %0 and %"0" are different names. */
enum numbering {
    NUMBERED_OR_NOT,
    NUMBERED,
    NOT_NUMBERED,
};

struct name_test {
    char sigil; /* or NUL for any */
    enum numbering numbering;
    bool tries_sigil;    /* a regex may match the name with its sigil as well */
    bool tries_compound; /* the value may be all of `%ir.x`, `%bb.1.x` or `%x.sub0` */
    struct pattern pattern;
};

/* One token of a `code:` value. A name matches however it is spelled. */
struct token_test {
    struct pattern spelling;
    bool is_name;
    struct name_test name;
};

struct term {
    enum field field;
    enum value_kind kind;
    struct name_test name;         /* for a value that means a name */
    VEC(struct token_test) tokens; /* for one that means tokens, unless it is a regex */
    struct pattern pattern;        /* for all others */
    bool accepts_prose;            /* dead: the value picks out prefixes, so `X64:` is one */
    bool is_glob;                  /* path: it is also tried with a slash before the path */
    struct prefilter prefilter;
};

/* Returns NULL and sets `problem` if the value makes no sense for the field. */
struct term *term_compile(enum field field, const struct value *value,
                          const struct term_options *options, struct problem *problem);

/* NULL is allowed. */
void term_free(struct term *term);

#endif
