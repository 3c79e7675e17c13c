/* Turns arguments into options. */
#ifndef LLGREP_CLI_COMMAND_LINE_H
#define LLGREP_CLI_COMMAND_LINE_H

#include "llgrep/cli/options.h"

/* Reads the arguments, of which the first is the program's name. For a line of a suite, `outer`
 * holds the options beside --suite; otherwise it is NULL. Reports errors. Free the options even
 * if this fails. */
bool command_line_parse(struct options *options, size_t count, char **words,
                        const struct options *outer);

#endif
