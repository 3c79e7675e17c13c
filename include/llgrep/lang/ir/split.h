/* Divides the body of an IR function into instructions, without parsing their operands. */
#ifndef LLGREP_LANG_IR_SPLIT_H
#define LLGREP_LANG_IR_SPLIT_H

#include "llgrep/lang/instruction.h"

/* `body_start` is where the text of the body starts, after its brace. */
struct function_parts ir_function_parts(struct lexemes function, const char *body_start);

/* Adds the instructions of `body`, each with its head parsed. */
void ir_split(instruction_vec *instructions, struct lexemes body);

#endif
