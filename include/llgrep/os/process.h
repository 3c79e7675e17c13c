/* Runs another program, without a shell. Any thread may do so. */
#ifndef LLGREP_OS_PROCESS_H
#define LLGREP_OS_PROCESS_H

#include <stdbool.h>
#include <unistd.h>

#ifndef __GLIBC__
extern char **environ;
#endif

struct process {
    pid_t id; /* It is 0 once the program has been waited for. */
    /* Our ends of its standard input, output and error. Each is -1 if it is closed or no pipe. */
    int input, output, errors;
    int signal; /* The signal that has ended it, or 0. */
};

/* Starts the command `words`, which end in NULL. It shares our standard error, and our environment
 * if `environment` is NULL. Returns 0 or an errno value. */
int process_start(struct process *process, const char *const *words,
                  const char *const *environment);

/* Does the same, but makes its standard error a pipe too. Unless `input` is -1, the program reads
 * that descriptor and not a pipe from us. */
int process_start_captured(struct process *process, const char *const *words, int input);

/* Whether `process_finish` would not have to wait. */
bool process_has_exited(const struct process *process);

/* Closes what is still open, and waits. Returns the exit status, or -1 if a signal ended it. */
int process_finish(struct process *process);

/* Tells the program to end and waits for it, unless it has been waited for. */
void process_stop(struct process *process);

#endif
