/* Finds the mistakes in an instruction of a pattern that parses, and yet could never match. */
#ifndef LLGREP_QUERY_INST_MISTAKES_H
#define LLGREP_QUERY_INST_MISTAKES_H

#include "llgrep/lang/instruction.h"

/* Returns NULL, or the lexeme that is at fault, with the cause and the likely fix in `message`. */
const struct lexeme *inst_find_mistake(const struct instruction *instruction, struct buf *message);

/* Adds that `word` is no opcode, and which one may be meant. */
void explain_unknown_opcode(struct buf *message, struct str word);

#endif
