#include "llgrep/lang/lit/compiletest.h"

#include "llgrep/base/lines.h"

#define MARKER "//@"

enum {
    MOST_REVISIONS = 1024 /* The longest list in Rust's own tests has about 300. */
};

void compiletest_read(rust_header_vec *headers, struct str text) {
    headers->len = 0;
    for (size_t at = 0; (at = str_find(text, at, MARKER)) < text.len; at = line_after(text, at)) {
        if (!line_opens_at(text, at))
            continue;
        struct rust_header header = {{at, at + strlen(MARKER)}, .revision = str_of("")};
        struct str rest = str_trim(str_slice(text, header.marker.end, line_find_break(text, at)));
        if (str_take(&rest, "[") && str_take_field(&rest, ']', &header.revision))
            rest = str_trim(rest);
        header.name = str_upto(rest, str_skip(rest, 0, CHAR_PREFIX));
        rest = str_from(rest, header.name.len);
        header.value = str_take(&rest, ":") ? str_trim(rest) : str_of("");
        if (header.name.len > 0)
            VEC_PUSH(headers, header);
    }
}

static const struct rust_header *find_header(const rust_header_vec *headers, size_t *next,
                                             const char *name, struct str revision) {
    while (*next < headers->len) {
        const struct rust_header *header = &headers->items[(*next)++];
        if (str_is(header->name, name) &&
            (header->revision.len == 0 || str_equal(header->revision, revision)))
            return header;
    }
    return NULL;
}

/* Older releases of compiletest enable `MSVC` or `NONMSVC` in every test, by the target. A test for
 * a newer release has revisions for that. */
static bool has_msvc_revision(const rust_header_vec *headers) {
    size_t next = 0;
    for (const struct rust_header *list;
         (list = find_header(headers, &next, "revisions", str_of("")));)
        if (str_contains(list->value, "msvc") || str_contains(list->value, "MSVC"))
            return true;
    return false;
}

static void add_command(struct buf *out, const rust_header_vec *headers, struct str revision) {
    size_t next = 0;
    if (find_header(headers, &next, "should-fail", revision))
        buf_add_string(out, "not ");
    buf_add_string(out,
                   "FileCheck --input-file=%t %s --allow-unused-prefixes --check-prefix=CHECK");
    if (str_all(revision, CHAR_PREFIX))
        buf_printf(out, ",%.*s", STR_ARG(revision));
    if (!has_msvc_revision(headers))
        buf_add_string(out, ",MSVC,NONMSVC");
    next = 0;
    for (const struct rust_header *flags;
         (flags = find_header(headers, &next, "filecheck-flags", revision));)
        buf_printf(out, " %.*s", STR_ARG(flags->value));
    buf_add_char(out, '\n');
}

void compiletest_commands(struct buf *out, const rust_header_vec *headers) {
    size_t next = 0;
    size_t count = 0;
    for (const struct rust_header *list;
         (list = find_header(headers, &next, "revisions", str_of("")));) {
        for (size_t start = 0, end; start < list->value.len && count < MOST_REVISIONS; count++) {
            end = find_either(list->value, start, ' ', '\t');
            add_command(out, headers, str_slice(list->value, start, end));
            start = str_skip(list->value, end, CHAR_BLANK);
        }
    }
    if (count == 0)
        add_command(out, headers, str_of(""));
}

bool compiletest_checks_ir(const rust_header_vec *headers) {
    for (size_t i = 0; i < headers->len; i++)
        if (str_is_among(headers->items[i].name, "assembly-output test-mir-pass"))
            return false;
    return true;
}
