/* A match, as a value. Rows, gates and edits are all made from these. */
#ifndef LLGREP_MATCH_MATCH_H
#define LLGREP_MATCH_MATCH_H

#include "llgrep/query/inst/tree.h"
#include "llgrep/query/term.h"

/* A part of a match that can be asked for: a group of a regex, what a wildcard took, or the value
 * of a variable of an `inst:` pattern. */
struct capture {
    struct str name; /* empty for a group or a wildcard, which goes by its number */
    struct str text; /* In a check, this is the file's own text, such as `[[X]]`. */
    struct str type; /* A variable has this, if its type is written. */
};

/* The instruction, operation or declaration that an `inst:` match lies in. An edit takes it apart
 * again, so that a search pays for nothing that only an edit needs. */
struct matched_instruction {
    /* It goes from the first result to the last attachment, and includes regions. Of a `define`, it
     * has only the header. */
    struct span whole;
    struct span opcode; /* This is without the quotes of MLIR's generic form. */
    enum language_id language;
    bool is_checked;       /* It stands in directives. */
    bool is_bare;          /* The pattern is only an opcode, as in `inst:fsub`. */
    enum pick_kind picked; /* An operand is then its value alone, and an attachment `!dbg !7`. */
};

/* What only some matches have. */
struct match_details {
    const struct capture *captures; /* Groups, from $1 on, are here only if the plan keeps them. */
    size_t capture_count;
    /* The other text that a reader needs to see with the row, in order, such as the instructions
     * that a pattern has followed. The match itself may be among it. */
    const struct span *related;
    size_t related_count;
    /* An `inst:` match has this, and all of its captures, if the plan keeps groups. */
    const struct matched_instruction *instruction;
    /* For an operation of MLIR, this is its full name, which --format=names counts. */
    struct str operation;
    const struct finding *finding; /* what a `lint:` term has found */
    bool is_indirect; /* The span is only a part of the text that matched, or stands for it. */
};

/* What a match points to lives until the evaluator goes on to another file. */
struct match {
    /* The whole extent, which may cross lines. The match's row is the line that it starts on. */
    struct span span;
    /* NULL if there is nothing to show: `func(NOT code:ret)` gives an empty match at `define`. */
    const struct term *term;
    const struct name *name;             /* what a name field matched; otherwise NULL */
    const struct match_details *details; /* or NULL */
};

typedef VEC(struct match) match_vec;

/* The finding that a match is, or NULL. */
static inline const struct finding *match_finding(const struct match *match) {
    return match->details ? match->details->finding : NULL;
}

/* The details of a match that is indirect, and has no other details. */
extern const struct match_details indirect_match;

/* Sorts by start, end and the precedence of the field, and drops what one term found twice.
 * Matches of two terms stay apart even if they cover the same bytes, and so do two findings. */
void matches_sort(match_vec *matches);

/* Leaves one finding of the `lint:` term on each line of `text`: that of the earliest rule, and of
 * that rule the first. The matches must be sorted, and stay so. */
void matches_fold_findings(match_vec *matches, struct str text, const struct term *term);

/* Adds those of the sorted `matches` that start `within` that span. */
void matches_copy(match_vec *out, const match_vec *matches, struct span within);

/* In sorted matches, the index of the first that starts at `offset` or later. */
static inline size_t matches_first_from(const match_vec *matches, size_t offset) {
    return VEC_COUNT_BELOW(matches, span.start, offset);
}

#endif
