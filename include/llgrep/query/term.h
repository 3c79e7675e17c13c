/* One `field:value`, compiled. */
#ifndef LLGREP_QUERY_TERM_H
#define LLGREP_QUERY_TERM_H

#include "llgrep/query/inst_pattern.h"
#include "llgrep/query/prefilter.h"
#include "llgrep/query/token_test.h"

enum case_rule {
    CASE_BY_FIELD,
    CASE_IGNORE,
    CASE_RESPECT,
};

struct term_options {
    enum case_rule case_rule;
    bool no_prefilter;
    bool with_checks;
    bool is_alternative; /* it is one of several under an OR, and so may be merged with them */
    bool keeps_groups;   /* matches have the groups of their regex, or what their wildcards took */
};

struct term {
    enum field field;
    enum value_kind kind;
    size_t number;             /* among the steps of its plan */
    struct name_test name;     /* for a value that means a name */
    struct token_tests tokens; /* for one that means tokens, unless it is a regex */
    struct inst_pattern *inst; /* for one that means an instruction */
    struct pattern pattern;    /* for all others */
    /* full: and comment: with an exact pattern, which is tried on each run of whole words that
     * starts with one of these bytes and is no longer than this. */
    struct buf initials;
    size_t longest;
    char *value;        /* pass: the value as it was typed, for a note */
    bool accepts_prose; /* dead: the value picks out prefixes, so `X64:` is one */
    bool is_glob;       /* path: it is also tried with a slash before the path */
    bool sees_checks;   /* it also searches the code in live directives */
    unsigned rules;     /* lint: a bit for each */
    struct prefilter prefilter;
};

/* Returns NULL and sets `problem` if the value makes no sense for the field. Its prefilter has yet
 * to be prepared. */
struct term *term_compile(enum field field, const struct value *value,
                          const struct term_options *options, struct problem *problem);

/* How many groups its matches have, if they keep them. */
size_t term_group_count(const struct term *term);

/* The number of its regex's group with that name, or 0. */
size_t term_group_named(const struct term *term, const char *name);

/* NULL is allowed. */
void term_free(struct term *term);

#endif
