/* The text of --replace or --rename, where `$0`, `$1`, `${name}` and `$$` stand for other text. */
#ifndef LLGREP_EDIT_TEMPLATE_H
#define LLGREP_EDIT_TEMPLATE_H

#include "llgrep/match/match.h"
#include "llgrep/query/plan.h"

/* Fails, and says why, unless each term that gives rows has the groups that `template` names. */
bool template_check(const char *option, const char *template, const struct plan *plan);

/* Adds a checked template for `match`, with `whole` for `$0`. */
void template_expand(struct buf *out, const char *template, const struct match *match,
                     struct str whole);

#endif
