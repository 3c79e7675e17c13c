/* Compiles the value of an `inst:` term. */
#ifndef LLGREP_QUERY_INST_COMPILE_H
#define LLGREP_QUERY_INST_COMPILE_H

#include "llgrep/query/inst/pattern.h"

/* Returns NULL after setting the problem. */
struct inst_pattern *inst_pattern_compile(struct compiler *compiler);

#endif
