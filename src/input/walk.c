#include "llgrep/input/walk.h"

#include "llgrep/os/diag.h"

#include <errno.h>
#include <fcntl.h>

/* A batch has enough files to make the pool's lock cheap, and few enough that threads can share a
 * large directory. */
enum {
    LARGEST_BATCH = 32
};

/* A file that goes through a program takes so long that it gets a batch to itself. */
static size_t largest_batch(const struct walk *walk) {
    return walk->inputs->converter ? 1 : LARGEST_BATCH;
}

/* Makes `batch` a message. Returns true, so that a step can return its result. */
PRINTF_LIKE(3, 4)
static bool set_message(struct batch *batch, enum batch_kind kind, const char *format, ...) {
    va_list args;
    va_start(args, format);
    buf_vprintf(&batch->message, format, args);
    va_end(args);
    batch->kind = kind;
    return true;
}

static bool is_output_entry(const struct inputs *inputs, const struct dir *dir,
                            const struct entry *entry) {
    struct stat info;
    for (size_t i = 0; i < inputs->outputs.len; i++)
        if (inputs->outputs.items[i].inode == entry->inode)
            return fstatat(dir->fd, entry->name.ptr, &info, 0) == 0 &&
                   inputs_write_to(inputs, &info);
    return false;
}

static bool is_wanted(const struct inputs *inputs, const struct dir *dir, struct str prefix,
                      const struct entry *entry) {
    struct str name = entry->name;
    switch (entry->type) {
    case ENTRY_FILE:
        return filter_takes_file(inputs->filter, prefix, name) &&
               !is_output_entry(inputs, dir, entry);
    case ENTRY_DIRECTORY:
        return filter_enters(inputs->filter, prefix, name);
    case ENTRY_BROKEN:
        /* A dangling link matters only if it is named like a file to search. After any other
         * error, the entry may be a directory that holds such files. */
        return filter_takes_file(inputs->filter, prefix, name) ||
               (entry->error != ENOENT && filter_enters(inputs->filter, prefix, name));
    }
    return false;
}

static void drop_unwanted(struct walk *walk, struct dir *dir) {
    const struct filter *filter = walk->inputs->filter;
    struct str prefix = str_of(dir->prefix);
    size_t count = dir->entries.len;
    dir->entries.len = 0;
    for (size_t i = 0; i < count; i++) {
        const struct entry *entry = &dir->entries.items[i];
        bool wanted = is_wanted(walk->inputs, dir, prefix, entry);
        if (entry->type == ENTRY_FILE && (!wanted || filter->lit))
            filter_note_file(filter, &walk->passed, prefix, entry->name);
        if (wanted)
            dir->entries.items[dir->entries.len++] = *entry;
    }
}

static bool is_loop(const struct walk *walk, struct walk_frame *frame) {
    struct stat info;
    if (!walk->inputs->filter->follow || fstat(frame->dir->fd, &info) != 0)
        return false;
    frame->id = file_id_of(&info);
    for (size_t i = 0; i < walk->frames.len; i++)
        if (file_id_equal(walk->frames.items[i].id, frame->id))
            return true;
    return false;
}

/* Enters the directory `name` in `parent`, whose path is printed as `prefix` and then `shown`.
 * After an error it makes `batch` the message, and returns true. */
static bool enter(struct walk *walk, struct batch *batch, int parent, const char *name,
                  const char *prefix, const char *shown) {
    struct buf path = {0};
    buf_add_string(&path, prefix);
    buf_add_string(&path, shown);
    if (path.len > 0 && !str_ends(buf_str(&path), "/"))
        buf_add_char(&path, '/');
    struct walk_frame frame = {
        .dir = dir_open(parent, name, buf_str(&path), walk->inputs->filter->follow)};
    int error = frame.dir ? frame.dir->error : errno;
    buf_free(&path);

    shown = *shown ? shown : name;
    if (frame.dir && is_loop(walk, &frame)) {
        dir_release(frame.dir);
        return set_message(batch, BATCH_ERROR,
                           "%s%s: link loop: it leads to a directory that holds it", prefix, shown);
    }
    if (frame.dir) {
        drop_unwanted(walk, frame.dir);
        VEC_PUSH(&walk->frames, frame);
    }
    return error && set_message(batch, BATCH_ERROR, "%s%s: %s", prefix, shown, strerror(error));
}

/* Each of the steps below returns whether it gave a batch. */

static bool step_in_directory(struct walk *walk, struct batch *batch) {
    struct walk_frame *frame = VEC_LAST(&walk->frames);
    struct dir *dir = frame->dir;
    if (frame->next == dir->entries.len) {
        dir_release(dir);
        walk->frames.len--;
        return false;
    }
    size_t first = frame->next++;
    const struct entry *entry = &dir->entries.items[first];
    if (entry->type == ENTRY_BROKEN)
        return set_message(batch, BATCH_ERROR, "%s%s: %s", dir->prefix, entry->name.ptr,
                           strerror(entry->error));
    if (entry->type == ENTRY_DIRECTORY)
        return enter(walk, batch, dir->fd, entry->name.ptr, dir->prefix, entry->name.ptr);

    size_t most = MIN(dir->entries.len / (2 * walk->threads), largest_batch(walk));
    while (frame->next < dir->entries.len && frame->next - first < most &&
           dir->entries.items[frame->next].type == ENTRY_FILE)
        frame->next++;
    batch->kind = BATCH_ENTRIES;
    batch->dir = dir_hold(dir);
    batch->entries = (struct range){first, frame->next};
    return true;
}

static bool step_in_versions(struct walk *walk, struct batch *batch) {
    struct range *left = &walk->versions;
    size_t count = MIN((left->end - left->start) / (2 * walk->threads) + 1, largest_batch(walk));
    batch->kind = BATCH_VERSIONS;
    batch->entries = (struct range){left->start, left->start + count};
    left->start += count;
    return true;
}

static bool start_root(struct walk *walk, struct batch *batch) {
    const struct inputs *inputs = walk->inputs;
    batch->root = walk->next_root++;
    batch->kind = BATCH_ROOT;
    const struct root *root = &inputs->roots.items[batch->root];
    batch->is_stream = root->kind == ROOT_STDIN;
    walk->passed = root->passed;
    if (root->kind == ROOT_STDIN)
        return true;
    if (root->kind == ROOT_VERSIONS) {
        walk->versions = root->versions;
        walk->root_open = root->is_directory && !root->is_unnamed && !inputs->is_narrowed;
        walk->root_yielded = false;
        return false;
    }

    struct stat info;
    bool follow = root->kind == ROOT_OPERAND || inputs->filter->follow;
    if (fstatat(AT_FDCWD, root->location, &info, follow ? 0 : AT_SYMLINK_NOFOLLOW) != 0)
        return set_message(batch, BATCH_ERROR, "%s: %s", *root->path ? root->path : root->location,
                           strerror(errno));
    if (root->kind == ROOT_LISTED)
        return S_ISREG(info.st_mode) && !inputs_write_to(inputs, &info);
    if (inputs_write_to(inputs, &info))
        return set_message(batch, inputs->required ? BATCH_ERROR : BATCH_NOTE,
                           "%s: not searched, because the output goes to it", root->path);
    if (!S_ISDIR(info.st_mode)) {
        batch->is_stream = !S_ISREG(info.st_mode);
        batch->size = batch->is_stream ? 0 : (uint64_t)info.st_size;
        return true;
    }
    walk->root_open = true;
    walk->root_yielded = false;
    return enter(walk, batch, AT_FDCWD, root->location, "", root->path);
}

static bool finish_root(struct walk *walk, struct batch *batch) {
    const struct inputs *inputs = walk->inputs;
    walk->root_open = false;
    if (walk->root_yielded && !inputs->filter->lit) {
        *inputs->left_out_mlir |= walk->passed.mlir;
        return false;
    }
    batch->unless_taken = walk->root_yielded;
    struct buf wanted = {0};
    filter_describe(&wanted, inputs->filter);
    set_message(batch, inputs->required ? BATCH_ERROR : BATCH_NOTE, "%s: no %s here%s",
                inputs->roots.items[batch->root].location, buf_string(&wanted),
                passed_over_advice(walk->passed));
    buf_free(&wanted);
    return true;
}

bool walk_next(struct walk *walk, struct batch *batch) {
    for (bool given = false; !given;) {
        *batch = (struct batch){.root = walk->next_root - 1};
        if (walk->frames.len > 0)
            given = step_in_directory(walk, batch);
        else if (walk->versions.start < walk->versions.end)
            given = step_in_versions(walk, batch);
        else if (walk->root_open)
            given = finish_root(walk, batch);
        else if (walk->next_root < walk->inputs->roots.len)
            given = start_root(walk, batch);
        else
            return false;
    }
    walk->root_yielded = true;
    return true;
}

bool walk_check_root(const struct inputs *inputs, size_t index) {
    struct inputs trial = *inputs;
    trial.roots.len = index + 1;
    struct walk walk = {.inputs = &trial, .threads = 1, .next_root = index};
    struct batch batch;
    bool ok = !walk_next(&walk, &batch) || batch.kind != BATCH_ERROR;
    if (!ok)
        diag_error("%s", buf_string(&batch.message));
    batch_free(&batch);
    walk_free(&walk);
    return ok;
}

void walk_free(struct walk *walk) {
    for (size_t i = 0; i < walk->frames.len; i++)
        dir_release(walk->frames.items[i].dir);
    free(walk->frames.items);
}

void batch_free(struct batch *batch) {
    dir_release(batch->dir);
    batch->dir = NULL;
    buf_free(&batch->message);
}
