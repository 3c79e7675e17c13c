/* What differs between systems. docs/limits.md lists what else goes beyond POSIX. */
#ifndef LLGREP_OS_PLATFORM_H
#define LLGREP_OS_PLATFORM_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>
#include <time.h>

/* How many processors this process may run on; at least 1. */
size_t platform_processors(void);

/* Raises the limit on open files as far as it goes, and returns it. */
size_t platform_claim_descriptors(void);

/* Opens a file of a walk for reading, without touching its time of last access if that is allowed.
 * Returns a descriptor, or -1 with errno set. */
int platform_open_quietly(int dir, const char *name, int flags);

/* Closes a descriptor that was only read from. Any thread may call. */
void platform_close_lazily(int fd);

/* While this is on, `platform_close_lazily` may leave up to MOST_LAZY_DESCRIPTORS open, and close
 * them many at a time. Turning it off closes those that are left. */
void platform_allow_lazy_close(bool allowed);

enum {
    MOST_LAZY_DESCRIPTORS = 63
};

/* Starts a thread, on another processor if there is one. Returns false if it cannot. */
bool platform_start_thread(pthread_t *thread, size_t stack_size, void *(*run)(void *),
                           void *argument);

/* Asks for large pages, if `block` is large. It is from malloc, and is about to be filled. */
void platform_prefer_large_pages(void *block);

/* Asks the allocator to keep what is freed for the next file. Call it before any thread starts. */
void platform_keep_freed_memory(void);

/* Lets a pipe hold as much as the system allows, so that its two ends wait less for each other. */
void platform_widen_pipe(int fd);

/* A program that writes to us through a pipe normally loses the processor to us after each write.
 * This stops that, for this thread and those that it starts. */
void platform_wait_patiently(void);

struct file_times {
    struct timespec modified; /* The last write, unless a program has set another time. */
    struct timespec changed;  /* The last change of any kind. No program can set it. */
};

struct file_times platform_file_times(const struct stat *info);

/* Seconds on a clock that never goes back. */
double platform_seconds(void);

#endif
