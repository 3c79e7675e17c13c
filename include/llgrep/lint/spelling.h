/* Works out which directive a misspelled word was meant to be. */
#ifndef LLGREP_LINT_SPELLING_H
#define LLGREP_LINT_SPELLING_H

#include "llgrep/lint/linter.h"

enum {
    MOST_RIVALS = 64 /* A word is compared with this many prefixes, and with its neighbours'. */
};

/* The ways in which a word can be wrong, from the most certain to the least. */
enum slip {
    SLIP_NONE,      /* The word is right. */
    SLIP_CASE,      /* It has the wrong case, or `_` for `-`. */
    SLIP_SUFFIX,    /* Its prefix is right, and its suffix is not. */
    SLIP_PARTS,     /* Its parts are in the wrong order, or one is missing or doubled. */
    SLIP_PREFIX,    /* Its prefix is misspelled. */
    SLIP_UNRELATED, /* It is no near miss of a live directive. */
};

struct respelling {
    enum slip slip;
    struct buf meant;  /* the word that it should be */
    bool is_ambiguous; /* `meant` is only one of several guesses. */
    bool has_suffix;
};

/* Whether `stem`, which is near the prefix `rival`, has a mark that switches a line off: XCHECK,
 * xHECK, _CHECK or C_HECK. */
bool is_switched_off(struct str stem, struct str rival);

/* Whether `stem`, which is taken for a typo of the live prefix `rival`, is just as likely to be a
 * prefix that is no longer enabled, as HEXBE is beside HEXLE. */
bool may_be_retired_prefix(struct linter *linter, struct str stem, struct str rival);

/* Compares `word` with the prefixes that are live. It is the word of `head`, or that word joined to
 * the next. The memory of `result` is reused. */
void respell(struct respelling *result, struct linter *linter, const struct head *head,
             struct str word);

#endif
