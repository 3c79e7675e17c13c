/* The parser of FileCheck's patterns. It reads them as FileCheck 22 does, except that it goes on
 * after a mistake. It looks neither into a regex nor at other directives. */
#ifndef LLGREP_LANG_LIT_PARTS_H
#define LLGREP_LANG_LIT_PARTS_H

#include "llgrep/base/str.h"

enum part_kind {
    PART_TEXT,
    PART_REGEX,      /* {{[0-9]+}} */
    PART_DEFINITION, /* [[X:%.*]] */
    PART_USE,        /* [[X]] */
    PART_NUMERIC,    /* [[#%x,X:Y+1]], [[#X]] or [[@LINE+1]] */
};

/* A span is empty if the part has no such thing. */
struct part {
    enum part_kind kind;
    struct span span;       /* with its brackets; an unclosed part takes the rest of the pattern */
    struct span name;       /* the variable that it defines or, in PART_USE, uses; with any `$` */
    struct span regex;      /* the regex of PART_REGEX or PART_DEFINITION */
    struct span expression; /* what the number of PART_NUMERIC must equal */
    const char *error;      /* why FileCheck rejects the part, or NULL */
};
typedef VEC(struct part) part_vec;

/* Makes `parts` the list of the parts of `pattern`, a span of `text`. They follow each other
 * without gaps, and leave out the blanks at both ends. A `{LITERAL}` pattern is all text. */
void parts_parse(part_vec *parts, struct str text, struct span pattern, bool is_literal);

/* Moves `name` on to the next variable that the expression of a numeric part uses. `name` must be
 * zero at first. Returns false at the end. */
bool part_next_operand(const struct part *part, struct str text, struct span *name);

static inline bool part_defines_variable(const struct part *part) {
    return part->kind != PART_USE && part->name.start < part->name.end;
}

#endif
