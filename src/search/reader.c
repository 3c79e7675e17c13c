#include "llgrep/search/reader.h"

#include "llgrep/input/packed.h"

#include <errno.h>

void reader_init(struct reader *reader, const struct inputs *inputs, size_t large_size,
                 const atomic_bool *is_abandoned) {
    struct conversion conversion = {inputs->converter, .is_abandoned = is_abandoned};
    *reader = (struct reader){.target.inputs = inputs,
                              .conversion = conversion,
                              .past_conversion = conversion,
                              .large_size = large_size};
}

static void start_afresh(struct reader *reader, bool converts) {
    const struct target *target = &reader->target;
    reader->converts = converts;
    reader->has_read = reader->is_large = false;
    reader->source.file.limit = target->version || target->root->patched ? 0 : reader->large_size;
}

/* Whether a file is a lit test is told from its own bytes. */
void reader_move_to(struct reader *reader, const struct batch *batch) {
    struct target *target = &reader->target;
    target_move_to(target, batch);
    start_afresh(reader,
                 target->inputs->converter && !target_needs_proof(target, buf_str(&target->path)));
}

/* Whether even a plain text goes through a program. */
static bool has_command(const struct reader *reader) {
    return reader->conversion.converter && reader->conversion.converter->command;
}

/* Whether the text may pause, so that what has come should not wait for the rest. */
static bool is_live(const struct reader *reader) {
    return reader->target.batch->is_stream &&
           (has_command(reader) || !reader_has_converted(reader));
}

/* A large text is left in the conversion, for a cutter. Returns NULL, or the cause of a failure. */
static const char *fetch_converted(struct reader *reader) {
    struct file *file = &reader->source.file;
    struct conversion *conversion = &reader->conversion;
    const char *failure = fetch_into_conversion(&reader->fetcher, &reader->target, conversion);
    if (!failure)
        failure = conversion_load(conversion, is_live(reader) ? MIN(file->limit, 1) : file->limit,
                                  &file->bytes);
    reader->is_large = conversion->is_open;
    return reader->is_large ? file_explain(EFBIG) : failure;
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
        reader->failure = reader->converts ? fetch_converted(reader)
                                           : fetch_bytes(&reader->fetcher, &reader->target,
                                                         &reader->source.file, &reader->is_large);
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
    if (read_once(reader) && !source_is_test(source))
        return true;
    if (has_command(reader))
        start_afresh(reader, true);
    return false;
}

bool reader_wants_pieces(struct reader *reader) {
    const struct batch *batch = reader->target.batch;
    bool is_known_large =
        !reader->converts && (batch->is_stream || batch->size >= reader->large_size);
    return reader->source.file.limit > 0 &&
           (is_known_large || (!read_once(reader) && reader->is_large));
}

void reader_feed_cutter(struct reader *reader, struct cutter *cutter, const struct host *named,
                        const struct piece_rules *rules) {
    assert(reader->converts && reader->conversion.is_open);
    cutter_open(cutter, conversion_output(&reader->conversion), is_live(reader), named, rules);
    cutter->feed = (struct feed){conversion_read, &reader->conversion};
}

static bool report(struct reader *reader, const char *failure, struct results *results) {
    if (fetch_failure_is_news(&reader->fetcher, failure))
        results_add_error(results, "%s: %s", buf_string(&reader->target.path), failure);
    return false;
}

bool reader_end_pieces(struct reader *reader, bool awaits_programs, struct results *results) {
    struct conversion *conversion = &reader->conversion;
    const char *failure =
        conversion->is_open && awaits_programs ? conversion_finish(conversion) : NULL;
    conversion_stop(conversion);
    return !failure || report(reader, failure, results);
}

void reader_adopt(struct reader *reader, struct str bytes, int error) {
    reader->has_read = true;
    reader->source.file.bytes = bytes;
    reader->failure = error ? file_explain(error) : NULL;
    if (!reader->failure && reader->conversion.is_open)
        reader->failure = conversion_finish(&reader->conversion);
    if (!reader->failure)
        reader->failure = make_text(&reader->source);
    conversion_stop(&reader->conversion);
}

bool reader_load(struct reader *reader, struct results *results) {
    if (!read_once(reader))
        return report(reader, reader->failure, results);
    return admit_source(&reader->target, &reader->source,
                        reader->converts ? &reader->conversion : NULL, results);
}

static const char *convert_past(struct conversion *conversion, struct source *source) {
    const char *failure = conversion_open_bytes(conversion, source->file.bytes);
    if (!failure)
        failure = conversion_load(conversion, 0, &source->file.bytes);
    return failure ? failure : make_text(source);
}

bool reader_load_past(struct reader *reader, const struct past *past, struct source *source,
                      struct results *results) {
    const char *failure = blobs_read(reader->target.inputs->blobs, past->id, &source->file);
    if (!failure)
        failure = make_text(source);
    if (!failure && target_needs_proof(&reader->target, str_of(past->path)) &&
        !source_is_test(source))
        return false;
    if (!failure && reader->past_conversion.converter)
        failure = convert_past(&reader->past_conversion, source);
    if (!failure)
        return !packed_format_of(source->file.bytes);
    if (fetch_failure_is_news(&reader->fetcher, failure))
        results_add_error(results, "%s, as it was before the change: %s", past->path, failure);
    return false;
}

void reader_free(struct reader *reader) {
    conversion_free(&reader->conversion);
    conversion_free(&reader->past_conversion);
    source_free(&reader->source);
    buf_free(&reader->target.path);
    fetcher_free(&reader->fetcher);
}
