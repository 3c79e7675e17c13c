/* A check is seldom a whole instruction. It may be cut short, have prose around it, or have a regex
 * in place of some flags. For each language, these functions make such a line one that parses. */
#ifndef LLGREP_LANG_EXPECTED_MEND_H
#define LLGREP_LANG_EXPECTED_MEND_H

#include "llgrep/lang/body.h"
#include "llgrep/lang/expected/draft.h"
#include "llgrep/lang/mlir/tokens.h"

/* Zero is ready for use. */
struct mender {
    struct draft draft;
    size_t start;   /* The statement reaches from here to the end of the draft. */
    bool is_absent; /* It comes from a `-NOT` check. */
    /* The next three members are for MLIR. */
    bool keeps_regions; /* The checks under this label close all the regions that they open. */
    size_t depth;       /* This many of those regions are open. */
    struct str dialect; /* the dialect of a bare `return`; empty until it is needed */

    struct buf closers;
    lexeme_vec lexemes;
    mlir_token_vec tokens;
    struct arena arena;
};

static inline struct str mender_statement(const struct mender *mender) {
    return str_from(buf_str(&mender->draft.text), mender->start);
}

/* Each of these mends the statement, and returns false if it is no code of that language. */
bool mend_ir(struct mender *mender);
bool mend_mir(struct mender *mender);
bool mend_mlir(struct mender *mender);

/* If `pattern` starts in the middle of a call, as `llvm.abs.i8(i8 %x` does, adds the `call @`. */
void mend_ir_start(struct draft *draft, struct str pattern);

/* Whether a check with the pattern `next` goes on with the statement, as the cases of a `switch`
 * do. */
bool ir_statement_goes_on(struct str statement, struct str next);

/* Parses the instructions of a body that was read from the draft. Each ends with its line, and
 * those that are only prose are removed. */
void mend_ir_body(const struct draft *draft, struct body *body);

/* Gives a bare `return` its dialect, in a body that has just been read lazily. A label seldom shows
 * enough of a function to tell that. */
void mend_mlir_body(const struct mender *mender, struct body *body);

/* These come before and after the statements under one label, which has `count` directives. */
void mend_mlir_start(struct mender *mender, const struct live_directive *directives, size_t count);
void mend_mlir_finish(struct mender *mender);

#endif
