/* A match, as a value. Rows, gates and edits are all made from these. */
#ifndef LLGREP_MATCH_MATCH_H
#define LLGREP_MATCH_MATCH_H

#include "llgrep/query/term.h"

/* A part of a match that its term has a name for, such as a variable of a pattern. */
struct capture {
    struct str name;
    struct span span;
};

/* What only some matches have. */
struct match_details {
    const struct capture *captures;
    size_t capture_count;
    /* What a reader needs to see besides the row, in order. It may take in the match itself. */
    const struct span *related;
    size_t related_count;
    const struct str *groups; /* from $1 on, if the plan keeps them */
    size_t group_count;
    const struct finding *finding; /* of a `lint:` term */
    bool is_indirect; /* the span is only a part of the text that matched, or stands for it */
};

/* What it points to lives until the evaluator goes on to another file. */
struct match {
    /* Its whole extent in the file, which may cross lines. Its row is the line that it starts on.
     */
    struct span span;
    /* NULL in the empty match that stands for a unit which holds without any row. */
    const struct term *term;
    const struct name *name;             /* what a name field matched; otherwise NULL */
    const struct match_details *details; /* or NULL */
};

typedef VEC(struct match) match_vec;

/* The finding that a match is, or NULL. */
static inline const struct finding *match_finding(const struct match *match) {
    return match->details ? match->details->finding : NULL;
}

/* The details of a match that has no others. */
extern const struct match_details indirect_match;

/* Sorts by start, end and the precedence of the field, and drops what one term found twice.
 * Matches of two terms stay apart even if they cover the same bytes, and so do two findings. */
void matches_sort(match_vec *matches);

/* Leaves one finding of the `lint:` term on each line of `text`: that of the earliest rule, and of
 * that rule the first. The matches must be sorted, and stay so. */
void matches_fold_findings(match_vec *matches, struct str text, const struct term *term);

/* In sorted matches, the index of the first that starts at `offset` or later. */
static inline size_t matches_first_from(const match_vec *matches, size_t offset) {
    return VEC_COUNT_BELOW(matches, span.start, offset);
}

#endif
