#include "llgrep/output/github.h"

#include "llgrep/base/path.h"
#include "llgrep/base/quote.h"
#include "llgrep/base/utf8.h"
#include "llgrep/lint/rules.h"
#include "llgrep/os/locate.h"
#include "llgrep/output/text.h"

enum {
    LONGEST_MESSAGE = 4096 /* The runner keeps only this many characters. */
};

/* These characters are written as %XX, which the runner decodes. */
#define SPECIAL_IN_MESSAGE "%\r\n"
#define SPECIAL_IN_PROPERTY "%\r\n:,"

/* The runner decodes no other control characters, and its log would obey them. So those are quoted
 * as they are for a terminal. */
static void add_escaped(struct buf *out, struct str text, const char *special) {
    size_t copied = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (char_in(text.ptr[i], special)) {
            quote_controls(out, str_slice(text, copied, i));
            buf_printf(out, "%%%02X", (unsigned char)text.ptr[i]);
            copied = i + 1;
        }
    }
    quote_controls(out, str_from(text, copied));
}

static char *from_repository(const struct annotation_base *base, const char *absolute) {
    struct str rest;
    bool inside = absolute && path_below(str_of(base->repository), str_of(absolute), &rest);
    return inside ? str_copy(rest) : NULL;
}

/* GitHub ties an annotation to a file only by its plain path from the repository's root. */
char *github_path(const struct annotation_base *base, struct str printed, const char *location) {
    char *path = NULL;
    if (base->repository && base->here && location) {
        char *absolute = path_resolve(str_of(base->here), str_of(location));
        path = from_repository(base, absolute);
        free(absolute);
        if (!path) {
            absolute = locate_absolute(location); /* A link may lead into the repository. */
            path = from_repository(base, absolute);
            free(absolute);
        }
    }
    return path ? path : path_resolve(str_of(base->outside ? base->outside : ""), printed);
}

static void add_message(struct buf *out, struct str message) {
    size_t start = out->len;
    add_escaped(out, message, SPECIAL_IN_MESSAGE);
    struct str escaped = str_from(buf_str(out), start);
    if (escaped.len <= LONGEST_MESSAGE || utf8_offset(escaped, LONGEST_MESSAGE) == escaped.len)
        return;
    size_t kept = utf8_offset(escaped, LONGEST_MESSAGE - 1);
    kept = str_find_char(str_upto(escaped, kept), kept - 2, '%'); /* Do not cut a %XX. */
    out->len = start + kept;
    buf_add_string(out, ELLIPSIS);
}

void github_annotate(struct buf *out, const struct annotation *annotation) {
    char *path = github_path(annotation->base, annotation->path, annotation->location);
    buf_add_string(out, annotation->failing ? "::error file=" : "::notice file=");
    add_escaped(out, str_of(path), SPECIAL_IN_PROPERTY);
    free(path);
    if (annotation->line)
        buf_printf(out, ",line=%zu", annotation->line);
    if (annotation->column)
        buf_printf(out, ",col=%zu,endColumn=%zu", annotation->column, annotation->end_column);
    buf_add_string(out, annotation->query.len ? ",title=llgrep " : ",title=llgrep");
    add_escaped(out, annotation->query, SPECIAL_IN_PROPERTY);
    buf_add_string(out, "::");
    add_message(out, annotation->message);
    buf_add_char(out, '\n');
}

void format_github(struct buf *out, const struct style *style, const struct file_rows *file) {
    const struct style plain = {.compact = style->compact,
                                .width = style->width ? style->width : LONGEST_MESSAGE};
    struct buf message = {0};
    for (const struct row *row = file->rows; row < file->rows + file->row_count; row++) {
        message.len = 0;
        text_add_line(&message, &plain, file->text, row);
        struct annotation annotation = {
            .failing = style->failing,
            .base = &style->annotation_base,
            .path = file->path,
            .location = file->location,
            .line = row->number,
            .query = style->query,
            .message = message.len ? buf_str(&message) : style->query,
        };
        const struct finding *finding = row_finding(row);
        if (finding) {
            message.len = 0;
            buf_printf(&message, "%s [%s]", finding->message, rules[finding->rule].name);
            annotation.message = buf_str(&message);
        }
        if (row->mark_count > 0) {
            struct str line = str_at(file->text, row->line);
            annotation.column = utf8_count(line, row->marks[0].span.start - row->line.start) + 1;
            size_t end = utf8_count(line, row->marks[0].span.end - row->line.start);
            annotation.end_column = MAX(end, annotation.column);
        }
        github_annotate(out, &annotation);
    }
    buf_free(&message);
}
