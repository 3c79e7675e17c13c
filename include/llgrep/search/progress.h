/* A line on standard error, if that is a terminal, once a search has run for a second. */
#ifndef LLGREP_SEARCH_PROGRESS_H
#define LLGREP_SEARCH_PROGRESS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* A progress line that is all zeros has not been started. Any thread may add to the counts. */
struct progress {
    atomic_size_t files, bytes;
    bool running, stopping;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t stop;
};

void progress_start(struct progress *progress);

/* Takes the line away. It need not have been started. */
void progress_stop(struct progress *progress);

#endif
