#include "llgrep/lang/lit/checked.h"

#include "llgrep/lang/language.h"
#include "llgrep/lang/lit/parts.h"

enum {
    OPAQUE_FILLER = '~'
};

enum language_id *checked_languages(const struct prefixes *prefixes) {
    enum language_id *checked = mem_alloc(prefixes->uses.entries.len, sizeof *checked);
    for (size_t i = prefixes->checkers.len; i-- > 0;) {
        const struct checker *checker = &prefixes->checkers.items[i];
        for (size_t j = checker->prefixes.start; j < checker->prefixes.end; j++)
            checked[prefixes->enabled.items[j].index] = checker->input;
    }
    return checked;
}

static void copy_pattern(char *copy, struct str text, struct span pattern, const part_vec *parts) {
    memcpy(copy + pattern.start, text.ptr + pattern.start, pattern.end - pattern.start);
    for (size_t i = 0; i < parts->len; i++) {
        struct span span = parts->items[i].span;
        if (parts->items[i].kind != PART_TEXT)
            memset(copy + span.start, OPAQUE_FILLER, span.end - span.start);
    }
}

static void start_section(struct layout *layout, size_t start, size_t end,
                          enum language_id language) {
    enum lexicon lexicon = languages[language].checked_lexicon;
    if (layout->sections.len > 0 && VEC_LAST(&layout->sections)->lexicon == lexicon)
        return;
    if (layout->sections.len > 0)
        VEC_LAST(&layout->sections)->span.end = start;
    VEC_PUSH(&layout->sections,
             (struct section){{start, end}, lexicon, .syntax = SYNTAX_DOTTED_WORDS});
    layout->has_other_language |= language == LANGUAGE_OTHER;
}

void checked_code_extract(struct buf *out, struct layout *layout, struct str text,
                          const struct prefixes *prefixes, const directive_vec *directives) {
    out->len = 0;
    char *copy = buf_reserve(out, text.len);
    out->len = text.len;
    for (size_t i = 0; i < text.len; i++)
        copy[i] = text.ptr[i] == '\n' ? '\n' : ' ';
    layout->sections.len = layout->machine_functions.len = layout->dumps.len = 0;
    layout->has_other_language = false;
    start_section(layout, 0, text.len, LANGUAGE_IR);

    enum language_id *checked = checked_languages(prefixes);
    part_vec parts = {0};
    for (size_t i = 0; i < directives->len; i++) {
        const struct live_directive *directive = &directives->items[i];
        start_section(layout, directive->line.start, text.len, checked[directive->prefix_index]);
        parts_parse(&parts, text, directive->pattern, directive->is_literal);
        copy_pattern(copy, text, directive->pattern, &parts);
    }
    free(parts.items);
    free(checked);
}
