#include "llgrep/output/sarif.h"

#include "llgrep/base/utf8.h"
#include "llgrep/base/version.h"
#include "llgrep/lint/rules.h"
#include "llgrep/output/github.h"
#include "llgrep/output/json.h"

#include <inttypes.h>

enum {
    LONGEST_NAME = 255, /* in characters, that GitHub takes for a rule */
    LONGEST_DESCRIPTION = 1024,
};

static void add_member(struct buf *out, const char *key, struct str text, size_t most) {
    buf_printf(out, "\"%s\":", key);
    json_add_string(out, str_upto(text, utf8_offset(text, most)));
}

static void add_text(struct buf *out, const char *key, struct str text) {
    buf_printf(out, ",\"%s\":{", key);
    add_member(out, "text", text, LONGEST_DESCRIPTION);
    buf_add_char(out, '}');
}

static void add_rule(struct buf *out, struct str id, struct str summary, struct str help) {
    buf_add_char(out, '{');
    add_member(out, "id", id, LONGEST_NAME);
    add_text(out, "shortDescription", summary);
    add_text(out, "fullDescription", summary);
    add_text(out, "help", help);
    buf_add_char(out, '}');
}

/* A match that is no finding has the query as its rule. */
void sarif_open(struct buf *out, const struct style *style) {
    buf_add_string(
        out, "{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\",\"version\":\"2.1.0\","
             "\"runs\":[{\"tool\":{\"driver\":{\"name\":\"llgrep\",");
    /* A golden must not change with the version. */
    if (!style->is_stored)
        buf_add_string(out, "\"semanticVersion\":\"" LLGREP_VERSION "\",");
    buf_add_string(out, "\"rules\":[\n");
    for (enum rule rule = 0; rule < RULE_COUNT; rule++) {
        if (!rules_have(style->rules, rule))
            continue;
        add_rule(out, str_of(rules[rule].name), str_of(rules[rule].summary),
                 str_of(rules[rule].remedy));
        buf_add_string(out, ",\n");
    }
    struct buf summary = {0};
    buf_printf(&summary, "A line that matches %.*s", STR_ARG(style->query));
    add_rule(out, style->query, buf_str(&summary), buf_str(&summary));
    buf_free(&summary);
    buf_add_string(out, "\n]}},\"columnKind\":\"unicodeCodePoints\",\"results\":[");
}

void sarif_close(struct buf *out, bool searched) {
    buf_printf(out, "\n],\"invocations\":[{\"executionSuccessful\":%s}]}]}\n",
               searched ? "true" : "false");
}

static void add_artifact(struct buf *out, const struct style *style, const struct file_rows *file) {
    char *path = github_path(&(struct annotation){
        .base = &style->annotation_base, .path = file->path, .location = file->location});
    buf_printf(out, "\"artifactLocation\":{\"uri\":\"%s", *path == '/' ? "file://" : "");
    for (const char *c = path; *c; c++) {
        if (char_is(*c, CHAR_PREFIX) || char_in(*c, "/.~"))
            buf_add_char(out, *c);
        else
            buf_printf(out, "%%%02X", (unsigned char)*c);
    }
    buf_add_string(out, "\"}");
    free(path);
}

static void add_region(struct buf *out, struct str text, const struct row *row, struct span span) {
    struct str line = str_at(text, row->line);
    buf_printf(out, "{\"startLine\":%zu,\"startColumn\":%zu,\"endLine\":%zu,\"endColumn\":%zu}",
               row->number, utf8_count(line, span.start - row->line.start) + 1, row->number,
               utf8_count(line, span.end - row->line.start) + 1);
}

struct writer {
    struct buf *out;
    const struct style *style;
    const struct file_rows *file;
    struct buf artifact, key;
    struct map seen; /* how often each key has been */
};

/* It survives a change of line numbers, of indentation, and of other lines. */
static void add_fingerprint(struct writer *writer, const struct row *row, struct str rule) {
    struct str text = writer->file->text;
    writer->key.len = 0;
    buf_printf(&writer->key, "%.*s\n%.*s\n", STR_ARG(rule),
               STR_ARG(row->function ? str_at(text, row->function->text) : str_of("")));
    buf_add_squeezed(&writer->key, str_trim(str_at(text, row->line)));
    buf_printf(writer->out,
               ",\"partialFingerprints\":{\"primaryLocationLineHash\":\"%016" PRIx64 ":%zu\"}",
               str_hash(buf_str(&writer->key)), ++*map_put(&writer->seen, buf_str(&writer->key)));
}

static void add_fix(const struct writer *writer, const struct row *row,
                    const struct finding *finding) {
    struct buf *out = writer->out;
    buf_printf(out, ",\"fixes\":[{\"artifactChanges\":[{%.*s,\"replacements\":[{\"deletedRegion\":",
               STR_ARG(buf_str(&writer->artifact)));
    add_region(out, writer->file->text, row, finding->fix->old);
    add_text(out, "insertedContent", finding->fix->new);
    buf_add_string(out, "}]}]}]");
}

/* SARIF keeps single braces for placeholders. */
static void add_message(struct writer *writer, const char *lead, struct str text) {
    writer->key.len = 0;
    buf_add_string(&writer->key, lead);
    for (size_t i = 0; i < text.len; i++) {
        if (char_in(text.ptr[i], "{}"))
            buf_add_char(&writer->key, text.ptr[i]);
        else if (char_in(text.ptr[i], "[]") && str_contains(text, "]("))
            buf_add_char(&writer->key, '\\'); /* or it would make a link */
        buf_add_char(&writer->key, text.ptr[i]);
    }
    add_text(writer->out, "message", buf_str(&writer->key));
}

static void add_result(struct writer *writer, const struct row *row, struct span span,
                       const struct finding *finding) {
    struct buf *out = writer->out;
    struct str rule = finding ? str_of(rules[finding->rule].name) : writer->style->query;
    buf_add_string(out, writer->seen.entries.len > 0 ? ",\n{" : "\n{");
    add_member(out, "ruleId", rule, LONGEST_NAME);
    buf_printf(out, ",\"level\":\"%s\"", writer->style->failing ? "error" : "warning");
    add_message(writer, finding ? "" : "This line matches ",
                finding ? str_of(finding->message) : rule);
    buf_printf(out, ",\"locations\":[{\"physicalLocation\":{%.*s,\"region\":",
               STR_ARG(buf_str(&writer->artifact)));
    add_region(out, writer->file->text, row, span);
    buf_add_string(out, "}}]");
    add_fingerprint(writer, row, rule);
    if (finding && finding->fix)
        add_fix(writer, row, finding);
    buf_add_char(out, '}');
}

void format_sarif(struct buf *out, const struct style *style, const struct file_rows *file) {
    struct writer writer = {out, style, .file = file};
    add_artifact(&writer.artifact, style, file);
    for (const struct row *row = file->rows; row < file->rows + file->row_count; row++) {
        if (!row_finding(row))
            add_result(&writer, row, row->mark_count ? row->marks[0].span : row->line, NULL);
        for (size_t i = 0; i < row->mark_count; i++)
            if (match_finding(row->marks[i].match))
                add_result(&writer, row, row->marks[i].span, match_finding(row->marks[i].match));
    }
    buf_free(&writer.artifact);
    buf_free(&writer.key);
    map_free(&writer.seen);
}
