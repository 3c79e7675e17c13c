#include "llgrep/output/transitions.h"

#include "llgrep/output/json.h"
#include "llgrep/output/listing.h"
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
    buf_add_string(out, transition->starts ? "+ " : "- ");
    text_add_number(out, style, transition->number);
    text_paint(out, style, COLOUR_BOLD);
    buf_printf(out, " %s%s", moment_of(dump), dump->pass.start < dump->pass.end ? " " : "");
    text_add_safely(out, style, str_at(file->text, dump->pass));
    if (dump->argument.start < dump->argument.end)
        buf_printf(out, " (%.*s)", STR_ARG(str_at(file->text, dump->argument)));
    buf_add_string(out, function.len > 0 ? " @" : " (a loop)");
    if (function.len > 0)
        name_spell(out, '@', function);
    text_paint(out, style, COLOUR_OFF);
    buf_add_char(out, '\n');
    format_listing(out, style, file);
}

static void add_member(struct buf *out, const char *key, struct str text) {
    buf_printf(out, ",\"%s\":", key);
    if (text.len > 0)
        json_add_string(out, text);
    else
        buf_add_string(out, "null");
}

static void add_object(struct buf *out, const struct style *style, const struct file_rows *file,
                       const struct transition *transition, struct str function) {
    buf_add_string(out, "{\"path\":");
    json_add_string(out, file->path);
    buf_printf(out, ",\"line\":%zu,\"change\":\"%c\",\"when\":\"%s\"", transition->number,
               transition->starts ? '+' : '-', moment_of(transition->dump));
    add_member(out, "pass", str_at(file->text, transition->dump->pass));
    add_member(out, "argument", str_at(file->text, transition->dump->argument));
    add_member(out, "function", function);
    buf_add_string(out, ",\"rows\":[");
    for (size_t i = 0; i < file->row_count; i++) {
        struct file_rows one = *file;
        one.rows += i;
        one.row_count = 1;
        buf_add_string(out, i > 0 ? "," : "");
        format_json(out, style, &one);
        out->len--; /* drop the line end */
    }
    buf_add_string(out, "]}\n");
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
        own.is_piece = true;
        (style->format == FORMAT_JSON ? add_object : add_line)(
            out, style, &own, transition,
            str_at(buf_str(&file->transitions->names), transition->function));
    }
}
