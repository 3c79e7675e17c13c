/* Evaluates a plan on one file after another. */
#ifndef LLGREP_MATCH_EVAL_H
#define LLGREP_MATCH_EVAL_H

#include "llgrep/match/matcher.h"
#include "llgrep/query/plan.h"

struct step_state;

/* One for each thread. */
struct eval {
    const struct plan *plan;
    struct matcher matcher;
    struct step_state *states;    /* indexed by the `index` of a step */
    bool *found_literals;         /* indexed like the plan's literals */
    struct piece_context context; /* The caller sets this for a piece, after `eval_begin`. */
    struct buf new_sides;
    struct str path;
    match_vec matches;
    bool holds_without_row; /* The only match is an empty one, which stands for the file. */
    /* If the caller sets this, the later matches of a line may be left out. */
    bool first_match_only;
    /* Only the new side of a log's diffs counts. `eval_init` sets this for `dump()` and `inst:`. */
    bool reads_new_sides;
};

void eval_init(struct eval *eval, const struct plan *plan);

/* Starts on the file at `path`, which it borrows. Returns false if the path alone rules the file
 * out. */
bool eval_begin(struct eval *eval, struct str path);

typedef bool candidate_test(const void *file, const struct prefilter *prefilter);

/* Whether the current file may match. Its text is not read: `may_have` answers for each term.
 */
bool eval_may_match(struct eval *eval, candidate_test *may_have, const void *file);

/* Fills `matches`, in order, for a text of the current file. They mean nothing if
 * `matcher_gave_up` afterwards. */
void eval_text(struct eval *eval, struct str text, const struct host *host);

void eval_free(struct eval *eval);

#endif
