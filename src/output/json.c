#include "llgrep/output/json.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"
#include "llgrep/base/utf8.h"
#include "llgrep/lint/rules.h"

/* Control characters of every range are escaped, so the output is safe on a terminal too. */
void json_add_string(struct buf *out, struct str text) {
    buf_add_char(out, '"');
    size_t copied = 0;
    for (size_t i = 0; i < text.len;) {
        struct utf8_char c = utf8_at(text, i);
        bool quoted = c.code == '"' || c.code == '\\';
        if (quoted || !c.valid || utf8_is_control(c) || c.code == 0x2028 || c.code == 0x2029) {
            buf_add(out, str_slice(text, copied, i));
            if (quoted || c.code == '\t')
                buf_printf(out, "\\%c", quoted ? text.ptr[i] : 't');
            else
                buf_printf(out, "\\u%04x", c.valid ? (unsigned)c.code : 0xfffdU);
            copied = i + c.len;
        }
        i += c.len;
    }
    buf_add(out, str_from(text, copied));
    buf_add_char(out, '"');
}

static void add_base64(struct buf *out, struct str bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    buf_add_char(out, '"');
    for (size_t i = 0; i < bytes.len; i += 3) {
        uint32_t group = 0;
        for (size_t j = 0; j < 3; j++)
            group = group << 8 | (unsigned char)str_peek(bytes, i + j);
        for (size_t j = 0; j < 4; j++)
            buf_add_char(out,
                         (char)(i + j <= bytes.len ? digits[group >> (18 - 6 * j) & 63] : '='));
    }
    buf_add_char(out, '"');
}

/* Adds a member, and another with its exact bytes if JSON cannot hold them. */
static void add_bytes(struct buf *out, const char *key, struct str bytes) {
    buf_add_char(out, '"');
    buf_add_string(out, key);
    buf_add_string(out, "\":");
    json_add_string(out, bytes);
    if (!utf8_is_valid(bytes)) {
        buf_printf(out, ",\"%s_base64\":", key);
        add_base64(out, bytes);
    }
}

static void add_bindings(struct buf *out, struct str text, const struct match_details *details) {
    buf_add_string(out, ",\"bindings\":{");
    for (size_t i = 0; details && i < details->capture_count; i++) {
        buf_add_string(out, i ? "," : "");
        json_add_string(out, details->captures[i].name);
        buf_add_char(out, ':');
        json_add_string(out, str_at(text, details->captures[i].span));
    }
    buf_add_char(out, '}');
}

/* The number of the line that starts at `start`, counted from a row near it. */
static size_t number_near(struct str text, const struct row *row, size_t start) {
    size_t between = count_newlines(
        simd_kernels(), str_slice(text, MIN(start, row->line.start), MAX(start, row->line.start)));
    return start < row->line.start ? row->number - between : row->number + between;
}

static void add_related(struct buf *out, struct str text, const struct row *row,
                        const struct match_details *details) {
    const char *separator = "";
    size_t listed_end = 0;
    buf_add_string(out, ",\"related\":[");
    for (size_t i = 0; details && i < details->related_count; i++) {
        struct span span = details->related[i];
        size_t start = MAX(line_start(text, 0, span.start), listed_end);
        for (size_t number = number_near(text, row, start); start < span.end; number++) {
            struct span line = {start, line_after(text, start)};
            start = listed_end = line.end;
            if (number == row->number)
                continue;
            buf_printf(out, "%s{\"line\":%zu,", separator, number);
            add_bytes(out, "text", str_at(text, line_content(text, line)));
            buf_add_char(out, '}');
            separator = ",";
        }
    }
    buf_add_char(out, ']');
}

static void add_finding(struct buf *out, const struct row *row, const struct finding *finding) {
    buf_printf(out, ",\"rule\":\"%s\",\"message\":", rules[finding->rule].name);
    json_add_string(out, str_of(finding->message));
    if (!finding->fix)
        return;
    buf_printf(out, ",\"fix\":{\"start\":%zu,\"end\":%zu,\"text\":",
               finding->fix->old.start - row->line.start, finding->fix->old.end - row->line.start);
    json_add_string(out, finding->fix->new);
    buf_add_char(out, '}');
}

static void add_matches(struct buf *out, struct str text, const struct row *row) {
    buf_add_string(out, ",\"matches\":[");
    for (size_t i = 0; i < row->mark_count; i++) {
        const struct mark *mark = &row->marks[i];
        buf_printf(out, "%s{\"start\":%zu,\"end\":%zu,\"field\":\"%s\",", i ? "," : "",
                   mark->span.start - row->line.start, mark->span.end - row->line.start,
                   fields[mark->match->term->field].name);
        add_bytes(out, "text", str_at(text, mark->span));
        if (match_finding(mark->match))
            add_finding(out, row, match_finding(mark->match));
        if (mark->match->term->field == FIELD_INST) {
            add_bindings(out, text, mark->match->details);
            add_related(out, text, row, mark->match->details);
        }
        buf_add_char(out, '}');
    }
    buf_add_char(out, ']');
}

void format_json(struct buf *out, const struct style *style, const struct file_rows *file) {
    (void)style;
    struct buf decoded = {0};
    for (const struct row *row = file->rows; row < file->rows + file->row_count; row++) {
        buf_add_char(out, '{');
        add_bytes(out, "path", file->path);
        buf_add_string(out, ",\"line\":");
        buf_add_number(out, row->number);
        buf_add_char(out, ',');
        add_bytes(out, "text", str_at(file->text, row->line));
        buf_add_char(out, ',');
        if (row->function)
            add_bytes(out, "function", name_decode(file->text, row->function, &decoded));
        else
            buf_add_string(out, "\"function\":null");
        add_matches(out, file->text, row);
        buf_add_string(out, row->kind == ROW_MATCH ? "}\n" : ",\"context\":true}\n");
    }
    buf_free(&decoded);
}
