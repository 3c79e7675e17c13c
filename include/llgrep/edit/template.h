/* The text of --replace or --rename, where `$0`, `$1`, `${name}` and `$$` stand for other text. */
#ifndef LLGREP_EDIT_TEMPLATE_H
#define LLGREP_EDIT_TEMPLATE_H

#include "llgrep/match/match.h"
#include "llgrep/query/plan.h"

/* Checks that each term that gives rows has all the groups and variables that `template` names. If
 * one does not, this reports the place and fails. */
bool template_check(const char *option, const char *template, const struct plan *plan);

/* Adds what `template` becomes for `match`, with `whole` for `$0`. It must have been checked. */
void template_expand(struct buf *out, const char *template, const struct match *match,
                     struct str whole);

/* The same for a match of `inst:`, which has `${x}`, `${x.type}` and `${flags}` in place of groups.
 * Returns NULL, or else says what this match lacks. */
const char *template_expand_instruction(struct buf *out, const char *template,
                                        const struct match *match, struct str whole,
                                        struct str flags);

#endif
