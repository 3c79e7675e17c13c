/* Evaluates a plan on one file after another. */
#ifndef LLGREP_SEARCH_EVAL_H
#define LLGREP_SEARCH_EVAL_H

#include "llgrep/query/plan.h"
#include "llgrep/search/matcher.h"

struct step_state;

/* One for each thread. */
struct eval {
    const struct plan *plan;
    struct matcher matcher;
    struct step_state *states; /* by step index */
    bool first_match_only;     /* see struct row_options; false at first */
    struct str path;
    match_vec matches;
};

void eval_init(struct eval *eval, const struct plan *plan);

/* Starts on the file at `path`, which it borrows. Fails if the path alone rules the file out. */
bool eval_begin(struct eval *eval, struct str path);

/* Fills `matches`, in order, for the text of the file begun. They mean nothing if
 * `matcher.engine.error` is set afterwards. */
void eval_text(struct eval *eval, struct str text, enum language language);

void eval_free(struct eval *eval);

#endif
