#include "llgrep/os/process.h"

#include "llgrep/base/mem.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <sys/wait.h>
#include <unistd.h>

void close_end(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

/* No other program may inherit an end, or the pipe would never be seen to close. */
static int open_pipe(int ends[2]) {
    bool opened = pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
                  fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
    return opened ? 0 : errno;
}

static char **copy_words(const char *const *words) {
    VEC(char *) copy = {0};
    do
        VEC_PUSH(&copy, unconst(*words));
    while (*words++);
    return copy.items;
}

static int spawn(pid_t *id, int input, int output, char **words, char **environment) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!error)
        error =
            posix_spawnp(id, words[0], &actions, NULL, words, environment ? environment : environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

int process_start(struct process *process, const char *const *words,
                  const char *const *environment) {
    signal(SIGCHLD, SIG_DFL); /* if our parent ignores it, there is no status to wait for */
    char **own_words = copy_words(words);
    char **own_environment = environment ? copy_words(environment) : NULL;
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    int error = open_pipe(input);
    if (!error)
        error = open_pipe(output);
    if (!error)
        error = spawn(&process->id, input[0], output[1], own_words, own_environment);

    close_end(&input[0]);
    close_end(&output[1]);
    if (error) {
        close_end(&input[1]);
        close_end(&output[0]);
    }
    process->input = input[1];
    process->output = output[0];
    free(own_words);
    free(own_environment);
    return error;
}

int process_finish(struct process *process) {
    close_end(&process->input);
    close_end(&process->output);
    int status;
    while (waitpid(process->id, &status, 0) < 0)
        if (errno != EINTR)
            return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
