/* Writes to and closes file descriptors of any kind. */
#ifndef LLGREP_OS_DESCRIPTOR_H
#define LLGREP_OS_DESCRIPTOR_H

#include "llgrep/base/str.h"

/* Writes all of `bytes`, and waits if a pipe is full. Returns 0 or an errno value. */
int descriptor_write(int fd, struct str bytes);

/* Closes `*fd` and sets it to -1. It does nothing if `*fd` is -1 already. */
void descriptor_close(int *fd);

#endif
