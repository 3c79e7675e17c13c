/* Keeps --update from replacing a test, as it would if the golden's name were forgotten. */
#ifndef LLGREP_GATE_OVERWRITE_H
#define LLGREP_GATE_OVERWRITE_H

#include "llgrep/base/str.h"

/* Whether the file at `path`, which holds `bytes`, is a source and no output of llgrep. */
bool is_source_file(const char *path, struct str bytes);

#endif
