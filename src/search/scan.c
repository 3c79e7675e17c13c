#include "llgrep/search/scan.h"

#include "llgrep/base/lines.h"
#include "llgrep/input/packed.h"
#include "llgrep/lang/lit/near_keyword.h"

#include <fcntl.h>

void scanner_init(struct scanner *scanner, const struct search *search, const struct sink *sink) {
    *scanner = (struct scanner){.search = search, .sink = sink};
    if (search->plan)
        eval_init(&scanner->eval, search->plan);
    scanner->eval.first_match_only = sink->wants.first_match_only;
}

static const struct root *root_of(const struct scanner *scanner, const struct batch *batch) {
    return &scanner->search->inputs->roots.items[batch->root];
}

static int read_bytes(struct scanner *scanner, const struct batch *batch) {
    const struct root *root = root_of(scanner, batch);
    struct file *file = &scanner->source.file;
    if (batch->kind == BATCH_ENTRIES)
        return file_read_entry(file, batch->dir->fd,
                               batch->dir->entries.items[batch->entries.start].name.ptr);
    if (root->kind == ROOT_LISTED)
        return file_read_entry(file, AT_FDCWD, root->location);
    return root->kind == ROOT_STDIN ? file_read_operand(file, "-")
                                    : file_read_path(file, root->location);
}

/* Reads and decodes the file, unless that has been done. Returns 0 or an errno value. */
static int read_file(struct scanner *scanner, const struct batch *batch) {
    struct source *source = &scanner->source;
    if (!scanner->has_read) {
        scanner->read_error = read_bytes(scanner, batch);
        if (!scanner->read_error && !packed_format_of(source->file.bytes))
            scanner->read_error = decode_source(&source->decoded, source->file.bytes);
    }
    scanner->has_read = true;
    return scanner->read_error;
}

/* Whether --lit has brought the file in, and it turns out to be no test. One that cannot be read
 * may be one. */
static bool is_no_test(struct scanner *scanner, const struct batch *batch) {
    enum {
        HEAD_BYTES = 256 /* a binary format has a NUL among them; some tests have one further on */
    };
    const struct source *source = &scanner->source;
    if ((batch->kind != BATCH_ENTRIES && !root_of(scanner, batch)->is_unnamed) ||
        !filter_wants_proof(scanner->search->inputs->filter, buf_str(&scanner->path)) ||
        read_file(scanner, batch) != 0)
        return false;
    struct str text = source->decoded.text;
    return packed_format_of(source->file.bytes) ||
           str_has_char(str_upto(text, MIN(MIN(text.len, HEAD_BYTES), line_after(text, 0))),
                        '\0') ||
           !lit_is_test(text);
}

/* Fails with a message unless the file has the lines that the patch adds. */
static bool check_patch(struct scanner *scanner, const struct patched_file *patched,
                        struct results *results) {
    const struct decoded *decoded = &scanner->source.decoded;
    const char *path = buf_string(&scanner->path);
    size_t line = patched_find_mismatch(patched, decoded->text, false);
    if (line == 0)
        return true;
    if (decoded->encoding || decoded->cr_line_ends)
        results_add_message(results, RESULT_ERROR,
                            "%s: the file %s%s, so the lines of a patch are not its lines. Save it "
                            "as UTF-8 with LF or CRLF",
                            path, decoded->encoding ? "is " : "has CR alone for line ends",
                            decoded->encoding ? decoded->encoding : "");
    else
        results_add_message(results, RESULT_ERROR,
                            "%s:%zu: this line is not the one in the patch, which is of another "
                            "tree or commit, or is cut short",
                            path, line);
    return false;
}

/* Reads the file, and fails with a message unless it is one to search. */
static bool load(struct scanner *scanner, const struct batch *batch, struct results *results) {
    struct source *source = &scanner->source;
    const char *path = buf_string(&scanner->path);
    int error = read_file(scanner, batch);
    const struct packed_format *packed = packed_format_of(source->file.bytes);
    if (error) {
        results_add_message(results, RESULT_ERROR, "%s: %s", path, file_explain(error));
        return false;
    }
    if (packed) {
        results_add_message(results, RESULT_ERROR,
                            "%s: this is %s; search its text with: %s | llgrep QUERY -", path,
                            packed->description, packed->command);
        return false;
    }
    results->totals.bytes += source->decoded.text.len;
    /* An empty file is an empty module, but an empty pipe is what a failed command leaves. */
    if (batch->is_stream && scanner->search->inputs->required &&
        str_trim(source->decoded.text).len == 0) {
        results_add_message(results, RESULT_ERROR,
                            "%s: the stream is empty, so the gate has nothing to search. Did the "
                            "command that feeds it fail?",
                            path);
        return false;
    }
    const struct patched_file *patched = root_of(scanner, batch)->patched;
    return !patched || check_patch(scanner, patched, results);
}

/* Fails with a message if matching gave up, on the text or else on the path. */
static bool check_engine(struct scanner *scanner, bool on_text, struct results *results) {
    const struct matcher *matcher = &scanner->eval.matcher;
    if (!matcher_gave_up(matcher))
        return true;
    struct buf message = {0};
    buf_add(&message, buf_str(&scanner->path));
    if (on_text)
        buf_printf(&message, ":%zu",
                   line_number_at(scanner->source.decoded.text, matcher->engine_offset));
    if (matcher->pattern_gave_up) {
        buf_add_string(&message, ": inst: gave up: there are too many ways to try the pattern");
    } else {
        buf_add_string(&message, ": PCRE2 gave up: ");
        pattern_explain(&message, matcher->engine.error);
    }
    results_add_message(results, RESULT_ERROR, "%s; the file is not listed. Try a simpler pattern",
                        buf_string(&message));
    buf_free(&message);
    return false;
}

/* The patch whose added lines alone count in the file, or NULL if all its lines do. */
static const struct patched_file *narrowing_patch(struct scanner *scanner,
                                                  const struct root *root) {
    bool was_excluded = root->former_path && !eval_begin(&scanner->eval, str_of(root->former_path));
    return root->is_newcomer || was_excluded ? NULL : root->patched;
}

/* Builds the rows of the file, and returns how many match. */
static size_t find_rows(struct scanner *scanner, const struct batch *batch,
                        struct results *results) {
    const struct search *search = scanner->search;
    struct eval *eval = &scanner->eval;
    struct str path = buf_str(&scanner->path);
    const struct patched_file *patched = narrowing_patch(scanner, root_of(scanner, batch));
    bool eligible = eval_begin(eval, path);
    if (!check_engine(scanner, false, results) || !eligible)
        return 0;
    results->totals.eligible++;
    if (!load(scanner, batch, results))
        return 0;
    eval_text(eval, scanner->source.decoded.text, search->host ? search->host : host_of_path(path));
    if (search->plan->structural && !document_has_structure(&eval->matcher.document))
        results->totals.unstructured++;
    if (!check_engine(scanner, true, results) || eval->matches.len == 0)
        return 0;
    return rows_build(&scanner->rows, &eval->matcher.document, &eval->matches,
                      &scanner->sink->wants, patched);
}

static void count_findings(const struct rows *rows, struct totals *totals) {
    for (size_t i = 0; i < rows->marks.len; i++) {
        const struct finding *finding = match_finding(rows->marks.items[i].match);
        if (finding)
            totals->findings[finding->rule]++;
    }
}

static void scan_file(struct scanner *scanner, const struct batch *batch, struct results *results) {
    const struct root *root = root_of(scanner, batch);
    const char *location = root->kind == ROOT_STDIN ? NULL : root->location;
    scanner->path.len = 0;
    if (batch->kind == BATCH_ENTRIES) {
        buf_add_string(&scanner->path, batch->dir->prefix);
        buf_add(&scanner->path, batch->dir->entries.items[batch->entries.start].name);
        location = buf_string(&scanner->path);
    } else {
        buf_add_string(&scanner->path, root->path);
    }
    scanner->has_read = false;
    if (is_no_test(scanner, batch))
        return;
    results->totals.files++;
    struct result result = {.kind = RESULT_FILE, .root = batch->root};
    if (scanner->search->plan) {
        result.matching_rows = find_rows(scanner, batch, results);
        if (result.matching_rows == 0)
            return;
        if (scanner->search->plan->rules)
            count_findings(&scanner->rows, &results->totals);
    }

    struct file_rows file = {buf_str(&scanner->path), location, scanner->source.decoded.text,
                             scanner->rows.list.items, scanner->rows.list.len};
    result.path = (struct span){results->bytes.len, results->bytes.len + file.path.len};
    buf_add(&results->bytes, file.path);
    scanner->sink->render(scanner->sink, &file, &results->bytes);
    result.bytes = (struct span){result.path.end, results->bytes.len};
    VEC_PUSH(&results->list, result);
}

bool scanner_step(struct scanner *scanner, struct batch *batch, struct results *results) {
    if (batch->kind == BATCH_NOTE || batch->kind == BATCH_ERROR)
        results_add_message(results, batch->kind == BATCH_NOTE ? RESULT_NOTE : RESULT_ERROR, "%s",
                            buf_string(&batch->message));
    else
        scan_file(scanner, batch, results);
    return batch->kind == BATCH_ENTRIES && ++batch->entries.start < batch->entries.end;
}

void scanner_free(struct scanner *scanner) {
    if (scanner->search->plan)
        eval_free(&scanner->eval);
    source_free(&scanner->source);
    rows_free(&scanner->rows);
    buf_free(&scanner->path);
}
