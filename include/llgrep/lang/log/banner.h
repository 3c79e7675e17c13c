/* A banner is the line that opens each dump of a compiler log. LLVM and MLIR write it so:
 *
 *     ; *** IR Dump After SROAPass on f ***
 *     // -----// IR Dump After CSE (cse) //----- // */
#ifndef LLGREP_LANG_LOG_BANNER_H
#define LLGREP_LANG_LOG_BANNER_H

#include "llgrep/base/mem.h"
#include "llgrep/base/str.h"

#define BANNER_START "*** IR "
/* This opens each function in a diff of the whole module. */
#define DIFF_HEADING BANNER_START "for function "
/* Every banner has this. */
#define BANNER_WORD " IR "

enum dump_scope {
    DUMP_NOTHING, /* The pass changed nothing, or its code is not shown. */
    DUMP_DELETED, /* The pass deleted its function. */
    DUMP_LOOP,
    DUMP_FUNCTIONS,
    DUMP_MODULE,
};

/* Any span but the first two may be empty. */
struct dump {
    struct span extent;
    struct span banner;   /* The banner's line, without any code that follows on it. */
    struct span pass;     /* Such as `InstCombinePass` or `Combine redundant instructions`. */
    struct span argument; /* The pass's name on a command line, such as `instcombine`. */
    struct span function; /* The function that the banner names. */
    enum dump_scope scope;
    bool is_mlir;
    bool is_diff;   /* See lang/log/diff.h. */
    bool is_before; /* It shows the code that the pass was given. */
};

typedef VEC(struct dump) dump_vec;

static inline bool dump_shows_code(const struct dump *dump) {
    return dump->scope != DUMP_NOTHING && dump->scope != DUMP_DELETED;
}

/* Finds the first banner from `offset` on, which is the start of a line. The dump's extent is set
 * to reach the end of `text`. Returns false if there is none. */
bool banner_find(struct str text, size_t offset, struct dump *dump);

/* Whether the dump shows a loop without naming its function. Only an earlier dump can tell that. */
bool dump_lacks_function(struct str text, const struct dump *dump);

#endif
