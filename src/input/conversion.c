#include "llgrep/input/conversion.h"

#include "llgrep/os/descriptor.h"
#include "llgrep/os/file.h"
#include "llgrep/os/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

enum {
    CHUNK = 256 * 1024,
    KEPT_MESSAGE = 300, /* How many bytes are quoted from each end of a long message. */
    PATIENCE_MS = 50,   /* How often a wait checks whether the program or the search has ended. */
};

static struct stage *last_stage(struct conversion *conversion) {
    assert(conversion->stage_count > 0);
    return &conversion->stages[conversion->stage_count - 1];
}

static struct str unused_output(const struct stage *stage) {
    return str_from(buf_str(&stage->ahead), stage->taken);
}

static void take_output(struct stage *stage, size_t len) {
    assert(len <= unused_output(stage).len);
    stage->taken += len;
    if (stage->taken == stage->ahead.len)
        stage->taken = stage->ahead.len = 0;
}

/* Reads from the program's standard error, and keeps both ends of a long message. A crash is
 * explained at the start, and an error that follows warnings is at the end. */
static void take_message(struct stage *stage) {
    struct buf *message = &stage->message;
    ssize_t got = read(stage->process.errors, buf_reserve(message, CHUNK), CHUNK);
    if (got == 0 || (got < 0 && errno != EINTR))
        descriptor_close(&stage->process.errors);
    message->len += got > 0 ? (size_t)got : 0;
    if (message->len > (size_t)2 * KEPT_MESSAGE) {
        memmove(message->ptr + KEPT_MESSAGE, message->ptr + message->len - KEPT_MESSAGE,
                KEPT_MESSAGE);
        message->len = (size_t)2 * KEPT_MESSAGE;
        stage->message_has_gap = true;
    }
}

static int read_ahead(struct conversion *conversion, struct stage *stage, size_t wanted);

/* Gives the program some output of the stage before it. A program may stop reading when it likes.
 * Returns 0 or an errno value. */
static int feed(struct conversion *conversion, struct stage *stage) {
    struct stage *source = stage - 1;
    int error = read_ahead(conversion, source, 1);
    struct str bytes = unused_output(source);
    ssize_t written = bytes.len > 0 ? write(stage->process.input, bytes.ptr, bytes.len) : 0;
    if (written > 0)
        take_output(source, (size_t)written);
    else if (written == 0 || errno == EPIPE)
        descriptor_close(&stage->process.input);
    else if (errno != EAGAIN && errno != EINTR)
        return errno;
    return error;
}

/* Reads the stage's output as `read` does, and serves its other pipes while it waits. */
static ssize_t read_output(struct conversion *conversion, struct stage *stage, char *into,
                           size_t len) {
    struct process *process = &stage->process;
    while (process->output >= 0) {
        struct pollfd ends[] = {{.fd = process->errors, .events = POLLIN},
                                {.fd = process->input, .events = POLLOUT},
                                {.fd = process->output, .events = POLLIN}};
        if (poll(ends, COUNT_OF(ends), PATIENCE_MS) < 0 && errno != EINTR)
            return -1;
        if (ends[0].revents)
            take_message(stage);
        int error = ends[1].revents ? feed(conversion, stage) : 0;
        if (error || atomic_load(conversion->is_abandoned)) {
            errno = error ? error : ECANCELED;
            return -1;
        }
        if (!ends[2].revents)
            continue;
        ssize_t got = read(process->output, into, len);
        if (got > 0 || (got < 0 && errno != EAGAIN && errno != EINTR))
            return got;
        if (got == 0)
            descriptor_close(&process->output);
    }
    return 0;
}

/* Reads until the stage has `wanted` unused bytes, or ends. Returns 0 or an errno value. */
static int read_ahead(struct conversion *conversion, struct stage *stage, size_t wanted) {
    struct buf *ahead = &stage->ahead;
    while (unused_output(stage).len < wanted && stage->process.output >= 0) {
        if (ahead->cap - ahead->len < CHUNK) {
            size_t cap = ahead->len + ahead->len / 2 + CHUNK;
            char *larger = realloc(ahead->ptr, cap);
            if (!larger)
                return ENOMEM;
            *ahead = (struct buf){larger, ahead->len, cap};
        }
        ssize_t got = read_output(conversion, stage, ahead->ptr + ahead->len, CHUNK);
        if (got < 0)
            return errno;
        ahead->len += (size_t)got;
    }
    return 0;
}

void conversion_stop(struct conversion *conversion) {
    if (!conversion->is_open)
        return;
    conversion->is_open = false;
    descriptor_close(&conversion->stages[0].process.output);
    for (size_t i = 1; i < conversion->stage_count; i++)
        process_stop(&conversion->stages[i].process);
}

PRINTF_LIKE(2, 3) static const char *fail(struct conversion *conversion, const char *format, ...) {
    conversion_stop(conversion);
    conversion->failure.len = 0;
    va_list args;
    va_start(args, format);
    buf_vprintf(&conversion->failure, format, args);
    va_end(args);
    return buf_string(&conversion->failure);
}

static const char *fail_to_read(struct conversion *conversion, int error) {
    return fail(conversion, "%s", file_explain(error));
}

static void add_stage(struct conversion *conversion, const char *program, struct process process) {
    assert(conversion->stage_count < COUNT_OF(conversion->stages));
    struct stage *stage = &conversion->stages[conversion->stage_count++];
    *stage = (struct stage){program, process, stage->ahead, .message = stage->message};
    stage->ahead.len = stage->message.len = 0;
}

/* The program reads `input`, or if that is -1, it is fed the output of the last stage. */
static const char *start_program(struct conversion *conversion, const char *const *words,
                                 int input) {
    struct process process;
    int error = process_start_captured(&process, words, input);
    if (error == ENOENT && !strchr(words[0], '/'))
        return fail(conversion, "there is no program %s on PATH", words[0]);
    if (error)
        return fail(conversion, "cannot run %s: %s", words[0], strerror(error));
    add_stage(conversion, words[0], process);
    platform_widen_pipe(process.output);
    if (process.input >= 0 && fcntl(process.input, F_SETFL, O_NONBLOCK) != 0)
        return fail_to_read(conversion, errno);
    return NULL;
}

/* Reads no more than is needed to tell the format, since a stream of text may pause. Returns 0 or
 * an errno value. */
static int read_magic(struct conversion *conversion, struct stage *stage) {
    int error = 0;
    while (!error && stage->process.output >= 0 && packed_is_stub(unused_output(stage)))
        error = read_ahead(conversion, stage, unused_output(stage).len + 1);
    return error;
}

/* Starts a program for each layer of the file: gzip and then llvm-dis for `a.bc.gz`. */
static const char *start_unpackers(struct conversion *conversion) {
    for (;;) {
        struct stage *stage = last_stage(conversion);
        int error = read_magic(conversion, stage);
        if (error)
            return fail_to_read(conversion, error);
        const struct packed_format *format = packed_format_of(unused_output(stage));
        if (!format || !format->program)
            return NULL;
        if (conversion->stage_count > MOST_PROGRAMS)
            return fail(conversion, "it is packed more than %d times over", MOST_PROGRAMS);
        struct unpack_command command = converter_command_for(conversion->converter, format);
        const char *failure = start_program(conversion, command.words, -1);
        if (failure)
            return failure;
    }
}

/* The command of --pre gets the file's own descriptor, which it may seek in. */
static const char *start_programs(struct conversion *conversion) {
    const char *const *command = conversion->converter->command;
    return command ? start_program(conversion, command, conversion->stages[0].process.output)
                   : start_unpackers(conversion);
}

static void add_file(struct conversion *conversion, int fd) {
    assert(!conversion->is_open);
    conversion->is_open = true;
    conversion->stage_count = 0;
    add_stage(conversion, NULL, (struct process){.input = -1, .output = fd, .errors = -1});
}

const char *conversion_open(struct conversion *conversion, int fd) {
    struct stat info;
    add_file(conversion, fd);
    conversion->had_input = fstat(fd, &info) == 0 && info.st_size > 0;
    return start_programs(conversion);
}

const char *conversion_open_bytes(struct conversion *conversion, struct str bytes) {
    add_file(conversion, -1);
    buf_add(&conversion->stages[0].ahead, bytes);
    conversion->had_input = bytes.len > 0;
    return start_programs(conversion);
}

const char *conversion_load(struct conversion *conversion, size_t limit, struct str *text) {
    struct stage *stage = last_stage(conversion);
    int error = read_ahead(conversion, stage, limit > 0 ? limit : FILE_SIZE_LIMIT);
    *text = unused_output(stage);
    if (error || text->len >= FILE_SIZE_LIMIT)
        return fail_to_read(conversion, error ? error : EFBIG);
    return limit > 0 && text->len >= limit ? NULL : conversion_finish(conversion);
}

ssize_t conversion_read(void *conversion, char *into, size_t len) {
    struct stage *stage = last_stage(conversion);
    struct str bytes = unused_output(stage);
    if (bytes.len == 0)
        return read_output(conversion, stage, into, len);
    len = MIN(len, bytes.len);
    memcpy(into, bytes.ptr, len);
    take_output(stage, len);
    return (ssize_t)len;
}

int conversion_output(const struct conversion *conversion) {
    return conversion->stages[conversion->stage_count - 1].process.output;
}

/* Drops the output that nobody has read. Returns 0 or an errno value. */
static int skip_output(struct conversion *conversion, struct stage *stage) {
    int error = 0;
    while (!error && stage->process.output >= 0) {
        take_output(stage, unused_output(stage).len);
        error = read_ahead(conversion, stage, 1);
    }
    return error;
}

/* Waits for the program, and returns its status. It does not wait for the end of standard error,
 * because the program may have started a server that keeps that open. */
static int await_exit(struct stage *stage) {
    struct process *process = &stage->process;
    descriptor_close(&process->input);
    for (bool has_exited = false; process->errors >= 0 && !has_exited;) {
        has_exited = process_has_exited(process);
        if (poll(&(struct pollfd){.fd = process->errors, .events = POLLIN}, 1,
                 has_exited ? 0 : PATIENCE_MS) > 0)
            take_message(stage);
    }
    return process_finish(process);
}

/* Adds `text` on one line. */
static void add_words(struct buf *out, struct str text) {
    text = str_trim(text);
    for (size_t i = 0; i < text.len; i++)
        if (!char_is(text.ptr[i], CHAR_SPACE) && text.ptr[i] != '\0')
            buf_add_char(out, text.ptr[i]);
        else if (!str_ends(buf_str(out), " "))
            buf_add_char(out, ' ');
}

static void describe_failure(struct buf *out, const struct stage *stage, int status) {
    out->len = 0;
    if (stage->process.signal)
        buf_printf(out, "%s was ended by signal %d", stage->program, stage->process.signal);
    else
        buf_printf(out, "%s failed with status %d", stage->program, status);
    struct str message = buf_str(&stage->message);
    if (str_trim(message).len == 0)
        return;
    buf_add_string(out, ": ");
    if (stage->message_has_gap) {
        add_words(out, str_upto(message, KEPT_MESSAGE));
        buf_add_string(out, " [...] ");
        message = str_from(message, KEPT_MESSAGE);
    }
    add_words(out, message);
    /* LLVM's reader adds both releases to its error if they differ. */
    if (str_contains(message, "(Producer: '"))
        buf_add_string(out, "; if the producer is newer, put its llvm-dis first on PATH");
}

/* If several programs fail, the earliest stage is reported, because it cut the others' input short.
 * The loop runs backwards, so that stage describes its failure last. */
const char *conversion_finish(struct conversion *conversion) {
    assert(conversion->is_open);
    bool has_failed = false;
    for (struct stage *stage = last_stage(conversion); stage > conversion->stages; stage--) {
        int error = skip_output(conversion, stage);
        if (error)
            return fail_to_read(conversion, error);
        int status = await_exit(stage);
        if (status != 0)
            describe_failure(&conversion->failure, stage, status);
        has_failed |= status != 0;
    }
    conversion_stop(conversion);
    return has_failed ? buf_string(&conversion->failure) : NULL;
}

void conversion_free(struct conversion *conversion) {
    conversion_stop(conversion);
    for (size_t i = 0; i < COUNT_OF(conversion->stages); i++) {
        buf_free(&conversion->stages[i].ahead);
        buf_free(&conversion->stages[i].message);
    }
    buf_free(&conversion->failure);
}
