/* SARIF 2.1.0, as GitHub's code scanning takes it. */
#include "llgrep/output/formats.h"

#include "llgrep/base/utf8.h"
#include "llgrep/base/version.h"
#include "llgrep/lint/rules.h"
#include "llgrep/os/diag.h"
#include "llgrep/output/github.h"
#include "llgrep/search/rows.h"

#include <inttypes.h>

/* The limits of GitHub's code scanning. Lengths are in characters. */
enum {
    LONGEST_NAME = 255,
    LONGEST_DESCRIPTION = 1024,
    MOST_RESULTS = 25000,
};

static struct str cut_to(struct str text, size_t most) {
    return str_upto(text, utf8_offset(text, most));
}

static void add_text(struct json *json, const char *key, struct str text) {
    json_open(json, key, "{");
    json_string(json, "text", text);
    json_close(json, "}");
}

static void add_rule(struct json *json, struct str id, const char *summary, const char *help) {
    json_open(json, NULL, "\n{");
    json_string(json, "id", cut_to(id, LONGEST_NAME));
    add_text(json, "shortDescription", cut_to(str_of(summary), LONGEST_DESCRIPTION));
    add_text(json, "fullDescription", cut_to(str_of(summary), LONGEST_DESCRIPTION));
    add_text(json, "help", cut_to(str_of(help), LONGEST_DESCRIPTION));
    json_close(json, "}");
}

static void add_driver(struct json *json, const struct style *style) {
    json_open(json, "driver", "{");
    json_string(json, "name", str_of("llgrep"));
    if (!style->is_stored) /* A golden must not change with the version. */
        json_string(json, "semanticVersion", str_of(LLGREP_VERSION));
    json_open(json, "rules", "[");
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        if (rules_have(style->rules, rule))
            add_rule(json, str_of(rules[rule].name), rules[rule].summary, rules[rule].remedy);
    /* A match that is no finding has the query as its rule. */
    struct buf summary = {0};
    buf_printf(&summary, "A line that matches %.*s", STR_ARG(style->query));
    add_rule(json, style->query, buf_string(&summary), buf_string(&summary));
    buf_free(&summary);
    json_close(json, "\n]");
    json_close(json, "}");
}

void sarif_open(struct buf *out, const struct style *style) {
    struct json json = {.out = out};
    json_open(&json, NULL, "{");
    json_string(&json, "$schema", str_of("https://json.schemastore.org/sarif-2.1.0.json"));
    json_string(&json, "version", str_of("2.1.0"));
    json_open(&json, "runs", "[{");
    json_open(&json, "tool", "{");
    add_driver(&json, style);
    json_close(&json, "}");
    json_string(&json, "columnKind", str_of("unicodeCodePoints"));
    json_open(&json, "results", "[");
}

void sarif_close(struct buf *out, const struct style *style, size_t results, bool searched) {
    struct json json = {.out = out};
    json_close(&json, "\n]");
    json_open(&json, "invocations", "[{");
    json_literal(&json, "executionSuccessful", searched ? "true" : "false");
    json_close(&json, "}]");
    json_close(&json, "}]"); /* This closes "runs". */
    json_close(&json, "}\n");
    if (results > MOST_RESULTS && !style->is_stored)
        diag_note("the SARIF log has %zu results, and GitHub rejects one with more than %d. Search "
                  "fewer files, or only a change, with --since",
                  results, MOST_RESULTS);
}

/* What the results of one file share. */
struct writer {
    struct json json;
    const struct style *style;
    const struct file_rows *file;
    struct buf uri, scratch;
    struct map seen; /* This counts the results that have had each fingerprint. */
};

static void add_uri(struct buf *out, const struct style *style, const struct file_rows *file) {
    char *path = github_path(&style->annotation_base, file->path, file->location);
    buf_add_string(out, *path == '/' ? "file://" : "");
    for (const char *c = path; *c; c++) {
        if (char_is(*c, CHAR_PREFIX) || char_in(*c, "/.~"))
            buf_add_char(out, *c);
        else
            buf_printf(out, "%%%02X", (unsigned char)*c);
    }
    free(path);
}

static void add_artifact(struct writer *writer) {
    json_open(&writer->json, "artifactLocation", "{");
    json_string(&writer->json, "uri", buf_str(&writer->uri));
    json_close(&writer->json, "}");
}

static size_t column_of(struct str text, const struct row *row, size_t offset) {
    return utf8_count(str_from(text, row->line.start), offset - row->line.start) + 1;
}

static void add_region(struct writer *writer, const char *key, const struct row *row,
                       struct span span) {
    struct json *json = &writer->json;
    struct str text = writer->file->text;
    struct row first = row_near(text, row, span.start);
    struct row last = row_near(text, &first, span.end);
    json_open(json, key, "{");
    json_number(json, "startLine", first.number);
    json_number(json, "startColumn", column_of(text, &first, span.start));
    json_number(json, "endLine", last.number);
    json_number(json, "endColumn", column_of(text, &last, span.end));
    json_close(json, "}");
}

/* The fingerprint survives a change of line numbers, of indentation, and of other lines. GitHub
 * computes its own under the key `primaryLocationLineHash`, and warns if it finds another value
 * there. A golden still has ours under that key, so that those of release 2.0.0 keep passing. */
static void add_fingerprint(struct writer *writer, const struct row *row, struct str rule) {
    struct str text = writer->file->text;
    struct buf *key = &writer->scratch;
    key->len = 0;
    buf_printf(key, "%.*s\n%.*s\n", STR_ARG(rule),
               STR_ARG(row->function ? str_at(text, row->function->text) : str_of("")));
    buf_add_squeezed(key, str_trim(str_at(text, row->line)));
    uint64_t hash = str_hash(buf_str(key));
    size_t count = ++*map_put(&writer->seen, buf_str(key));
    key->len = 0;
    buf_printf(key, "%016" PRIx64 ":%zu", hash, count);
    json_open(&writer->json, "partialFingerprints", "{");
    json_string(&writer->json,
                writer->style->is_stored ? "primaryLocationLineHash" : "llgrepLineHash/v1",
                buf_str(key));
    json_close(&writer->json, "}");
}

static void add_fix(struct writer *writer, const struct row *row, const struct finding *finding) {
    struct json *json = &writer->json;
    json_open(json, "fixes", "[{");
    json_open(json, "artifactChanges", "[{");
    add_artifact(writer);
    json_open(json, "replacements", "[");
    for (size_t i = 0; i < finding->fix_count; i++) {
        json_open(json, NULL, "{");
        add_region(writer, "deletedRegion", row, finding->fix[i].old);
        add_text(json, "insertedContent", finding->fix[i].new);
        json_close(json, "}");
    }
    json_close(json, "]");
    json_close(json, "}]");
    json_close(json, "}]");
}

/* In a message, a single brace would be a placeholder, and `[a](b)` a link. */
static void add_message(struct writer *writer, const char *lead, struct str text) {
    struct buf *message = &writer->scratch;
    message->len = 0;
    buf_add_string(message, lead);
    for (size_t i = 0; i < text.len; i++) {
        if (char_in(text.ptr[i], "{}"))
            buf_add_char(message, text.ptr[i]);
        else if (char_in(text.ptr[i], "[]") && str_contains(text, "]("))
            buf_add_char(message, '\\');
        buf_add_char(message, text.ptr[i]);
    }
    add_text(&writer->json, "message", cut_to(buf_str(message), LONGEST_DESCRIPTION));
}

static void add_result(struct writer *writer, const struct row *row, struct span span,
                       const struct finding *finding) {
    struct json *json = &writer->json;
    struct str rule = finding ? str_of(rules[finding->rule].name) : writer->style->query;
    json_open(json, NULL, "\n{");
    json_string(json, "ruleId", cut_to(rule, LONGEST_NAME));
    json_string(json, "level", str_of(writer->style->failing ? "error" : "warning"));
    add_message(writer, finding ? "" : "This line matches ",
                finding ? str_of(finding->message) : rule);
    json_open(json, "locations", "[{");
    json_open(json, "physicalLocation", "{");
    add_artifact(writer);
    add_region(writer, "region", row, span);
    json_close(json, "}");
    json_close(json, "}]");
    add_fingerprint(writer, row, rule);
    if (finding && finding->fix_count > 0)
        add_fix(writer, row, finding);
    json_close(json, "}");
}

void format_sarif(struct buf *out, const struct style *style, const struct file_rows *file) {
    struct writer writer = {{.out = out}, style, .file = file};
    add_uri(&writer.uri, style, file);
    for (const struct row *row = file->rows; row < file->rows + file->row_count; row++) {
        if (!row_finding(row))
            add_result(&writer, row, row->mark_count ? row->marks[0].span : row->line, NULL);
        for (size_t i = 0; i < row->mark_count; i++)
            if (match_finding(row->marks[i].match))
                add_result(&writer, row, row->marks[i].span, match_finding(row->marks[i].match));
    }
    buf_free(&writer.uri);
    buf_free(&writer.scratch);
    map_free(&writer.seen);
}
