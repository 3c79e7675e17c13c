/* The tree of a file's scopes, and which names can live together in it. */
#ifndef LLGREP_LANG_SCOPES_H
#define LLGREP_LANG_SCOPES_H

#include "llgrep/base/str.h"

struct scope {
    struct span extent;
    size_t parent;    /* The root has NO_INDEX. */
    bool is_isolated; /* The names of the scopes around it are not visible in it. */
};

/* Scopes are in the order of their starts, so each comes right before those nested in it. */
typedef VEC(struct scope) scope_vec;

enum {
    FILE_SCOPE = 0 /* This is the root. */
};

/* The innermost scope that holds `offset`. */
size_t scopes_at(const scope_vec *scopes, size_t offset);

/* The indexes of `scope` and of all that are nested in it. */
struct range scopes_within(const scope_vec *scopes, size_t scope);

/* A name that something has in a scope, or is to get there. */
struct claim {
    size_t scope;
    unsigned space; /* Claims in different spaces never clash. */
    struct str name;
    /* The name that it has now. Two claims with the same present name already coexist, so they
     * never clash. */
    struct str present_name;
    bool is_private; /* It is not visible in nested scopes. That is true of MLIR's blocks. */
    bool clashes;
};

/* Sets `clashes` on any two claims to the same name, if one is visible in the other's scope. */
void scopes_find_clashes(const scope_vec *scopes, struct claim *claims, size_t count);

#endif
