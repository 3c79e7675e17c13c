/* Makes calls fail on request. The linker's --wrap sends llgrep's own calls here.
 *
 * FAULT names the fault:
 *   threads, jit    no thread starts; the JIT compiles nothing
 *   vanish          victim.ll is deleted just before it is opened
 *   pipe            it is replaced by a named pipe
 *   shrink, grow    after the first read of it, it is emptied, or gains a line
 *   changed        it gains a line just before it is opened for the second time
 *   io              reading it fails
 *   short           each read of it gives only a few bytes
 *   memory          allocation number FAULT_AT fails
 *   kill, full      step number FAULT_AT of writing a file kills the process, or finds no space
 *   interrupt      that step gets SIGTERM
 *
 * A numbered fault that is reached makes the file `fault-reached`. */
#include "llgrep/query/pattern.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Declares both halves of a wrapped function, and opens the wrapper's definition. */
#define WRAP(type, name, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

static _Thread_local int victim = -1;
static _Thread_local int victim_dir;

static bool is_fault(const char *name) {
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

static bool is_due(const char *name) {
    static atomic_long calls;
    const char *at = is_fault(name) ? getenv("FAULT_AT") : NULL;
    if (!at || ++calls != strtol(at, NULL, 10))
        return false;
    close(creat("fault-reached", 0644));
    return true;
}

/* Whether a step of writing a file is to fail. */
static bool step_fails(void) {
    if (is_due("kill"))
        raise(SIGKILL);
    if (is_due("interrupt"))
        kill(getpid(), SIGTERM);
    bool fails = is_due("full");
    errno = fails ? ENOSPC : errno;
    return fails;
}

int __real_openat(int dir, const char *name, int flags, mode_t mode);

static void add_line(int dir) {
    int fd = __real_openat(dir, "victim.ll", O_WRONLY | O_APPEND, 0);
    dprintf(fd, "%%late\n");
    close(fd);
}

WRAP(int, openat, (int dir, const char *name, int flags, mode_t mode)) {
    bool is_victim = strcmp(name, "victim.ll") == 0;
    if (is_victim && (is_fault("vanish") || is_fault("pipe")))
        unlinkat(dir, name, 0);
    if (is_victim && is_fault("pipe"))
        mkfifoat(dir, name, 0644);
    static int openings;
    if (is_victim && is_fault("changed") && ++openings == 2)
        add_line(dir);
    int fd = __real_openat(dir, name, flags, mode);
    victim = is_victim ? fd : -1;
    victim_dir = dir;
    return fd;
}

/* Only a few bytes at a time, so that a kill can land in the middle of a file. */
WRAP(ssize_t, write, (int fd, const void *bytes, size_t len)) {
    if (fd <= STDERR_FILENO)
        return __real_write(fd, bytes, len);
    return step_fails() ? -1 : __real_write(fd, bytes, len > 30 ? 30 : len);
}

WRAP(ssize_t, read, (int fd, void *bytes, size_t len)) {
    if (fd == victim && is_fault("io")) {
        errno = EIO;
        return -1;
    }
    ssize_t got = __real_read(fd, bytes, fd == victim && is_fault("short") ? MIN(len, 3) : len);
    if (fd == victim && (is_fault("shrink") || is_fault("grow"))) {
        if (is_fault("grow"))
            add_line(victim_dir);
        else
            close(__real_openat(victim_dir, "victim.ll", O_WRONLY | O_TRUNC, 0));
        victim = -1;
    }
    return got;
}

WRAP(int, mkstemp, (char *pattern)) {
    return step_fails() ? -1 : __real_mkstemp(pattern);
}

WRAP(int, fchmod, (int fd, mode_t mode)) {
    return step_fails() ? -1 : __real_fchmod(fd, mode);
}

WRAP(int, fsync, (int fd)) {
    return step_fails() ? -1 : __real_fsync(fd);
}

WRAP(int, rename, (const char *from, const char *to)) {
    int result = step_fails() ? -1 : __real_rename(from, to);
    if (is_due("kill"))
        raise(SIGKILL);
    return result;
}

WRAP(void *, malloc, (size_t size)) {
    return is_due("memory") ? NULL : __real_malloc(size);
}

WRAP(int, vasprintf, (char **text, const char *format, va_list args)) {
    return is_due("memory") ? -1 : __real_vasprintf(text, format, args);
}

/* With _FORTIFY_SOURCE, which some compilers turn on by themselves, this is called instead. */
WRAP(int, __vasprintf_chk, (char **text, int flag, const char *format, va_list args)) {
    (void)flag;
    return __wrap_vasprintf(text, format, args);
}

WRAP(void *, calloc, (size_t count, size_t size)) {
    return is_due("memory") ? NULL : __real_calloc(count, size);
}

WRAP(void *, realloc, (void *old, size_t size)) {
    return is_due("memory") ? NULL : __real_realloc(old, size);
}

WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t *attributes, void *(*start)(void *),
      void *argument)) {
    return is_fault("threads") ? EAGAIN
                               : __real_pthread_create(thread, attributes, start, argument);
}

WRAP(int, pcre2_jit_compile_8, (pcre2_code * code, uint32_t options)) {
    return is_fault("jit") ? PCRE2_ERROR_JIT_BADOPTION : __real_pcre2_jit_compile_8(code, options);
}
