/* Standard output, standard error and the progress line, kept in order. Any thread may call
 * these functions.
 *
 * A write to a closed pipe ends the program quietly, by SIGPIPE. Any other failed write to
 * standard output ends it with a message and status 2. */
#ifndef LLGREP_OS_CONSOLE_H
#define LLGREP_OS_CONSOLE_H

#include "llgrep/base/str.h"

/* Takes charge of the signals that a write can raise. Call it first. */
void console_open(void);

/* For a run that writes files, which must not stop halfway. From now on, a failed write only drops
 * the rest of the output. `console_close` then reports the failure, unless it was a closed pipe. */
void console_outlive_output(void);

/* Flushes and closes standard output. Call it last. */
void console_close(void);

/* Writes to standard output, through a buffer. */
void console_write(struct str bytes);

/* Flushes standard output if someone may be waiting for it: always on a terminal, and otherwise
 * a few dozen times a second. */
void console_tick(void);

void console_flush(void);

/* Writes to standard error, after what is buffered for standard output. */
void console_write_error(struct str bytes);

/* Shows `line` on standard error until the next write. An empty line takes it away. */
void console_show_progress(struct str line);

#endif
