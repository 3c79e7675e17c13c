/* Finds the FileCheck commands in a test's RUN lines, or in the headers of a Rust test. */
#ifndef LLGREP_LANG_LIT_READ_PREFIXES_H
#define LLGREP_LANG_LIT_READ_PREFIXES_H

#include "llgrep/lang/lit/prefixes.h"

/* `file_name` is the name of the test without its directory, or is empty if that is unknown. */
void prefixes_read(struct prefixes *prefixes, struct str text, const struct lit_script *script,
                   struct str file_name);

#endif
