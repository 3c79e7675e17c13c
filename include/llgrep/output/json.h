/* JSON Lines, a row each. */
#ifndef LLGREP_OUTPUT_JSON_H
#define LLGREP_OUTPUT_JSON_H

#include "llgrep/output/style.h"

format_function format_json;

/* Adds `text` as a JSON string, with U+FFFD for each byte that is not UTF-8. */
void json_add_string(struct buf *out, struct str text);

#endif
