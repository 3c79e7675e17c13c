#include "llgrep/input/converter.h"

#include "llgrep/os/locate.h"

void converter_open(struct converter *converter, const char *const *command) {
    *converter = (struct converter){command, command ? NULL : locate_program(DISASSEMBLER)};
}

/* llvm-dis gets no `-o -`. For a file with several modules, that would make it write to files named
 * `-.0` and `-.1`. */
struct unpack_command converter_command_for(const struct converter *converter,
                                            const struct packed_format *format) {
    assert(format->program);
    if (strcmp(format->program, DISASSEMBLER) != 0)
        return (struct unpack_command){{format->program, "-dc"}};
    return (struct unpack_command){
        {converter->disassembler ? converter->disassembler : DISASSEMBLER}};
}

void converter_close(struct converter *converter) {
    free(converter->disassembler);
}
