/* What a whole file's tokens add up to: its names with their roles, and its functions. */
#ifndef LLGREP_LANG_OUTLINE_H
#define LLGREP_LANG_OUTLINE_H

#include "llgrep/lang/layout.h"

/* Zero is ready for use, and building again reuses the memory. */
struct outline {
    VEC(struct name) names; /* in order */
    function_vec functions; /* in order */
};

void outline_build(struct outline *outline, struct str text, const struct layout *layout);

/* Whether a name starts at `offset`. That is how to tell a label from a field name. */
bool outline_has_name_at(const struct outline *outline, size_t offset);

/* The function that `offset` belongs to, its comments included, or NULL. */
const struct function *outline_function_at(const struct outline *outline, size_t offset);

void outline_free(struct outline *outline);

/* These two each add one section; outline_build calls them. */
void outline_add_ir(struct outline *outline, struct str text, const struct section *section);
void outline_add_mir(struct outline *outline, struct str text, const struct section *section);

#endif
