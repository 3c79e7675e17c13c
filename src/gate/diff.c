#include "llgrep/gate/diff.h"

#include "llgrep/base/mem.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum channel {
    CHANNEL_BEFORE,
    CHANNEL_AFTER,
    CHANNEL_DIFF,
    CHANNEL_COUNT,
};

/* The two ends of each pipe; -1 is closed. */
struct pipes {
    struct pollfd ours[CHANNEL_COUNT];
    int theirs[CHANNEL_COUNT];
};

static void close_end(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static bool open_pipes(struct pipes *pipes) {
    bool opened = true;
    for (size_t i = 0; i < CHANNEL_COUNT; i++) {
        int ends[2] = {-1, -1};
        bool reads = i == CHANNEL_DIFF;
        opened = opened && pipe(ends) == 0;
        int ours = reads ? ends[0] : ends[1];
        opened = opened && fcntl(ours, F_SETFD, FD_CLOEXEC) == 0 &&
                 fcntl(ours, F_SETFL, O_NONBLOCK) == 0;
        pipes->ours[i] = (struct pollfd){.fd = ours, .events = reads ? POLLIN : POLLOUT};
        pipes->theirs[i] = reads ? ends[1] : ends[0];
    }
    return opened;
}

static bool spawn(pid_t *child, const struct pipes *pipes, const char *before_label,
                  const char *after_label) {
    char paths[2][32];
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        snprintf(paths[i], sizeof paths[i], "/dev/fd/%d", pipes->theirs[i]);
    char *argv[] = {(char[]){"diff"},
                    (char[]){"-au"},
                    (char[]){"--label"},
                    str_copy(str_of(before_label)),
                    (char[]){"--label"},
                    str_copy(str_of(after_label)),
                    paths[CHANNEL_BEFORE],
                    paths[CHANNEL_AFTER],
                    NULL};
    char *environment[] = {(char[]){"LC_ALL=C"}, NULL};

    posix_spawn_file_actions_t actions;
    bool spawned = posix_spawn_file_actions_init(&actions) == 0;
    if (spawned) {
        spawned = posix_spawn_file_actions_adddup2(&actions, pipes->theirs[CHANNEL_DIFF],
                                                   STDOUT_FILENO) == 0 &&
                  posix_spawnp(child, argv[0], &actions, NULL, argv, environment) == 0;
        posix_spawn_file_actions_destroy(&actions);
    }
    free(argv[3]);
    free(argv[5]);
    return spawned;
}

static void feed(struct pollfd *end, struct str *rest) {
    ssize_t written = rest->len > 0 ? write(end->fd, rest->ptr, rest->len) : 0;
    if (written > 0)
        *rest = str_from(*rest, (size_t)written);
    if (rest->len == 0 || (written < 0 && errno != EAGAIN && errno != EINTR))
        close_end(&end->fd);
}

static void drain(struct pollfd *end, struct buf *out) {
    enum {
        CHUNK = 64 * 1024
    };
    ssize_t got = read(end->fd, buf_reserve(out, CHUNK), CHUNK);
    if (got > 0)
        out->len += (size_t)got;
    else if (got == 0 || (errno != EAGAIN && errno != EINTR))
        close_end(&end->fd);
}

/* diff reads its inputs in an order of its own, so all three pipes are served at once. */
static void exchange(struct pipes *pipes, struct str texts[2], struct buf *out) {
    while (pipes->ours[CHANNEL_DIFF].fd >= 0) {
        if (poll(pipes->ours, CHANNEL_COUNT, -1) < 0 && errno != EINTR)
            return;
        for (size_t i = 0; i < CHANNEL_DIFF; i++)
            if (pipes->ours[i].fd >= 0 && pipes->ours[i].revents)
                feed(&pipes->ours[i], &texts[i]);
        if (pipes->ours[CHANNEL_DIFF].revents)
            drain(&pipes->ours[CHANNEL_DIFF], out);
    }
}

bool diff_unified(struct buf *out, struct diff_side before, struct diff_side after) {
    struct pipes pipes;
    pid_t child = 0;
    bool spawned = open_pipes(&pipes) && spawn(&child, &pipes, before.label, after.label);
    for (size_t i = 0; i < CHANNEL_COUNT; i++)
        close_end(&pipes.theirs[i]);
    if (spawned)
        exchange(&pipes, (struct str[]){before.text, after.text}, out);
    for (size_t i = 0; i < CHANNEL_COUNT; i++)
        close_end(&pipes.ours[i].fd);
    int status;
    return spawned && waitpid(child, &status, 0) == child && WIFEXITED(status) &&
           WEXITSTATUS(status) == 1;
}
