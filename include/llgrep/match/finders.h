/* The finders that need no header of their own. Each adds the matches of one field. */
#ifndef LLGREP_MATCH_FINDERS_H
#define LLGREP_MATCH_FINDERS_H

#include "llgrep/match/matcher.h"

/* names.c */
void find_refs(struct finder *finder);
void find_defs(struct finder *finder);
void find_uses(struct finder *finder);
void find_unused(struct finder *finder);

/* code.c. This serves code:, ir: and mir:, whose matches never span lines. */
void find_code(struct finder *finder);

/* text.c */
void find_full(struct finder *finder);
void find_comment(struct finder *finder);

/* lit.c */
void find_run(struct finder *finder);
void find_check(struct finder *finder);
void find_dead(struct finder *finder);

/* lint.c */
void find_lint(struct finder *finder);

#endif
