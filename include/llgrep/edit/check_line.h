/* One line of checks that a rename is followed into. */
#ifndef LLGREP_EDIT_CHECK_LINE_H
#define LLGREP_EDIT_CHECK_LINE_H

#include "llgrep/edit/edits.h"
#include "llgrep/edit/symbols.h"

struct check_line {
    struct symbols *symbols;
    struct edits *edits;
    struct str text; /* of the file, up to the end of the pattern */
    size_t start;    /* of the pattern */
    size_t number;
    size_t scope; /* of the function that it is about; FILE_SCOPE if that is not known */
    enum language_id language; /* of what it checks */
    bool is_live;              /* only then can it keep a symbol from being renamed */
    bool is_label;             /* it has the suffix -LABEL */
    bool is_literal;           /* it has no regexes or variables */
};

/* Leaves `symbol`, which may be NULL, alone for the sake of this line. */
static inline void check_line_refuse(const struct check_line *line, struct symbol *symbol,
                                     const char *why) {
    if (line->is_live)
        symbols_refuse(line->symbols, symbol, "the check on line %zu %s", line->number, why);
}

#endif
