/* Compares the parts of a pattern that bind nothing with those of an instruction. */
#ifndef LLGREP_MATCH_INST_PARTS_H
#define LLGREP_MATCH_INST_PARTS_H

#include "llgrep/lang/ir/attributes.h"
#include "llgrep/query/inst_pattern.h"

/* Whether `actual` is the type `wanted`. An empty `wanted` is any. */
bool type_matches(struct lexemes wanted, struct lexemes actual);

/* The words that an instruction or an operand has, and where to look up its `#N`. */
struct word_source {
    struct words words;
    const struct attribute_groups *groups; /* or NULL */
    size_t module;
};

/* Whether the word is there or implied. With `swapped`, the operands of a comparison have changed
 * places, and so its predicate is the mirror image. */
bool word_is_present(struct lexemes wanted, const struct word_source *actual, bool swapped);

/* Whether `actual` is the constant that the pattern spells out, such as `undef` or `@llvm.abs.*`.
 */
bool literal_matches(const struct inst_pattern *pattern, struct engine *engine,
                     struct lexemes wanted, struct lexemes type, struct lexemes actual);

#endif
