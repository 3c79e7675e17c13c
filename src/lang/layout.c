#include "llgrep/lang/layout.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"
#include "llgrep/lang/other/tokens.h"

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

/* The comment markers that a file's RUN lines have. */
struct run_syntax {
    unsigned first, all;
};

static struct run_syntax read_run_syntax(struct str text, const struct lit_script *script) {
    struct run_syntax syntax = {0};
    for (size_t i = 0; script && i < script->pieces.len; i++) {
        const struct lit_piece *piece = &script->pieces.items[i];
        syntax.all |= syntax_of_lead(str_slice(text, piece->line.start, piece->keyword));
        syntax.first = i == 0 ? syntax.all : syntax.first;
    }
    return syntax;
}

struct part {
    size_t start;
    size_t module;
    const struct host *host; /* what its name suggests, or NULL */
};

static void add_part(struct layout *layout, struct str text, const struct part *part, size_t end,
                     struct run_syntax run) {
    const struct host *host =
        host_of_text(str_slice(text, part->start, end), part->host, run.first);
    if (host_is_llvm(host)) {
        host->lay_out(layout, str_upto(text, end), part->start, part->module);
    } else {
        /* Where a language has block comments, a RUN line without a marker stands in one. */
        unsigned syntax = host->syntax | run.all;
        if (host->syntax & SYNTAX_BLOCKS)
            syntax &= ~(unsigned)SYNTAX_BARE;
        VEC_PUSH(&layout->sections,
                 (struct section){
                     {part->start, end}, DIALECT_OTHER, .syntax = syntax, .module = part->module});
        layout->has_other_language = true;
    }
    assert(VEC_LAST(&layout->sections)->span.end == end);
}

void layout_scan(struct layout *layout, struct str text, const struct host *host,
                 const struct lit_script *script) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_needle);
    layout->sections.len = layout->machine_functions.len = 0;
    layout->has_other_language = false;
    struct run_syntax run = read_run_syntax(text, script);

    /* Without the tool that cuts there, `;--- heading` is only a comment. */
    bool has_parts = needle_find(&split_file, text, 0) < text.len;
    struct part part = {.host = host};
    for (struct span line = {0, 0}; has_parts && line.start < text.len; line.start = line.end) {
        line.end = line_after(text, line.start);
        struct str name;
        if (!is_separator(str_at(text, line), &name))
            continue;
        add_part(layout, text, &part, line.start, run);
        /* A test in IR or MIR has its own comments in all its parts. */
        const struct host *named = host_of_path(str_trim(name));
        if (host_is_llvm(host) && !host_is_llvm(named))
            named = NULL;
        part = (struct part){line.end, part.module + 1, named ? named : host};
        VEC_PUSH(
            &layout->sections,
            (struct section){.span = line, .dialect = DIALECT_SEPARATOR, .module = part.module});
    }
    add_part(layout, text, &part, text.len, run);
}

void layout_free(struct layout *layout) {
    free(layout->sections.items);
    free(layout->machine_functions.items);
}
