/* --transitions, as a listing or as JSON. */
#ifndef LLGREP_OUTPUT_TRANSITIONS_H
#define LLGREP_OUTPUT_TRANSITIONS_H

#include "llgrep/output/style.h"

format_function format_transitions;

#endif
