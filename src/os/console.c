#include "llgrep/os/console.h"

#include "llgrep/base/status.h"
#include "llgrep/os/descriptor.h"
#include "llgrep/os/platform.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define FLUSH_INTERVAL 0.025 /* seconds */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char pending[64 * 1024];
static size_t pending_len;
static double last_flush;
static bool is_terminal;
static bool progress_shown;
static bool outlives_output;
static int output_error; /* the errno value of a write that has failed, or 0 */

static _Noreturn void fail(int error) {
    if (error == EPIPE) {
        signal(SIGPIPE, SIG_DFL);
        raise(SIGPIPE);
    } else {
        fprintf(stderr, "llgrep: cannot write to standard output: %s\n", strerror(error));
    }
    _exit(STATUS_ERROR);
}

static void hide_progress(void) {
    if (progress_shown)
        descriptor_write(STDERR_FILENO, str_of("\r\033[K"));
    progress_shown = false;
}

static void write_now(struct str bytes) {
    if (bytes.len == 0 || output_error)
        return;
    hide_progress();
    output_error = descriptor_write(STDOUT_FILENO, bytes);
    if (output_error && !outlives_output)
        fail(output_error);
    last_flush = platform_seconds();
}

static void flush(void) {
    write_now((struct str){pending, pending_len});
    pending_len = 0;
}

void console_open(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    is_terminal = isatty(STDOUT_FILENO);
}

void console_outlive_output(void) {
    outlives_output = true;
}

void console_close(void) {
    flush();
    if (output_error && output_error != EPIPE)
        fail(output_error);
    if (close(STDOUT_FILENO) != 0 && errno != EBADF && errno != EINTR)
        fail(errno);
}

void console_write(struct str bytes) {
    pthread_mutex_lock(&lock);
    if (bytes.len > sizeof pending - pending_len)
        flush();
    if (bytes.len > sizeof pending) {
        write_now(bytes);
    } else {
        memcpy(pending + pending_len, bytes.ptr, bytes.len);
        pending_len += bytes.len;
    }
    pthread_mutex_unlock(&lock);
}

void console_tick(void) {
    pthread_mutex_lock(&lock);
    if (pending_len > 0 && (is_terminal || platform_seconds() - last_flush > FLUSH_INTERVAL))
        flush();
    pthread_mutex_unlock(&lock);
}

void console_flush(void) {
    pthread_mutex_lock(&lock);
    if (pending_len > 0)
        flush();
    pthread_mutex_unlock(&lock);
}

void console_write_error(struct str bytes) {
    pthread_mutex_lock(&lock);
    flush();
    hide_progress();
    descriptor_write(STDERR_FILENO, bytes);
    pthread_mutex_unlock(&lock);
}

void console_show_progress(struct str line) {
    pthread_mutex_lock(&lock);
    flush();
    hide_progress();
    descriptor_write(STDERR_FILENO, line);
    progress_shown = line.len > 0;
    pthread_mutex_unlock(&lock);
}
