#include "llgrep/search/reader.h"

#include "llgrep/base/lines.h"
#include "llgrep/input/packed.h"
#include "llgrep/lang/lit/near_keyword.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

void reader_move_to(struct reader *reader, const struct batch *batch) {
    reader->batch = batch;
    reader->root = &reader->inputs->roots.items[batch->root];
    reader->version = batch->kind == BATCH_VERSIONS
                          ? &reader->inputs->versions.items[batch->entries.start]
                          : NULL;
    reader->has_read = reader->is_large = false;
    reader->source.file.limit = reader->version || reader->root->patched ? 0 : reader->large_size;

    reader->path.len = 0;
    if (batch->kind == BATCH_ENTRIES) {
        buf_add_string(&reader->path, batch->dir->prefix);
        buf_add(&reader->path, batch->dir->entries.items[batch->entries.start].name);
    } else {
        buf_add_string(&reader->path, reader->version ? reader->version->path : reader->root->path);
    }
    reader->location =
        batch->kind == BATCH_ROOT ? reader->root->location : buf_string(&reader->path);
    if (reader->root->kind == ROOT_STDIN)
        reader->location = NULL;
}

static int read_from_disk(const struct reader *reader, struct file *file) {
    const struct batch *batch = reader->batch;
    if (batch->kind == BATCH_ENTRIES)
        return file_read_entry(file, batch->dir->fd,
                               batch->dir->entries.items[batch->entries.start].name.ptr);
    if (reader->root->kind == ROOT_LISTED || reader->version)
        return file_read_entry(file, AT_FDCWD, reader->location);
    return reader->location ? file_read_path(file, reader->location) : file_read_operand(file, "-");
}

/* Takes the version's blob, and reads those of the batch's next files with it. */
static const char *read_blob(struct reader *reader) {
    struct range *ahead = &reader->blobs_versions;
    struct range left = reader->batch->entries;
    if (left.start < ahead->start || left.start >= ahead->end) {
        const struct version *versions = reader->inputs->versions.items;
        *ahead = (struct range){left.start, left.start};
        for (; ahead->end < MIN(left.end, left.start + MOST_BLOBS_AT_ONCE) &&
               versions[ahead->end].id.len > 0;
             ahead->end++)
            reader->blobs[ahead->end - ahead->start].id = versions[ahead->end].id;
        blobs_read_many(reader->inputs->blobs, reader->blobs, ahead->end - ahead->start);
    }
    const struct blob *blob = &reader->blobs[left.start - ahead->start];
    reader->source.file.bytes = blob->file.bytes;
    return blob->failure;
}

/* These two return NULL, or the cause of a failure. */

static const char *decode(struct source *source) {
    int error = packed_format_of(source->file.bytes)
                    ? 0
                    : decode_source(&source->decoded, source->file.bytes);
    return error ? file_explain(error) : NULL;
}

static const char *read_once(struct reader *reader) {
    if (reader->has_read)
        return reader->failure;
    reader->has_read = true;
    if (reader->version && reader->version->id.len > 0) {
        reader->failure = read_blob(reader);
    } else {
        int error = read_from_disk(reader, &reader->source.file);
        reader->failure = error ? file_explain(error) : NULL;
        reader->is_large = error == EFBIG && reader->source.file.limit > 0;
    }
    if (!reader->failure)
        reader->failure = decode(&reader->source);
    return reader->failure;
}

static bool needs_proof(const struct reader *reader, struct str path) {
    bool is_named = reader->version
                        ? reader->version->is_named
                        : reader->batch->kind == BATCH_ROOT && !reader->root->is_unnamed;
    return !is_named && filter_wants_proof(reader->inputs->filter, path);
}

static bool is_binary(struct str text) {
    enum {
        HEAD_BYTES = 256 /* a binary format has a NUL among them; some tests have one further on */
    };
    return str_has_char(str_upto(text, MIN(HEAD_BYTES, line_after(text, 0))), '\0');
}

static bool is_test(const struct source *source) {
    return !packed_format_of(source->file.bytes) && !is_binary(source->decoded.text) &&
           lit_is_test(source->decoded.text);
}

/* One that cannot be read may be a test. */
bool reader_finds_no_test(struct reader *reader) {
    struct source *source = &reader->source;
    if (!needs_proof(reader, buf_str(&reader->path)))
        return false;
    if (read_once(reader) && reader->is_large) {
        if (packed_format_of(source->file.bytes) ||
            (!decode(source) && is_binary(source->decoded.text)))
            return true;
        reader->has_read = false;
        source->file.limit = 0;
    }
    return !read_once(reader) && !is_test(source);
}

bool reader_wants_pieces(struct reader *reader) {
    if (reader->source.file.limit == 0)
        return false;
    return reader->batch->is_stream || reader->batch->size >= reader->large_size ||
           (read_once(reader) && reader->is_large);
}

int reader_open(const struct reader *reader) {
    const struct batch *batch = reader->batch;
    if (batch->kind == BATCH_ENTRIES)
        return file_open(batch->dir->fd, batch->dir->entries.items[batch->entries.start].name.ptr);
    return reader->location ? file_open(AT_FDCWD, reader->location) : STDIN_FILENO;
}

void reader_adopt(struct reader *reader, struct str bytes, int error) {
    reader->has_read = true;
    reader->source.file.bytes = bytes;
    reader->failure = error ? file_explain(error) : decode(&reader->source);
}

/* Fails with a message unless the file has the lines that the patch adds. */
static bool check_patch(struct reader *reader, struct results *results) {
    const struct decoded *decoded = &reader->source.decoded;
    const char *path = buf_string(&reader->path);
    size_t line = patched_find_mismatch(reader->root->patched, decoded->text, false);
    if (line == 0)
        return true;
    if (decoded->encoding || decoded->cr_line_ends)
        return results_add_error(
            results,
            "%s: the file %s%s, so the lines of a patch are not its lines. Save it "
            "as UTF-8 with LF or CRLF",
            path, decoded->encoding ? "is " : "has CR alone for line ends",
            decoded->encoding ? decoded->encoding : "");
    return results_add_error(results,
                             "%s:%zu: this line is not the one in the patch, which is of another "
                             "tree or commit, or is cut short",
                             path, line);
}

/* Once git has failed, one message stands for all the files that follow. */
static bool fail(struct reader *reader, struct results *results, const char *path,
                 const char *which, const char *cause) {
    if (!reader->git_has_failed || !blobs_have_failed(cause))
        results_add_error(results, "%s%s: %s", path, which, cause);
    reader->git_has_failed |= blobs_have_failed(cause);
    return false;
}

bool reader_load(struct reader *reader, struct results *results) {
    const struct source *source = &reader->source;
    const char *path = buf_string(&reader->path);
    if (read_once(reader))
        return fail(reader, results, path, "", reader->failure);
    const struct packed_format *packed = packed_format_of(source->file.bytes);
    if (packed)
        return results_add_error(results,
                                 "%s: this is %s; search its text with: %s | llgrep QUERY -", path,
                                 packed->description, packed->command);
    if (reader->version && str_starts(source->file.bytes, "version https://git-lfs."))
        return results_add_error(
            results, "%s: its text is kept by Git LFS; search a checkout that has it", path);
    results->totals.bytes += source->decoded.text.len;

    /* An empty file is an empty module, but an empty pipe is what a failed command leaves. */
    if (reader->batch->is_stream && reader->inputs->required &&
        str_trim(source->decoded.text).len == 0)
        return results_add_error(
            results,
            "%s: the stream is empty, so the gate has nothing to search. Did the "
            "command that feeds it fail?",
            path);
    return !reader->root->patched || check_patch(reader, results);
}

bool reader_load_past(struct reader *reader, const struct past *past, struct results *results) {
    struct source *source = &reader->old_source;
    const char *failure = blobs_read(reader->inputs->blobs, past->id, &source->file);
    if (!failure)
        failure = decode(source);
    if (failure)
        return fail(reader, results, past->path, ", as it was before the change", failure);
    return needs_proof(reader, str_of(past->path)) ? is_test(source)
                                                   : !packed_format_of(source->file.bytes);
}

void reader_free(struct reader *reader) {
    source_free(&reader->source);
    source_free(&reader->old_source);
    buf_free(&reader->path);
    for (size_t i = 0; i < COUNT_OF(reader->blobs); i++)
        file_free(&reader->blobs[i].file);
}
