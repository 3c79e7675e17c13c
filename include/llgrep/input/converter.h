/* The programs that -z and --pre make text with. conversion.h runs them on one file. */
#ifndef LLGREP_INPUT_CONVERTER_H
#define LLGREP_INPUT_CONVERTER_H

#include "llgrep/input/packed.h"

/* Threads share it. */
struct converter {
    /* The words of --pre, which end in NULL. For -z this is NULL, and the first bytes of each file
     * pick its program. */
    const char *const *command;
    char *disassembler; /* The path of llvm-dis, or NULL if there is none or it is not needed. */
};

/* `command` may be NULL, and is borrowed. */
void converter_open(struct converter *converter, const char *const *command);

struct unpack_command {
    const char *words[3]; /* They end in NULL. */
};

/* The command that unpacks such a file from standard input. The format must have a program. */
struct unpack_command converter_command_for(const struct converter *converter,
                                            const struct packed_format *format);

void converter_close(struct converter *converter);

#endif
