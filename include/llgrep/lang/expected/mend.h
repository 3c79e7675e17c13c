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
    size_t start; /* The statement reaches from here to the end of the draft. */
    /* MLIR: the checks under this label close their regions, and this many are open. */
    bool keeps_regions;
    size_t depth;
    struct str dialect; /* MLIR: a bare `return` has this. It is empty until that is needed. */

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

/* Adds what the `pattern` that starts a statement leaves out of a call, as `llvm.abs.i8(i8 %x`
 * does. */
void mend_ir_start(struct draft *draft, struct str pattern);

/* Whether a check with the pattern `next` goes on with the statement, as the cases of a `switch`
 * do. */
bool ir_statement_goes_on(struct str statement, struct str next);

/* Ends each instruction of a body that was read from the draft with its line, parses it, and
 * removes those that are only words of prose. */
void mend_ir_body(const struct draft *draft, struct body *body);

/* Gives a bare `return` its dialect, in a body that has just been read lazily. A label seldom shows
 * enough of a function to tell that. */
void mend_mlir_body(const struct mender *mender, struct body *body);

/* These start and finish the code of the `count` directives under one label. */
void mend_mlir_start(struct mender *mender, const struct live_directive *directives, size_t count);
void mend_mlir_finish(struct mender *mender);

#endif
