/* Asks the disk where things are. Each `char *` result is the caller's to free. */
#ifndef LLGREP_OS_LOCATE_H
#define LLGREP_OS_LOCATE_H

#include <stdbool.h>

bool is_directory(const char *path);

/* The absolute path of `path`, with no links in its directories. A file need not exist, and stays
 * itself if it is a link. Returns NULL with errno set if its directory cannot be found. */
char *locate_absolute(const char *path);

/* The nearest directory, from the current one up, that has a `.git`; or NULL. */
char *locate_repository(void);

/* The path of the program `name` on PATH, or else of the newest `name-N` there, or else NULL. */
char *locate_program(const char *name);

#endif
