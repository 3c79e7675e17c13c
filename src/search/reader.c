#include "llgrep/search/reader.h"

#include "llgrep/input/packed.h"

void reader_move_to(struct reader *reader, const struct batch *batch) {
    struct target *target = &reader->target;
    target_move_to(target, batch);
    reader->has_read = reader->is_large = false;
    reader->source.file.limit = target->version || target->root->patched ? 0 : reader->large_size;
}

/* All bytes become text here. A packed file is left for `admit_source` to refuse. Returns NULL, or
 * the cause of a failure. */
static const char *make_text(struct source *source) {
    int error = packed_format_of(source->file.bytes)
                    ? 0
                    : decode_source(&source->decoded, source->file.bytes);
    return error ? file_explain(error) : NULL;
}

/* Returns whether the text is in `source`. */
static bool read_once(struct reader *reader) {
    if (!reader->has_read) {
        reader->has_read = true;
        reader->failure =
            fetch_bytes(&reader->fetcher, &reader->target, &reader->source.file, &reader->is_large);
        if (!reader->failure)
            reader->failure = make_text(&reader->source);
    }
    return !reader->failure;
}

/* A file that cannot be read may be a test. A large one is read whole unless it starts as a binary
 * file does. */
bool reader_finds_no_test(struct reader *reader) {
    struct source *source = &reader->source;
    if (!target_needs_proof(&reader->target, buf_str(&reader->target.path)))
        return false;
    if (!read_once(reader) && reader->is_large) {
        if (!make_text(source) && source_is_binary(source))
            return true;
        reader->has_read = false;
        source->file.limit = 0;
    }
    return read_once(reader) && !source_is_test(source);
}

bool reader_wants_pieces(struct reader *reader) {
    const struct batch *batch = reader->target.batch;
    return reader->source.file.limit > 0 &&
           (batch->is_stream || batch->size >= reader->large_size ||
            (!read_once(reader) && reader->is_large));
}

void reader_adopt(struct reader *reader, struct str bytes, int error) {
    reader->has_read = true;
    reader->source.file.bytes = bytes;
    reader->failure = error ? file_explain(error) : make_text(&reader->source);
}

bool reader_load(struct reader *reader, struct results *results) {
    if (read_once(reader))
        return admit_source(&reader->target, &reader->source, results);
    if (fetch_failure_is_news(&reader->fetcher, reader->failure))
        results_add_error(results, "%s: %s", buf_string(&reader->target.path), reader->failure);
    return false;
}

bool reader_load_past(struct reader *reader, const struct past *past, struct source *source,
                      struct results *results) {
    const char *failure = blobs_read(reader->target.inputs->blobs, past->id, &source->file);
    if (!failure)
        failure = make_text(source);
    if (!failure)
        return target_needs_proof(&reader->target, str_of(past->path))
                   ? source_is_test(source)
                   : !packed_format_of(source->file.bytes);
    if (fetch_failure_is_news(&reader->fetcher, failure))
        results_add_error(results, "%s, as it was before the change: %s", past->path, failure);
    return false;
}

void reader_free(struct reader *reader) {
    source_free(&reader->source);
    buf_free(&reader->target.path);
    fetcher_free(&reader->fetcher);
}
