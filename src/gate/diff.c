#include "llgrep/gate/golden.h"

#include "llgrep/base/mem.h"
#include "llgrep/os/descriptor.h"
#include "llgrep/os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

static void feed(int *fd, struct str *rest) {
    ssize_t written = rest->len > 0 ? write(*fd, rest->ptr, rest->len) : 0;
    if (written > 0)
        *rest = str_from(*rest, (size_t)written);
    if (rest->len == 0 || (written < 0 && errno != EAGAIN && errno != EINTR))
        descriptor_close(fd);
}

static void drain(int *fd, struct buf *out) {
    enum {
        CHUNK = 64 * 1024
    };
    ssize_t got = read(*fd, buf_reserve(out, CHUNK), CHUNK);
    if (got > 0)
        out->len += (size_t)got;
    else if (got == 0 || errno != EINTR)
        descriptor_close(fd);
}

/* diff reads its inputs in an order of its own, so all three pipes are served at once. */
static void exchange(struct process *diff, struct str before, int *second, struct str after,
                     struct buf *out) {
    if (fcntl(diff->input, F_SETFL, O_NONBLOCK) != 0 || fcntl(*second, F_SETFL, O_NONBLOCK) != 0)
        return;
    while (diff->output >= 0) {
        struct pollfd ends[] = {{.fd = diff->input, .events = POLLOUT},
                                {.fd = *second, .events = POLLOUT},
                                {.fd = diff->output, .events = POLLIN}};
        if (poll(ends, COUNT_OF(ends), -1) < 0 && errno != EINTR)
            return;
        if (ends[0].revents)
            feed(&diff->input, &before);
        if (ends[1].revents)
            feed(second, &after);
        if (ends[2].revents)
            drain(&diff->output, out);
    }
}

bool diff_unified(struct buf *out, struct diff_side before, struct diff_side after) {
    int second[2];
    if (pipe(second) != 0)
        return false;
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", second[0]);
    const char *words[] = {"diff",      "-au", "--label", before.label, "--label",
                           after.label, "-",   path,      NULL};

    struct process diff;
    bool started = fcntl(second[1], F_SETFD, FD_CLOEXEC) == 0 &&
                   process_start(&diff, words, (const char *[]){"LC_ALL=C", NULL}) == 0;
    descriptor_close(&second[0]);
    if (started)
        exchange(&diff, before.text, &second[1], after.text, out);
    descriptor_close(&second[1]);
    return started && process_finish(&diff) == 1;
}
