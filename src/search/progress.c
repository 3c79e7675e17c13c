#include "llgrep/search/progress.h"

#include "llgrep/base/buf.h"
#include "llgrep/os/console.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    FIRST_DELAY_MS = 1000,
    INTERVAL_MS = 200,
};

/* Returns false if it is told to stop first. */
static bool pause_for(struct progress *progress, long milliseconds) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    long nanoseconds = deadline.tv_nsec + milliseconds * 1000000;
    deadline.tv_sec += nanoseconds / 1000000000;
    deadline.tv_nsec = nanoseconds % 1000000000;

    pthread_mutex_lock(&progress->lock);
    while (!progress->stopping &&
           pthread_cond_timedwait(&progress->stop, &progress->lock, &deadline) == 0)
        continue;
    bool stopping = progress->stopping;
    pthread_mutex_unlock(&progress->lock);
    return !stopping;
}

static void *show(void *argument) {
    struct progress *progress = argument;
    struct buf line = {0};
    for (long delay = FIRST_DELAY_MS; pause_for(progress, delay); delay = INTERVAL_MS) {
        size_t files = atomic_load(&progress->files);
        line.len = 0;
        buf_printf(&line, "llgrep: searching: %zu file%s, %zu MB", files, plural(files),
                   atomic_load(&progress->bytes) / 1000000);
        console_show_progress(buf_str(&line));
    }
    console_show_progress(str_of(""));
    buf_free(&line);
    return NULL;
}

void progress_start(struct progress *progress) {
    const char *terminal = getenv("TERM");
    if (!isatty(STDERR_FILENO) || (terminal && strcmp(terminal, "dumb") == 0))
        return;
    pthread_mutex_init(&progress->lock, NULL);
    pthread_cond_init(&progress->stop, NULL);
    progress->running = pthread_create(&progress->thread, NULL, show, progress) == 0;
}

void progress_stop(struct progress *progress) {
    if (!progress->running)
        return;
    pthread_mutex_lock(&progress->lock);
    progress->stopping = true;
    pthread_cond_signal(&progress->stop);
    pthread_mutex_unlock(&progress->lock);
    pthread_join(progress->thread, NULL);
    pthread_cond_destroy(&progress->stop);
    pthread_mutex_destroy(&progress->lock);
}
