/* Finds the mistakes in an instruction of a pattern that parses, and yet could never match. */
#ifndef LLGREP_QUERY_INST_MISTAKES_H
#define LLGREP_QUERY_INST_MISTAKES_H

#include "llgrep/lang/instruction.h"
#include "llgrep/query/compiler.h"

/* Returns NULL, or the lexeme that is at fault, with the cause and the likely fix in `message`. */
const struct lexeme *inst_find_mistake(const struct instruction *instruction, struct buf *message);

/* Adds that `word` is no opcode, and which one may be meant. */
void explain_unknown_opcode(struct buf *message, struct str word);

/* Gives the hint for a pattern of MLIR that does not make a walk take `.mlir` files. */
void advise_on_walk(const struct compiler *compiler);

/* Gives a hint if a step of an `inst:` pattern has `!nsw` or the like. */
void advise_on_attachments(const struct compiler *compiler, struct lexemes step);

/* Returns the first `where`, `not` or `in` in a step that is probably meant as an operator, and
 * gives that operator in `meant`. Returns NULL if there is none. */
const struct lexeme *find_lower_case_operator(struct lexemes step, const char **meant);

#endif
