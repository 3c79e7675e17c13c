/* Finds the mistakes in an `inst:` pattern that its parser lets through, and explains them. */
#ifndef LLGREP_QUERY_INST_MISTAKES_H
#define LLGREP_QUERY_INST_MISTAKES_H

#include "llgrep/lang/instruction.h"
#include "llgrep/query/compiler.h"

/* Checks the words and the operands of an instruction of IR against its opcode. Returns the lexeme
 * that is at fault, and adds the cause and the likely fix to `message`. Returns NULL if all is
 * well. */
const struct lexeme *inst_find_mistake(const struct instruction *instruction, struct buf *message);

/* Adds a message that `word` is not an opcode, and says which one may be meant. */
void explain_unknown_opcode(struct buf *message, struct str word);

/* Gives the hint for a pattern of MLIR that does not make a walk take `.mlir` files. */
void advise_on_walk(const struct compiler *compiler);

/* Gives a hint if a step of an `inst:` pattern has `!nsw` or the like. */
void advise_on_attachments(const struct compiler *compiler, struct lexemes step);

/* Returns the first `where`, `not` or `in` in a step that is probably meant as an operator, and
 * gives that operator in `meant`. Returns NULL if there is none. */
const struct lexeme *find_lower_case_operator(struct lexemes step, const char **meant);

#endif
