#include "llgrep/input/pieces.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"
#include "llgrep/base/utf8.h"
#include "llgrep/input/packed.h"
#include "llgrep/lang/cut.h"
#include "llgrep/lang/layout.h"
#include "llgrep/os/file.h"
#include "llgrep/os/platform.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <unistd.h>

/* A stream's rows wait this long for more to come, and longer where a long text is searched again.
 */
#define PATIENCE_SECONDS 0.03
#define SECONDS_PER_BYTE 5e-8

/* A text that has not shown its language by then is taken for what it looks like so far. */
#define MOST_UNDECIDED_BYTES ((size_t)4 << 20)

enum {
    MOST_YIELDS = 500
};

void cutter_open(struct cutter *cutter, int fd, bool is_stream, const struct host *named,
                 const struct piece_rules *rules) {
    *cutter = (struct cutter){
        *rules,
        fd,
        .is_stream = is_stream,
        .named = named,
        .storage = cutter->storage,
        .next = {.number = 1, .is_first = true, .may_overlap = is_stream || rules->overlap > 0},
        .deadline = platform_seconds() + PATIENCE_SECONDS,
        .scratch = cutter->scratch};
    cutter->storage.len = 0;
    if (is_stream)
        platform_widen_pipe(fd);
}

static struct str pending(const struct cutter *cutter) {
    return str_from(buf_str(&cutter->storage), cutter->start);
}

/* Moves the text that is needed again into `target`, which may be its own storage, and has room. */
static void move_rest(struct cutter *cutter, struct buf *target) {
    struct str rest = str_from(pending(cutter), cutter->spent);
    cutter->start = -((uintptr_t)target->ptr + rest.len) % READ_ALIGNMENT;
    memmove(target->ptr + cutter->start, rest.ptr, rest.len);
    target->len = cutter->start + rest.len;
    cutter->given -= cutter->spent;
    cutter->examined = cutter->spent = 0;
}

/* This and the next two functions return 0 or an errno value. */
static int make_room(struct buf *storage, size_t wanted) {
    if (storage->len + wanted + READ_ALIGNMENT <= storage->cap)
        return 0;
    size_t cap = storage->len + storage->len / 2 + wanted + wanted / 4 + READ_ALIGNMENT;
    char *larger = realloc(storage->ptr, cap);
    if (!larger)
        return ENOMEM;
    platform_prefer_large_pages(larger);
    *storage = (struct buf){larger, storage->len, cap};
    return 0;
}

static int expect_more(struct cutter *cutter) {
    return pending(cutter).len < FILE_SIZE_LIMIT ? make_room(&cutter->storage, cutter->rules.size)
                                                 : EFBIG;
}

static int read_more(struct cutter *cutter) {
    struct buf *storage = &cutter->storage;
    size_t wanted = cutter->rules.size;
    int error = expect_more(cutter);
    if (error)
        return error;
    char *into = storage->ptr + storage->len;
    ssize_t got = cutter->feed.read ? cutter->feed.read(cutter->feed.state, into, wanted)
                                    : read(cutter->fd, into, wanted);
    if (got < 0 && errno == EAGAIN)
        poll(&(struct pollfd){.fd = cutter->fd, .events = POLLIN}, 1, -1);
    else if (got < 0 && errno != EINTR)
        return errno;
    storage->len += got > 0 ? (size_t)got : 0;
    cutter->at_end = got == 0;
    cutter->has_news = true;
    return 0;
}

/* Whether a stream has new text that should wait no longer. */
static bool is_overdue(const struct cutter *cutter) {
    if (!cutter->is_stream || !cutter->has_news)
        return false;
    double left = cutter->deadline - platform_seconds();
    return left <= 0 || poll(&(struct pollfd){.fd = cutter->fd, .events = POLLIN}, 1,
                             (int)(left * 1000) + 1) == 0;
}

/* What has to be converted or refused is left for the reader of whole files. */
static bool is_plain_text(struct str bytes) {
    return !packed_format_of(bytes) && !str_has_char(str_upto(bytes, MIN(bytes.len, 16)), '\0') &&
           !str_starts(bytes, "\xff\xfe") && !str_starts(bytes, "\xfe\xff");
}

static bool has_function(struct cutter *cutter, struct str text,
                         const struct piece_context *context) {
    document_open(&cutter->scratch, text, str_of(""), context->host, false);
    return context->has_function || document_skeleton(&cutter->scratch)->functions.len > 0;
}

static size_t find_cut(struct cutter *cutter, struct str text, size_t limit,
                       const struct piece_context *context) {
    size_t cut = context->is_one_module ? 0 : cut_at_banner(text, limit);
    if (cut > 0 || cutter->rules.reach > REACH_FUNCTION || !context->host)
        return cut;
    cut = cut_between_functions(text, limit, context, &cutter->scratch);
    return cut > 0 && cutter->rules.needs_function &&
                   !has_function(cutter, str_upto(text, cut), context)
               ? 0
               : cut;
}

/* How much can be searched now, although it will be searched again with what follows. */
static size_t searchable_length(struct cutter *cutter, struct str text,
                                const struct piece_context *context) {
    text.len = cutter->rules.reach <= REACH_FUNCTION ? cut_settled_length(text, context) : 0;
    if (cutter->rules.reach == REACH_LINE || text.len == 0)
        return str_trim(text).len > 0 ? text.len : 0;
    document_open(&cutter->scratch, text, str_of(""), context->host, false);
    const function_vec *functions = &document_skeleton(&cutter->scratch)->functions;
    size_t count = functions->len;
    size_t end = count > 0 ? line_after(text, functions->items[count - 1].code.end) : 0;
    return count > 0 && functions->items[count - 1].is_closed &&
                   str_trim(str_slice(text, functions->items[count - 1].code.end, end)).len == 0
               ? end
               : 0;
}

/* Notes that the next piece starts after `text`, which has that many lines. */
static void spend(struct cutter *cutter, struct str text, size_t lines,
                  const struct piece_context *context) {
    struct piece *next = &cutter->next;
    next->context = *context;
    next->context.has_function |= cutter->rules.needs_function;
    next->context.is_one_module = next->context.is_line_by_line = false;
    if (!context->is_one_module && !context->mentions_split_file)
        next->context.mentions_split_file = layout_mentions_split_file(text);
    next->offset += text.len;
    next->number += lines;
    cutter->spent = text.len;
}

static size_t lines_back(struct str text, size_t offset, size_t count) {
    for (; count > 0 && offset > 0; count--)
        offset = line_start(text, 0, offset - 1);
    return offset;
}

/* Gives a piece if the pending text has a new one. */
static bool try_piece(struct cutter *cutter, struct piece *piece, bool is_overdue) {
    struct str text = pending(cutter);
    cutter->examined = text.len;
    cutter->has_news &= !is_overdue;
    if (is_overdue)
        cutter->deadline =
            platform_seconds() + PATIENCE_SECONDS + (double)text.len * SECONDS_PER_BYTE;
    if (cutter->next.is_first && !is_plain_text(text))
        return false;
    while (cutter->next.is_first && str_take(&text, UTF8_MARK))
        continue;
    text.len = line_start(text, 0, text.len);

    struct piece_context context = cutter->next.context;
    size_t lines = cut_survey(text, &context);
    context.may_be_log = !host_is_fixed(cutter->named);
    if (!context.host && cutter->rules.reach <= REACH_FUNCTION &&
        (cutter->named || is_overdue || text.len >= MOST_UNDECIDED_BYTES ||
         cut_shows_language(text)))
        context.host = cut_host_of(text, cutter->named, &cutter->scratch);
    size_t cut = find_cut(cutter, text, text.len, &context);
    size_t end = is_overdue ? MAX(cut, searchable_length(cutter, text, &context)) : cut;
    if (end <= cutter->given)
        return false;

    cutter->start = (size_t)(text.ptr - cutter->storage.ptr);
    cutter->examined = pending(cutter).len;
    cutter->given = end;
    *piece = cutter->next;
    piece->text = str_upto(text, end);
    piece->context.is_one_module = context.is_one_module;
    piece->context.is_line_by_line = context.is_line_by_line;
    cutter->next.is_first = false;
    if (cutter->rules.overlap > 0)
        cut = find_cut(cutter, text, lines_back(text, end, cutter->rules.overlap), &context);
    if (cut > 0)
        spend(cutter, str_upto(text, cut),
              lines - count_newlines(simd_kernels(), str_from(text, cut)), &context);
    return true;
}

/* A text without a cut is looked at again only when it has doubled. */
static bool is_full(const struct cutter *cutter) {
    return pending(cutter).len >= MAX(cutter->rules.size, 2 * cutter->examined);
}

static void give_last_piece(struct cutter *cutter, struct piece *piece, int error) {
    *piece = cutter->next;
    piece->text = error ? str_of("") : pending(cutter);
    piece->is_last = true;
    piece->error = error;
    cutter->given = cutter->spent = pending(cutter).len;
    cutter_close(cutter);
}

void cutter_next(struct cutter *cutter, struct piece *piece) {
    if (cutter->spent > 0)
        move_rest(cutter, &cutter->storage);
    int error = 0;
    while (!error && !cutter->at_end) {
        if (is_full(cutter) && try_piece(cutter, piece, false))
            return;
        if (is_overdue(cutter) && try_piece(cutter, piece, true))
            return;
        error = read_more(cutter);
    }
    give_last_piece(cutter, piece, error);
}

void cutter_close(struct cutter *cutter) {
    if (cutter->fd > STDIN_FILENO && !cutter->feed.read)
        close(cutter->fd);
    cutter->fd = -1;
}

void cutter_free(struct cutter *cutter) {
    cutter_close(cutter);
    buf_free(&cutter->storage);
    document_free(&cutter->scratch);
}

/* In a relay, each thread reads into its own memory, which its processor's cache already has. Only
 * the text after a cut goes from one thread to the next. */

static void swap(struct buf *a, struct buf *b) {
    struct buf held = *a;
    *a = *b;
    *b = held;
}

/* Leaves the piece just given in `storage`, and goes on in the memory that this had. */
static void leave_piece(struct cutter *cutter, struct buf *storage) {
    storage->len = 0;
    buf_reserve(storage, pending(cutter).len - cutter->spent + READ_ALIGNMENT);
    move_rest(cutter, storage);
    swap(&cutter->storage, storage);
}

struct relay *relay_start(struct cutter *own) {
    struct relay *relay = mem_alloc(1, sizeof *relay);
    *relay = (struct relay){own->fd, own->rules.size, .cutter = *own};
    pthread_mutex_init(&relay->turn, NULL);
    relay->cutter.scratch = (struct document){0};
    relay->cutter.fd = own->fd = -1;
    own->storage = (struct buf){0};
    leave_piece(&relay->cutter, &own->storage);
    return relay;
}

/* A cut takes less time than it does to wake a thread, so this tries first to stay awake. */
static void take_turn(struct relay *relay) {
    for (size_t yields = 0; yields < MOST_YIELDS; yields++) {
        if (pthread_mutex_trylock(&relay->turn) == 0)
            return;
        sched_yield();
    }
    pthread_mutex_lock(&relay->turn);
}

/* As much room as the block takes is left before it, for the text after the last cut. */
bool relay_read(struct relay *relay, struct buf *storage) {
    size_t size = relay->block_size;
    storage->len = 0;
    int error = make_room(storage, 2 * size);
    size_t start = size + -((uintptr_t)storage->ptr + size) % READ_ALIGNMENT;
    ssize_t got = 0;
    while (!error && (got = read(relay->fd, storage->ptr + start, size)) < 0)
        error = errno == EINTR ? 0 : errno;
    take_turn(relay);
    relay->block = (struct span){start, start + (error ? 0 : (size_t)got)};
    relay->error = error;
    return !error && got > 0 && !relay->is_over;
}

/* Joins the pending text and a block of `storage`, by copying the first if that fits before the
 * second. Returns 0 or an errno value. */
static int join(struct cutter *cutter, struct buf *storage, struct span block) {
    struct str rest = pending(cutter);
    if (rest.len > block.start) {
        int error = expect_more(cutter);
        if (!error)
            buf_add(&cutter->storage,
                    (struct str){storage->ptr + block.start, block.end - block.start});
        return error;
    }
    cutter->start = block.start - rest.len;
    memcpy(storage->ptr + cutter->start, rest.ptr, rest.len);
    storage->len = block.end;
    swap(&cutter->storage, storage);
    return 0;
}

bool relay_cut(struct relay *relay, struct buf *storage, struct piece *piece) {
    struct cutter *cutter = &relay->cutter;
    bool has_piece = false;
    if (!relay->is_over) {
        int error = relay->error ? relay->error : join(cutter, storage, relay->block);
        relay->is_over = error || relay->block.start == relay->block.end;
        if (relay->is_over)
            give_last_piece(cutter, piece, error);
        has_piece = relay->is_over || (is_full(cutter) && try_piece(cutter, piece, false));
    }
    if (has_piece)
        leave_piece(cutter, storage);
    pthread_mutex_unlock(&relay->turn);
    return has_piece;
}

void relay_free(struct relay *relay) {
    if (!relay)
        return;
    if (relay->fd > STDIN_FILENO)
        close(relay->fd);
    pthread_mutex_destroy(&relay->turn);
    cutter_free(&relay->cutter);
    free(relay);
}
