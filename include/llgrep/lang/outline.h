/* What a whole file's tokens add up to: its names with their roles, and its functions. */
#ifndef LLGREP_LANG_OUTLINE_H
#define LLGREP_LANG_OUTLINE_H

#include "llgrep/lang/section.h"

/* Zero is ready for use, and building again reuses the memory. */
struct outline {
    VEC(struct name) names;   /* in order */
    function_vec functions;   /* in order */
    VEC(size_t) declarations; /* where each `declare` starts, in order */
};

/* Completes an outline to which every section has been added: puts the machine functions among
 * the others, and gives each function its name. */
void outline_finish(struct outline *outline, const function_vec *machine_functions);

/* The index of the first name that starts at `offset` or later. */
size_t outline_first_name_from(const struct outline *outline, size_t offset);

/* Whether a name starts at `offset`. That is how to tell a label from a field name. */
bool outline_has_name_at(const struct outline *outline, size_t offset);

/* The function that `offset` belongs to, its comments included, or NULL. */
const struct function *outline_function_at(const struct outline *outline, size_t offset);

void outline_free(struct outline *outline);

#endif
