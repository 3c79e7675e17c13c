/* The line that opens each dump of a compiler log. LLVM writes
 * `; *** IR Dump After SROAPass on f ***`, and MLIR `// -----// IR Dump After CSE (cse) //-----
 * //`. */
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
    DUMP_NOTHING, /* the pass changed nothing, or is not shown */
    DUMP_DELETED, /* the pass deleted its function */
    DUMP_LOOP,
    DUMP_FUNCTIONS,
    DUMP_MODULE,
};

/* Any span but the first two may be empty. */
struct dump {
    struct span extent;
    struct span banner;   /* its line, but for any code that follows on it */
    struct span pass;     /* `InstCombinePass`, or `Combine redundant instructions` */
    struct span argument; /* the legacy pass manager's `instcombine` */
    struct span function; /* the one that the banner names */
    enum dump_scope scope;
    bool is_mlir;
    bool is_diff;   /* See lang/log/diff.h. */
    bool is_before; /* it shows what the pass was given */
};

typedef VEC(struct dump) dump_vec;

static inline bool dump_shows_code(const struct dump *dump) {
    return dump->scope != DUMP_NOTHING && dump->scope != DUMP_DELETED;
}

/* Finds the first banner from `offset` on, a line's start. Its dump reaches to the end of `text`.
 * Returns false if there is none. */
bool banner_find(struct str text, size_t offset, struct dump *dump);

/* Whether the dump is of a loop, and only an earlier dump can tell of which function. */
bool dump_lacks_function(struct str text, const struct dump *dump);

#endif
