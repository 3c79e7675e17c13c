/* Messages on standard error. Each is one line, with control characters escaped, so a path or
 * a query may be passed as it is. */
#ifndef LLGREP_OS_DIAG_H
#define LLGREP_OS_DIAG_H

#include "llgrep/base/buf.h"

/* Prints `llgrep: message`. Returns false, so that a failing function can return it. */
bool diag_error(const char *format, ...) PRINTF_LIKE(1, 2);

/* Prints `llgrep: note: message`, for what does not change the exit status. */
void diag_note(const char *format, ...) PRINTF_LIKE(1, 2);

/* Prints `llgrep: hint: message`, for advice. */
void diag_hint(const char *format, ...) PRINTF_LIKE(1, 2);

/* Prints an indented line that continues the message before it. */
void diag_detail(const char *format, ...) PRINTF_LIKE(1, 2);

/* Puts `place`, such as a line of a suite, in front of later messages; NULL ends that. */
void diag_set_place(const char *place);

#endif
