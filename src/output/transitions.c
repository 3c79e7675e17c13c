/* Prints --transitions, as a listing or as JSON. */
#include "llgrep/output/formats.h"

#include "llgrep/output/text.h"

/* The dump at the start of a log has no pass. */
static const char *moment_of(const struct dump *dump) {
    if (dump->pass.start == dump->pass.end)
        return "start";
    return dump->is_before ? "before" : "after";
}

static void add_line(struct buf *out, const struct style *style, const struct file_rows *file,
                     const struct transition *transition, struct str function) {
    const struct dump *dump = transition->dump;
    const char *unnamed = dump->is_diff ? " (a function)" : " (a loop)";
    buf_add_string(out, transition->starts ? "+ " : "- ");
    text_add_number(out, style, transition->number);
    text_paint(out, style, COLOUR_BOLD);
    buf_printf(out, " %s%s", moment_of(dump), dump->pass.start < dump->pass.end ? " " : "");
    text_add_safely(out, style, str_at(file->text, dump->pass));
    if (dump->argument.start < dump->argument.end)
        buf_printf(out, " (%.*s)", STR_ARG(str_at(file->text, dump->argument)));
    buf_add_string(out, function.len > 0 ? " @" : unnamed);
    if (function.len > 0)
        name_spell(out, '@', function);
    text_paint(out, style, COLOUR_OFF);
    buf_add_char(out, '\n');
    format_listing(out, style, file);
}

static void add_string_or_null(struct json *json, const char *key, struct str text) {
    if (text.len > 0)
        json_string(json, key, text);
    else
        json_literal(json, key, "null");
}

static void add_object(struct buf *out, const struct file_rows *file,
                       const struct transition *transition, struct str function) {
    struct json json = {.out = out};
    json_open(&json, NULL, "{");
    json_string(&json, "path", file->path);
    json_number(&json, "line", transition->number);
    json_string(&json, "change", str_of(transition->starts ? "+" : "-"));
    json_string(&json, "when", str_of(moment_of(transition->dump)));
    add_string_or_null(&json, "pass", str_at(file->text, transition->dump->pass));
    add_string_or_null(&json, "argument", str_at(file->text, transition->dump->argument));
    add_string_or_null(&json, "function", function);
    json_open(&json, "rows", "[");
    for (size_t i = 0; i < file->row_count; i++)
        format_json_row(&json, file, &file->rows[i]);
    json_close(&json, "]");
    json_close(&json, "}\n");
}

void format_transitions(struct buf *out, const struct style *style, const struct file_rows *file) {
    if (!file->is_piece)
        format_file_heading(out, style, file->path);
    for (size_t i = 0, next = 0; i < file->transitions->list.len; i++) {
        const struct transition *transition = &file->transitions->list.items[i];
        size_t first = next;
        while (transition->starts && next < file->row_count &&
               file->rows[next].line.start < transition->lines.end)
            next++;
        struct file_rows own = *file;
        own.rows = first < next ? file->rows + first : file->rows;
        own.row_count = next - first;
        own.is_piece = true; /* This keeps the heading from being repeated. */
        struct str function = str_at(buf_str(&file->transitions->names), transition->function);
        if (style->format == FORMAT_JSON)
            add_object(out, &own, transition, function);
        else
            add_line(out, style, &own, transition, function);
    }
}
