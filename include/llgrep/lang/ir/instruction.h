/* Takes one instruction of IR apart. It checks no more than it must, so that it reads the syntax of
 * every version of LLVM, and patterns, in which types and operands are left out. */
#ifndef LLGREP_LANG_IR_INSTRUCTION_H
#define LLGREP_LANG_IR_INSTRUCTION_H

#include "llgrep/lang/instruction.h"

/* Whether `run` starts with `%x =`, a known opcode or a word such as `tail`. It is a quick test,
 * for a caller that tries every lexeme. */
bool ir_may_start_instruction(struct lexemes run);

/* Fills in the head of the instruction that `run` starts with: its results, prefix and opcode.
 * `all` is set to just that head. Returns false if there is no word in the place of the opcode. */
bool ir_parse_head(struct instruction *instruction, struct lexemes run);

/* Fills in the head of the `declare` or `define` that `run` starts with, which is read like a call.
 * `all` ends before the body, or before the next statement. */
bool ir_parse_function_head(struct instruction *instruction, struct lexemes run);

bool ir_is_header(const struct instruction *instruction);

/* Whether all of `run` is one operand's value in a pattern. */
bool ir_is_pattern_value(struct lexemes run);

/* Parses the rest of an instruction whose head is filled in. `all` must cover all of it by now. */
void ir_parse_instruction(struct instruction_parser *parser, struct instruction *instruction);

/* See struct language. */
struct swap ir_swap(const struct instruction *instruction);

/* The length of the constant expression that `run` starts with, such as `add nsw (...)`; or 0. */
size_t constant_expression_length(struct lexemes run);

/* The length of the attribute that `run` starts with, arguments included. */
size_t attribute_length(struct lexemes run);

#endif
