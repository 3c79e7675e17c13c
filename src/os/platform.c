#include "llgrep/os/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <malloc.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#endif

size_t platform_processors(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

size_t platform_claim_descriptors(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return SIZE_MAX;
    struct rlimit raised = {limit.rlim_max, limit.rlim_max};
    return (size_t)(setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur);
}

int platform_open_quietly(int dir, const char *name, int flags) {
#ifdef O_NOATIME
    /* Only a file's owner may use O_NOATIME. After one refusal, it is not tried on other files. */
    static atomic_bool refused;
    if (!atomic_load_explicit(&refused, memory_order_relaxed)) {
        int fd = openat(dir, name, flags | O_NOATIME, 0);
        if (fd >= 0 || errno != EPERM)
            return fd;
        atomic_store(&refused, true);
    }
#endif
    return openat(dir, name, flags, 0);
}

/* A search of small files is mostly system calls, four for each file. Linux can close a range of
 * descriptors in one, which saves nearly a tenth of the time. */
static atomic_bool lazy_close_allowed;
static atomic_uint_fast64_t waiting_to_close; /* a bit for each descriptor */

/* ThreadSanitizer does not see close_range, and would take the next use of a number for a race
 * with the last. Its build closes the same descriptors one by one. */
static void close_range_of(int first, int count) {
#if defined(SYS_close_range) && !defined(WITHOUT_CLOSE_RANGE)
    if (syscall(SYS_close_range, first, first + count - 1, 0) == 0)
        return;
    atomic_store(&lazy_close_allowed, false);
#endif
    for (int fd = first; fd < first + count; fd++)
        close(fd);
}

static void close_waiting(void) {
    for (uint64_t bits = atomic_exchange(&waiting_to_close, 0); bits != 0;) {
        int first = __builtin_ctzll(bits);
        int count = __builtin_ctzll(~(bits >> first));
        close_range_of(first, count);
        bits &= UINT64_MAX << (first + count);
    }
}

void platform_close_lazily(int fd) {
    if (fd >= MOST_LAZY_DESCRIPTORS ||
        !atomic_load_explicit(&lazy_close_allowed, memory_order_relaxed)) {
        close(fd);
        return;
    }
    uint64_t others = atomic_fetch_or(&waiting_to_close, (uint64_t)1 << fd);
    if (__builtin_popcountll(others) >= MOST_LAZY_DESCRIPTORS / 2)
        close_waiting();
}

void platform_allow_lazy_close(bool allowed) {
    atomic_store(&lazy_close_allowed, allowed);
    if (!allowed)
        close_waiting();
}

/* Linux may queue a new thread behind the one that starts it, and move it only milliseconds later.
 * Forbidding it this processor for a moment moves it at once. */
bool platform_start_thread(pthread_t *thread, size_t stack_size, void *(*run)(void *),
                           void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    bool has_started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
#ifdef __linux__
    cpu_set_t allowed;
    int own = sched_getcpu();
    if (has_started && own >= 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        cpu_set_t others = allowed;
        CPU_CLR((size_t)own, &others);
        if (pthread_setaffinity_np(*thread, sizeof others, &others) == 0)
            pthread_setaffinity_np(*thread, sizeof allowed, &allowed);
    }
#endif
    return has_started;
}

enum {
    LARGE_BLOCK = 8 << 20 /* From this size on, a block has a mapping of its own. */
};

/* By default, glibc gives the buffers of each large file back to the kernel, and those of the next
 * file fault in again. That is a tenth of the time of a search of compiler output. */
void platform_keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BLOCK);
#endif
}

/* Touching a small page for the first time takes longer than reading into it. The advice covers the
 * block's whole mapping, because realloc would have to copy one that it had split. */
void platform_prefer_large_pages(void *block) {
#if defined(__linux__) && defined(MADV_HUGEPAGE)
    size_t size = malloc_usable_size(block);
    size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    if (size >= LARGE_BLOCK)
        madvise((char *)block - lead, lead + size, MADV_HUGEPAGE);
#else
    (void)block;
#endif
}

void platform_widen_pipe(int fd) {
#ifdef F_SETPIPE_SZ
    fcntl(fd, F_SETPIPE_SZ, 1 << 20);
#else
    (void)fd;
#endif
}

void platform_wait_patiently(void) {
#ifdef SCHED_BATCH
    if (sched_getscheduler(0) == SCHED_OTHER)
        sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
#endif
}

struct file_times platform_file_times(const struct stat *info) {
#ifdef __APPLE__
    return (struct file_times){info->st_mtimespec, info->st_ctimespec};
#else
    return (struct file_times){info->st_mtim, info->st_ctim};
#endif
}

double platform_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
