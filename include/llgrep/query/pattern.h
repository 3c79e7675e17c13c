/* PCRE2, in byte mode: compiled by the JIT, or interpreted where there is none. */
#ifndef LLGREP_QUERY_PATTERN_H
#define LLGREP_QUERY_PATTERN_H

#include "llgrep/base/buf.h"
#include "llgrep/base/map.h"
#include "llgrep/base/mem.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum pattern_flag {
    PATTERN_CASELESS = 1 << 0,
    PATTERN_WHOLE = 1 << 1, /* A match must be the whole subject. */
    PATTERN_NOT_EMPTY = 1 << 2,
    PATTERN_ONCE = 1 << 3, /* It is used too seldom to repay the JIT. */
};

/* A compiled regex, or some exact subjects. Threads may share one. Zero matches every subject. */
struct pattern {
    pcre2_code *code;
    struct buf exact; /* If `is_exact` is set, this is the only subject that matches. */
    /* After `pattern_absorb`, this has all the subjects that match. They are in lower case if case
     * is ignored. */
    struct map *set;
    bool is_exact;
    bool jitted;
    unsigned flags;
};

enum {
    MOST_GROUPS = 99 /* An engine keeps at most this many groups. */
};

/* What one thread needs in order to match. Zero is ready for use. */
struct engine {
    pcre2_match_data *data;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
    struct buf lowered;
    bool keeps_groups; /* Set this before the first match. */
    /* The groups of the last match, from group 1 on. They lie in its subject. */
    VEC(struct str) groups;
    int error; /* PCRE2's reason for giving up on a match. It stays until the caller clears it. */
};

/* Returns 0, or a PCRE2 error with its place in `error_offset`. */
int pattern_compile(struct pattern *pattern, struct str regex, unsigned flags,
                    size_t *error_offset);

/* Makes a pattern that matches just `subject`, and needs no PCRE2. */
void pattern_exact(struct pattern *pattern, struct str subject, unsigned flags);

/* Lets an exact pattern also match the one subject of `other`, which has the same flags. */
void pattern_absorb(struct pattern *pattern, const struct pattern *other);

/* Finds the first match of a compiled regex from `offset` on. Returns false if there is none, or if
 * PCRE2 has given up, now or before; see `engine->error`. */
bool pattern_find(const struct pattern *pattern, struct engine *engine, struct str subject,
                  size_t offset, struct span *match);

/* Whether `subject` matches. The pattern may be a regex, exact or zero. */
bool pattern_matches(const struct pattern *pattern, struct engine *engine, struct str subject);

size_t pattern_group_count(const struct pattern *pattern);

/* The number of the group with that name, or 0. */
size_t pattern_group_named(const struct pattern *pattern, const char *name);

/* Adds PCRE2's words for an error. */
void pattern_explain(struct buf *out, int error);

/* Adds PCRE2's version, and whether its JIT works here. */
void pattern_describe_library(struct buf *out);

void pattern_free(struct pattern *pattern);
void engine_free(struct engine *engine);

#endif
