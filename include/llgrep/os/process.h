/* Runs another program, without a shell. Its standard error is ours. */
#ifndef LLGREP_OS_PROCESS_H
#define LLGREP_OS_PROCESS_H

#include <unistd.h>

#ifndef __GLIBC__
extern char **environ;
#endif

struct process {
    pid_t id;
    int input, output; /* our ends of its standard input and output; -1 once closed */
};

/* Starts the program that `words` names, which end in NULL. A NULL `environment` is ours. Returns 0
 * or an errno value. */
int process_start(struct process *process, const char *const *words,
                  const char *const *environment);

/* Closes what is still open, and waits. Returns the exit status, or -1 if a signal ended it. */
int process_finish(struct process *process);

/* Closes a descriptor unless it is -1, and makes it that. */
void close_end(int *fd);

#endif
