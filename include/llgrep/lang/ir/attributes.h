/* Function attributes: those of a header, and those that `#N` stands for. */
#ifndef LLGREP_LANG_IR_ATTRIBUTES_H
#define LLGREP_LANG_IR_ATTRIBUTES_H

#include "llgrep/base/map.h"
#include "llgrep/lang/instruction.h"
#include "llgrep/lang/outline.h"

/* Zero is ready for use, and reading again reuses the memory. */
struct attribute_groups {
    /* Its keys are a module and a number. Its entries are in the order of `groups`. */
    struct map by_number;
    VEC(struct words) groups;
    lexeme_vec lexemes;
    VEC(struct lexemes) words;
    struct arena arena;
};

void attribute_groups_read(struct attribute_groups *groups, struct str text,
                           const struct layout *layout, const struct outline *outline);

/* The attributes that `#N` stands for in a module, or NULL if it has no such group. */
const struct words *attribute_group(const struct attribute_groups *groups, size_t module,
                                    struct str number);

void attribute_groups_free(struct attribute_groups *groups);

/* What follows the parameters in the header of a `define` or a `declare`. */
struct lexemes header_after_parameters(struct lexemes header);

/* Removes the next function attribute or `#N` from the front of what follows the parameters, and
 * gives it. Returns false at the end. */
bool header_next_attribute(struct lexemes *rest, struct lexemes *attribute);

/* Adds an attribute in one spelling, without blanks or quotes: `memory(none)`, `target-cpu=x86-64`.
 * Returns the length of its name, the part before any `(` or `=`. */
size_t attribute_print(struct buf *out, struct lexemes attribute);

/* Adds an attribute from a query in that same spelling, but keeps its quotes. */
void attribute_respell(struct buf *out, struct str typed);

#endif
