/* The commands of a lit test. lit ignores comment syntax, and so does this. */
#ifndef LLGREP_LANG_LIT_SCRIPT_H
#define LLGREP_LANG_LIT_SCRIPT_H

#include "llgrep/base/buf.h"
#include "llgrep/base/mem.h"

/* The share of a command that one line holds. */
struct lit_piece {
    struct span line;   /* the whole line, with its line end */
    size_t keyword;     /* where `RUN:` starts */
    struct span text;   /* in the file, without a continuing backslash */
    size_t joined_from; /* where that text is in `joined` */
};

struct lit_command {
    struct span joined; /* its text, in `joined` */
    struct span pieces; /* indexes */
};

/* Zero is ready for use, and reading again reuses the memory. */
struct lit_script {
    VEC(struct lit_command) commands; /* the RUN commands, in order */
    VEC(struct lit_piece) pieces;     /* in order */
    struct buf joined;
    struct buf definitions; /* the values of DEFINE and REDEFINE, joined likewise, one a line */
};

void lit_read(struct lit_script *script, struct str text);

/* The piece on the line that holds `offset`, or NULL. */
const struct lit_piece *lit_piece_at(const struct lit_script *script, size_t offset);

void lit_free(struct lit_script *script);

#endif
