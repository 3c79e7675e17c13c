/* --replace on a match of `inst:`. The match only says where its instruction is, so the instruction
 * is parsed again here. */
#ifndef LLGREP_EDIT_REWRITE_H
#define LLGREP_EDIT_REWRITE_H

#include "llgrep/lang/body.h"
#include "llgrep/lang/document.h"
#include "llgrep/match/match.h"

/* Set `document`, and zero the rest. It serves one match after another. */
struct rewriter {
    struct document *document;
    /* These are the edits of the last match. No two overlap, and their texts are in `new`. */
    VEC(struct splice) splices;
    struct buf new;

    const struct matched_instruction *instruction;
    /* The instruction's text. If it is in a check, plain names take the place of its regexes and
     * variables, at the same offsets. */
    struct buf code;
    struct span core;       /* from the opcode to the last operand */
    struct lexemes trailer; /* the words after the core in IR */
    struct span types;      /* the colon and the types in MLIR */
    struct buf flags;
    struct body body;
    mlir_token_vec tokens;
};

/* Works out the splices for one match. Returns NULL, or else why the match cannot be replaced. */
const char *rewrite_instruction(struct rewriter *rewriter, const struct match *match,
                                const char *template);

void rewriter_free(struct rewriter *rewriter);

/* The rest of this header is what rewrite.c asks of each language. All spans are in `code`. Each
 * function returns NULL, or else the reason why it has failed. */

/* Sets `core` and `flags`, and `trailer` or `types`. */
const char *llvm_find_core(struct rewriter *rewriter, struct span opcode);
const char *mlir_find_core(struct rewriter *rewriter, struct span opcode);

/* Adds the splices that put `new` in place of the core. */
const char *llvm_replace_core(struct rewriter *rewriter, struct span opcode);
const char *mlir_replace_core(struct rewriter *rewriter, struct span opcode);

/* Adds the splices that remove an operand with its type, its attributes and its comma. */
const char *llvm_remove_operand(struct rewriter *rewriter, struct span opcode, struct span operand);
const char *mlir_remove_operand(struct rewriter *rewriter, struct span opcode, struct span operand);

static inline bool str_has_part(struct str text, struct str part) {
    return memmem(text.ptr, text.len, part.ptr, part.len) != NULL;
}

static inline void rewriter_remove(struct rewriter *rewriter, struct span span) {
    VEC_PUSH(&rewriter->splices, (struct splice){span, str_of("")});
}

/* Removes an item of a list with the comma before it, or else with the one after it. */
void rewriter_remove_item(struct rewriter *rewriter, struct span item);

#endif
