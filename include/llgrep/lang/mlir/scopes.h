/* MLIR's regions as scopes, and the scope that each name belongs to. Only an edit needs these, so
 * an outline does not keep them. */
#ifndef LLGREP_LANG_MLIR_SCOPES_H
#define LLGREP_LANG_MLIR_SCOPES_H

#include "llgrep/lang/scopes.h"
#include "llgrep/lang/section.h"

/* Where one name of the code belongs. */
struct home {
    size_t offset;    /* The name starts here. */
    size_t scope;     /* The scope of its definition, or else that of its part of the file. */
    bool is_resolved; /* It has a definition. */
    bool is_port;     /* It defines a parameter after a keyword, as in `in %a`. */
};

typedef VEC(struct home) home_vec;

/* Adds a scope for one part of a file and for each of its regions, and a home for each name. */
void mlir_add_scopes(scope_vec *scopes, home_vec *homes, struct str text, struct span part);

#endif
