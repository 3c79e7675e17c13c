#include "llgrep/os/process.h"

#include "llgrep/base/mem.h"
#include "llgrep/os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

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

/* llgrep ignores these two signals, and a program would inherit that. */
static int restore_signals(posix_spawnattr_t *attributes) {
    sigset_t ignored;
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    sigaddset(&ignored, SIGXFSZ);
    int error = posix_spawnattr_setsigdefault(attributes, &ignored);
    return error ? error : posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETSIGDEF);
}

/* `streams` become its standard input, output and error, except for any that is -1. */
static int spawn(pid_t *id, const int streams[3], char **words, char **environment) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    if (posix_spawn_file_actions_init(&actions) != 0 || posix_spawnattr_init(&attributes) != 0)
        mem_exhausted();
    int error = restore_signals(&attributes);
    for (int fd = 0; fd < 3 && !error; fd++)
        if (streams[fd] >= 0)
            error = posix_spawn_file_actions_adddup2(&actions, streams[fd], fd);
    if (!error)
        error = posix_spawnp(id, words[0], &actions, &attributes, words,
                             environment ? environment : environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void close_ends(struct process *process) {
    descriptor_close(&process->input);
    descriptor_close(&process->output);
    descriptor_close(&process->errors);
}

static int start(struct process *process, const char *const *words, const char *const *environment,
                 int given_input, bool captures_errors) {
    /* A program that another thread started in the middle of `open_pipe` would inherit the ends. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    char **own_words = copy_words(words);
    char **own_environment = environment ? copy_words(environment) : NULL;
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    int errors[2] = {-1, -1};
    pid_t id = 0;
    pthread_mutex_lock(&lock);
    signal(SIGCHLD, SIG_DFL); /* If our parent ignores it, there is no status to wait for. */
    int error = open_pipe(output);
    if (!error && given_input < 0)
        error = open_pipe(input);
    if (!error && captures_errors)
        error = open_pipe(errors);
    if (!error)
        error = spawn(&id, (int[]){given_input < 0 ? input[0] : given_input, output[1], errors[1]},
                      own_words, own_environment);
    pthread_mutex_unlock(&lock);

    descriptor_close(&input[0]);
    descriptor_close(&output[1]);
    descriptor_close(&errors[1]);
    *process = (struct process){error ? 0 : id, input[1], output[0], errors[0], 0};
    if (error)
        close_ends(process);
    free(own_words);
    free(own_environment);
    return error;
}

int process_start(struct process *process, const char *const *words,
                  const char *const *environment) {
    return start(process, words, environment, -1, false);
}

int process_start_captured(struct process *process, const char *const *words, int input) {
    return start(process, words, NULL, input, true);
}

bool process_has_exited(const struct process *process) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

int process_finish(struct process *process) {
    assert(process->id > 0);
    close_ends(process);
    pid_t id = process->id;
    process->id = 0;
    int status;
    while (waitpid(id, &status, 0) < 0)
        if (errno != EINTR)
            return -1;
    process->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

void process_stop(struct process *process) {
    if (process->id > 0) {
        kill(process->id, SIGTERM);
        process_finish(process);
    }
}
