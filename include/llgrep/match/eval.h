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
    struct step_state *states; /* by step index */
    bool *found_literals;      /* by the index of a literal of the plan */
    bool first_match_only;     /* of each line; the others may then be left out. False at first. */
    struct piece_context context; /* of the next text. `eval_begin` makes it zero. */
    bool reads_new_sides; /* Only the new side of a log's diffs counts. `eval_init` sets it for
                             `dump()` and `inst:`. */
    struct buf new_sides;
    struct str path;
    match_vec matches;
    bool holds_without_row; /* the one match stands for the whole file */
};

void eval_init(struct eval *eval, const struct plan *plan);

/* Starts on the file at `path`, which it borrows. Returns false if the path alone rules the file
 * out. */
bool eval_begin(struct eval *eval, struct str path);

typedef bool candidate_test(const void *file, const struct prefilter *prefilter);

/* Whether the file begun may match, if it has no candidates but those that `may_have` allows for.
 */
bool eval_may_match(struct eval *eval, candidate_test *may_have, const void *file);

/* Fills `matches`, in order, for the text of the file begun. They mean nothing if
 * `matcher_gave_up` afterwards. */
void eval_text(struct eval *eval, struct str text, const struct host *host);

void eval_free(struct eval *eval);

#endif
