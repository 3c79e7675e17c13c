/* Tells whether FileCheck accepts a regex. LLVM has a library of its own for POSIX's extended
 * regexes, which is stricter than libc's: it rejects `a|`, `a**` and `a*?`. */
#ifndef LLGREP_LANG_LIT_POSIX_REGEX_H
#define LLGREP_LANG_LIT_POSIX_REGEX_H

#include "llgrep/base/str.h"

/* Returns what is wrong with `regex`, or NULL. Adds the number of its groups to `groups`. */
const char *posix_regex_check(struct str regex, size_t *groups);

#endif
