/* JSON Lines, a row each. */
#ifndef LLGREP_OUTPUT_JSON_H
#define LLGREP_OUTPUT_JSON_H

#include "llgrep/output/style.h"

format_function format_json;

#endif
