/* Compares the parts of a pattern that bind nothing with those of an instruction. */
#ifndef LLGREP_MATCH_INST_PARTS_H
#define LLGREP_MATCH_INST_PARTS_H

#include "llgrep/lang/ir/attributes.h"
#include "llgrep/query/inst/pattern.h"

/* Whether `actual` is the type `wanted`. An empty `wanted` is any. */
bool type_matches(struct lexemes wanted, struct lexemes actual);

/* The words that an instruction or an operand has, and where to look up its `#N`. */
struct word_source {
    struct words words;
    const struct attribute_groups *groups; /* or NULL */
    size_t module;
};

/* The word that is `wanted` or implies it; it is empty if there is none. With `swapped`, the
 * operands of a comparison have changed places, and so its predicate is the mirror image. */
struct lexemes word_find(struct lexemes wanted, const struct word_source *actual, bool swapped);

/* Whether a detail of MLIR is that keyword or string. `swapped` is as above. */
bool detail_is_spelled(const struct lexeme *wanted, const struct operand *detail, bool swapped);

/* Whether a test that looks in the list `wanted` sees the detail. One that looks for a predicate
 * sees all attributes too. */
bool detail_is_in(enum operand_list wanted, const struct operand *detail);

/* Whether `actual` is the constant that the pattern spells out, such as `undef` or `@llvm.abs.*`.
 */
bool literal_matches(const struct inst_pattern *pattern, struct engine *engine,
                     struct lexemes wanted, struct lexemes type, struct lexemes actual);

#endif
