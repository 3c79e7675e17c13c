/* Warnings as clang prints them: the place and the message, the line, a caret and the fix. */
#ifndef LLGREP_OUTPUT_DIAGNOSTIC_H
#define LLGREP_OUTPUT_DIAGNOSTIC_H

#include "llgrep/output/style.h"

format_function format_diagnostic;

#endif
