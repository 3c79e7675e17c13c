#include "llgrep/lang/layout.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"
#include "llgrep/lang/mir_layout.h"

#include <pthread.h>

static struct needle split_file;

static void prepare_needle(void) {
    split_file = needle_make(str_of("split-file"), false, '\0');
}

enum language language_of_path(struct str path) {
    if (str_ends_caseless(path, ".ll"))
        return LANGUAGE_IR;
    return str_ends_caseless(path, ".mir") ? LANGUAGE_MIR : LANGUAGE_UNKNOWN;
}

/* MIR opens, comments aside, with a YAML document or the key of a function's name. */
static enum language language_of_text(struct str text) {
    for (struct str line; line_take(&text, &line);) {
        line = str_trim(line);
        if (line.len > 0 && !char_in(line.ptr[0], ";#"))
            return str_starts(line, "---") || str_starts(line, "name:") ? LANGUAGE_MIR
                                                                        : LANGUAGE_IR;
    }
    return LANGUAGE_IR;
}

/* separator = ( any byte | "//" ) "--- " part-name */
static bool is_separator(struct str line, struct str *part_name) {
    if (line.len == 0)
        return false;
    *part_name = str_from(line, str_starts(line, "//") ? 2 : 1);
    return str_take(part_name, "--- ");
}

static void add_module(struct layout *layout, struct str text, struct section whole,
                       enum language language) {
    if (language == LANGUAGE_UNKNOWN)
        language = language_of_text(str_at(text, whole.span));
    if (language == LANGUAGE_MIR)
        mir_layout_scan(layout, str_upto(text, whole.span.end), whole.span.start, whole.module);
    else
        VEC_PUSH(&layout->sections, whole);
}

void layout_scan(struct layout *layout, struct str text, enum language language) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_needle);
    layout->sections.len = layout->machine_functions.len = 0;

    /* Without the tool that cuts there, `;--- heading` is only a comment. */
    bool has_parts = needle_find(&split_file, text, 0) < text.len;
    struct section part = {.dialect = DIALECT_IR};
    enum language part_language = language;
    for (struct span line = {0, 0}; has_parts && line.start < text.len; line.start = line.end) {
        line.end = line_after(text, line.start);
        struct str name;
        if (!is_separator(str_at(text, line), &name))
            continue;
        part.span.end = line.start;
        add_module(layout, text, part, part_language);
        part.module++;
        part.span.start = line.end;
        VEC_PUSH(
            &layout->sections,
            (struct section){.span = line, .dialect = DIALECT_SEPARATOR, .module = part.module});
        enum language named = language_of_path(str_trim(name));
        part_language = named != LANGUAGE_UNKNOWN ? named : language;
    }
    part.span.end = text.len;
    add_module(layout, text, part, part_language);
}

void layout_free(struct layout *layout) {
    free(layout->sections.items);
    free(layout->machine_functions.items);
}
