/* Says what to type in place of an option that llgrep does not have. */
#ifndef LLGREP_CLI_UNKNOWN_FLAG_H
#define LLGREP_CLI_UNKNOWN_FLAG_H

#include "llgrep/base/str.h"

/* Reports `--name` as an error, and returns false. */
bool refuse_long_flag(struct str name);

/* Reports `-letter`, which was typed as part of `word`, as an error, and returns false. */
bool refuse_short_flag(char letter, const char *word);

/* LLVM's tools take `-lint` for `--lint`, but here it means `-l -i -n -t`. This prints a hint if
 * `word` is such a long option with one dash. */
void hint_at_single_dash(const char *word);

#endif
