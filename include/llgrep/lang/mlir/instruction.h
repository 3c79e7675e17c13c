/* Takes one operation of MLIR apart, so that its custom form and its generic form give the same
 * parts. It also reads patterns, which are operations with parts left out. */
#ifndef LLGREP_LANG_MLIR_INSTRUCTION_H
#define LLGREP_LANG_MLIR_INSTRUCTION_H

#include "llgrep/lang/instruction.h"

/* Whether `word` is spelled like the full name of an operation, as `arith.addi` is. */
bool mlir_spells_opcode(struct str word);

/* See struct language for these three. Parsing fails only in a pattern. */
bool mlir_parse_head(struct instruction *instruction, struct lexemes run);
void mlir_parse_instruction(struct instruction_parser *parser, struct instruction *instruction);
struct swap mlir_swap(const struct instruction *instruction);

#endif
