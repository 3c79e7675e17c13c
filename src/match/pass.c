#include "llgrep/match/pass.h"

static bool passes(const struct finder *finder, const struct dump *dump, struct str name) {
    return name.len > 0 &&
           pattern_matches(&finder->term->pattern, finder_engine(finder, dump->banner.start), name);
}

/* `LoopRotatePass` also goes by `LoopRotate` and `loop-rotate`. */
static bool class_passes(const struct finder *finder, const struct dump *dump, struct str name) {
    name.len = str_find_char(name, 0, '<');
    str_drop(&name, "Pass");
    struct buf *dashed = &finder->matcher->subject;
    dashed->len = 0;
    for (size_t i = 0; i < name.len; i++) {
        if (i > 0 && char_lower(name.ptr[i]) != name.ptr[i] &&
            str_has_lower_case(str_slice(name, i - 1, i)))
            buf_add_char(dashed, '-');
        buf_add_char(dashed, char_lower(name.ptr[i]));
    }
    return str_all(name, CHAR_WORD) &&
           (passes(finder, dump, name) || passes(finder, dump, buf_str(dashed)));
}

void find_pass(struct finder *finder) {
    const dump_vec *dumps = &document_layout(finder->document)->dumps;
    for (size_t i = 0; i < dumps->len; i++) {
        const struct dump *dump = &dumps->items[i];
        struct str name = str_at(finder->text, dump->pass);
        if (passes(finder, dump, name) || class_passes(finder, dump, name))
            finder_add(finder, dump->pass);
        else if (passes(finder, dump, str_at(finder->text, dump->argument)))
            finder_add(finder, dump->argument);
    }
}
