/* JSON Lines, with an object for each row. */
#include "llgrep/output/formats.h"

#include "llgrep/base/lines.h"
#include "llgrep/lint/rules.h"
#include "llgrep/search/rows.h"

static void add_bindings(struct json *json, const struct match_details *details) {
    json_open(json, "bindings", "{");
    for (size_t i = 0; details && i < details->capture_count; i++) {
        json_key(json, details->captures[i].name);
        json_string(json, NULL, details->captures[i].text);
    }
    json_close(json, "}");
}

static void add_related(struct json *json, struct str text, const struct row *row,
                        const struct match_details *details) {
    size_t listed_end = 0;
    struct row other = *row;
    json_open(json, "related", "[");
    for (size_t i = 0; details && i < details->related_count; i++) {
        struct span span = details->related[i];
        while (MAX(span.start, listed_end) < span.end) {
            other = row_near(text, &other, MAX(span.start, listed_end));
            listed_end = line_after(text, other.line.end);
            if (other.number == row->number)
                continue;
            json_open(json, NULL, "{");
            json_number(json, "line", other.number);
            json_bytes(json, "text", str_at(text, other.line));
            json_close(json, "}");
        }
    }
    json_close(json, "]");
}

/* A fix that is one splice within the row needs no line numbers. */
static void add_fix(struct json *json, const struct row *row, const struct splice *splice) {
    json_open(json, "fix", "{");
    json_number(json, "start", splice->old.start - row->line.start);
    json_number(json, "end", splice->old.end - row->line.start);
    json_string(json, "text", splice->new);
    json_close(json, "}");
}

static void add_edit(struct json *json, struct str text, const struct row *row,
                     const struct splice *splice) {
    struct row first = row_near(text, row, splice->old.start);
    struct row last = row_near(text, &first, splice->old.end);
    json_open(json, NULL, "{");
    json_number(json, "line", first.number);
    json_number(json, "start", splice->old.start - first.line.start);
    json_number(json, "end_line", last.number);
    json_number(json, "end", splice->old.end - last.line.start);
    json_string(json, "text", splice->new);
    json_close(json, "}");
}

static void add_finding(struct json *json, struct str text, const struct row *row,
                        const struct finding *finding) {
    json_string(json, "rule", str_of(rules[finding->rule].name));
    json_string(json, "message", str_of(finding->message));
    if (finding->fix_count == 1 && finding->fix->old.start >= row->line.start &&
        finding->fix->old.end <= row->line.end) {
        add_fix(json, row, finding->fix);
    } else if (finding->fix_count > 0) {
        json_open(json, "edits", "[");
        for (size_t i = 0; i < finding->fix_count; i++)
            add_edit(json, text, row, &finding->fix[i]);
        json_close(json, "]");
    }
}

static void add_match(struct json *json, struct str text, const struct row *row,
                      const struct mark *mark) {
    const struct match *match = mark->match;
    json_open(json, NULL, "{");
    json_number(json, "start", mark->span.start - row->line.start);
    json_number(json, "end", mark->span.end - row->line.start);
    json_string(json, "field", str_of(fields[match->term->field].name));
    json_bytes(json, "text", str_at(text, mark->span));
    if (match_finding(match))
        add_finding(json, text, row, match_finding(match));
    if (match->term->field == FIELD_INST) {
        add_bindings(json, match->details);
        add_related(json, text, row, match->details);
    }
    json_close(json, "}");
}

void format_json_row(struct json *json, const struct file_rows *file, const struct row *row) {
    struct buf decoded = {0};
    json_open(json, NULL, "{");
    json_bytes(json, "path", file->path);
    json_number(json, "line", row->number);
    json_bytes(json, "text", str_at(file->text, row->line));
    if (row->function)
        json_bytes(json, "function", name_decode(file->text, row->function, &decoded));
    else
        json_literal(json, "function", "null");
    json_open(json, "matches", "[");
    for (size_t i = 0; i < row->mark_count; i++)
        add_match(json, file->text, row, &row->marks[i]);
    json_close(json, "]");
    if (row->kind != ROW_MATCH)
        json_literal(json, "context", "true");
    json_close(json, "}");
    buf_free(&decoded);
}

void format_json(struct buf *out, const struct style *style, const struct file_rows *file) {
    (void)style;
    for (size_t i = 0; i < file->row_count; i++) {
        format_json_row(&(struct json){.out = out}, file, &file->rows[i]);
        buf_add_char(out, '\n');
    }
}
