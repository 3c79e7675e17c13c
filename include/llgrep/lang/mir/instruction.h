/* Divides the body of a machine function into instructions, and takes them apart. */
#ifndef LLGREP_LANG_MIR_INSTRUCTION_H
#define LLGREP_LANG_MIR_INSTRUCTION_H

#include "llgrep/lang/instruction.h"

/* Fills in the results, prefix and opcode of the instruction that is all of `run`. Returns false if
 * it is none. */
bool mir_parse_head(struct instruction *instruction, struct lexemes run);

/* Fills in the rest. A register's flags and class are the words of its operand. */
void mir_parse_instruction(struct instruction_parser *parser, struct instruction *instruction);

/* Adds the instructions of `body`, each with its head parsed. */
void mir_split(instruction_vec *instructions, struct lexemes body);

/* See struct language. */
struct swap mir_swap(const struct instruction *instruction);

#endif
