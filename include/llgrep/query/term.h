/* One `field:value`, compiled. */
#ifndef LLGREP_QUERY_TERM_H
#define LLGREP_QUERY_TERM_H

#include "llgrep/query/inst/pattern.h"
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
    /* The search reads `.mlir` files whatever the query is, so no hint need suggest `-t mlir`. */
    bool reads_mlir;
    bool is_alternative; /* The term is one of several under an OR, and may be merged with them. */
    bool keeps_groups;   /* Matches keep what their groups or wildcards took. */
    /* The rules that --lint chose. Unless it is 0, every `lint:` term gets these. */
    unsigned rules;
    struct buf *hint; /* Advice on a valid value goes here, unless this is NULL. */
};

struct term {
    enum field field;
    enum value_kind kind;
    size_t number;             /* The index of its step in the plan. */
    struct name_test name;     /* A name is compiled to this. */
    struct token_tests tokens; /* Tokens are compiled to this, unless the value is a regex. */
    struct inst_pattern *inst; /* An `inst:` pattern is compiled to this. */
    struct pattern pattern;    /* Any other value is compiled to this. */
    /* A `full:` or `comment:` term that can be merged has an exact pattern. That is tried on each
     * run of whole words that starts with one of `initials` and has at most `longest` bytes. Other
     * terms have 0 for `longest`. */
    struct buf initials;
    size_t longest;
    char *value; /* A `pass:` term keeps its value as it was typed, for a note. */
    /* A `dead:` term asks for certain prefixes, so it also finds a line that looks like prose, such
     * as `X64: text`. */
    bool accepts_prose;
    bool is_glob;     /* A `path:` glob is also tried with a slash before the path. */
    bool sees_checks; /* It also searches the code in live directives. */
    unsigned rules;   /* A `lint:` term has a bit for each of its rules. */
    struct prefilter prefilter;
};

/* Returns NULL and sets `problem` if the value makes no sense for the field. The caller must still
 * call `prefilter_prepare`, after any merging. */
struct term *term_compile(enum field field, const struct value *value,
                          const struct term_options *options, struct problem *problem);

/* How many groups its matches have, if they keep them. */
size_t term_group_count(const struct term *term);

/* The number of its regex's group with that name, or 0. */
size_t term_group_named(const struct term *term, const char *name);

/* NULL is allowed. */
void term_free(struct term *term);

#endif
