#include "llgrep/lang/layout.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"

#include <pthread.h>

static struct needle split_file;

static void prepare_needle(void) {
    split_file = needle_make(str_of("split-file"), false, '\0');
}

/* separator = ( any byte | "//" ) "--- " part-name */
static bool is_separator(struct str line, struct str *part_name) {
    if (line.len == 0)
        return false;
    *part_name = str_from(line, str_starts(line, "//") ? 2 : 1);
    return str_take(part_name, "--- ");
}

struct part {
    size_t start;
    size_t module;
    const struct host *host; /* or NULL to guess */
};

static void add_part(struct layout *layout, struct str text, const struct part *part, size_t end) {
    const struct host *host =
        part->host ? part->host : host_of_text(str_slice(text, part->start, end));
    host->lay_out(layout, str_upto(text, end), part->start, part->module);
    assert(VEC_LAST(&layout->sections)->span.end == end);
}

void layout_scan(struct layout *layout, struct str text, const struct host *host) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_needle);
    layout->sections.len = layout->machine_functions.len = 0;

    /* Without the tool that cuts there, `;--- heading` is only a comment. */
    bool has_parts = needle_find(&split_file, text, 0) < text.len;
    struct part part = {.host = host};
    for (struct span line = {0, 0}; has_parts && line.start < text.len; line.start = line.end) {
        line.end = line_after(text, line.start);
        struct str name;
        if (!is_separator(str_at(text, line), &name))
            continue;
        add_part(layout, text, &part, line.start);
        const struct host *named = host_of_path(str_trim(name));
        part = (struct part){line.end, part.module + 1, named ? named : host};
        VEC_PUSH(
            &layout->sections,
            (struct section){.span = line, .dialect = DIALECT_SEPARATOR, .module = part.module});
    }
    add_part(layout, text, &part, text.len);
}

void layout_free(struct layout *layout) {
    free(layout->sections.items);
    free(layout->machine_functions.items);
}
