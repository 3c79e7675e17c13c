/* The numbers that LLVM gives to values which have no name in the text. */
#ifndef LLGREP_LANG_IR_NUMBERING_H
#define LLGREP_LANG_IR_NUMBERING_H

#include "llgrep/lang/instruction.h"

/* Gives each unnamed result among the instructions of a function its number. */
void ir_number_results(struct instruction_parser *parser, instruction_vec *instructions,
                       struct lexemes parameters);

/* Whether the instruction has a result. To find that out, a call is parsed. */
bool ir_has_result(struct instruction_parser *parser, struct instruction *instruction);

#endif
