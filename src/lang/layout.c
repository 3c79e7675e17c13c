#include "llgrep/lang/layout.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"
#include "llgrep/lang/language.h"
#include "llgrep/lang/log/layout.h"
#include "llgrep/lang/other/tokens.h"

#include <pthread.h>

static struct needle split_file, dashes;
static struct quads signs_of_modules;

static void prepare_needles(void) {
    split_file = needle_make(str_of("split-file"), false, '\0');
    dashes = needle_make(str_of("--- "), false, '\0');
    signs_of_modules = quads_make(MODULE_QUADS);
}

static void prepare_once(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_needles);
}

static size_t find_word(const struct needle *needle, struct str text, size_t offset) {
    prepare_once();
    return needle_find(needle, text, offset);
}

static bool may_have_modules(struct str text) {
    prepare_once();
    return quads_find(simd_kernels(), &signs_of_modules, text, 0) < text.len;
}

bool layout_mentions_split_file(struct str text) {
    return find_word(&split_file, text, 0) < text.len;
}

/* separator = ( any byte | "//" ) "--- " part-name */
static bool is_separator(struct str line, struct str *part_name) {
    if (line.len == 0)
        return false;
    *part_name = str_from(line, str_starts(line, "//") ? 2 : 1);
    return str_take(part_name, "--- ");
}

size_t layout_find_separator(struct str text, size_t offset) {
    struct span line = {offset, offset};
    for (size_t found; (found = find_word(&dashes, text, line.end)) < text.len;) {
        line = line_around(text, line.end, found);
        struct str name;
        if (is_separator(str_at(text, line), &name))
            return line.start;
    }
    return text.len;
}

const struct dump *layout_dump_at(const struct layout *layout, size_t offset) {
    size_t started = VEC_COUNT_BELOW(&layout->dumps, extent.start, offset + 1);
    return started > 0 ? &layout->dumps.items[started - 1] : NULL;
}

/* The comment markers that a file's RUN lines have. */
struct run_syntax {
    unsigned first, all;
    size_t first_offset;
};

static struct run_syntax read_run_syntax(struct str text, const struct lit_script *script) {
    struct run_syntax syntax = {0};
    for (size_t i = 0;
         script && i < script->segments.len && script->segments.items[i].keyword < text.len; i++) {
        const struct lit_segment *segment = &script->segments.items[i];
        syntax.all |= syntax_of_lead(str_slice(text, segment->line.start, segment->keyword));
        if (i == 0)
            syntax = (struct run_syntax){syntax.all, syntax.all, segment->keyword};
    }
    return syntax;
}

struct file_part {
    size_t start;
    size_t module;
    const struct host *host; /* The host that its name suggests, or NULL. */
    bool may_be_log;
};

static void add_part(struct layout *layout, struct str text, const struct file_part *part,
                     size_t end, struct run_syntax run) {
    /* A RUN line after the first line of IR is ignored. A stream cannot wait for it, and a file
     * must read the same. */
    if (!part->host && run.first && has_ir_line(str_upto(text, run.first_offset)))
        run.first = 0;
    const struct host *host =
        host_of_text(str_slice(text, part->start, end), part->host, run.first);
    if (log_starts_with_machine_code(str_slice(text, part->start, end)) ||
        (part->may_be_log && host->language == LANGUAGE_IR)) {
        log_lay_out_code(layout, str_upto(text, end), part->start, part->module, LEXICON_IR);
    } else {
        size_t first = layout->sections.len;
        languages[host->language].lay_out(layout, str_upto(text, end), part->start, part->module);
        /* Where a language has block comments, a RUN line without a marker stands in one. */
        unsigned syntax = host->syntax | run.all;
        if (host->syntax & SYNTAX_BLOCKS)
            syntax &= ~(unsigned)SYNTAX_BARE;
        for (size_t i = first; i < layout->sections.len; i++)
            layout->sections.items[i].syntax = syntax;
        layout->has_other_language |= !host_is_fixed(host);
    }
    assert(VEC_LAST(&layout->sections)->span.end == end);
}

void layout_scan(struct layout *layout, struct str text, const struct host *host,
                 const struct lit_script *script, const struct piece_context *context) {
    layout->sections.len = layout->machine_functions.len = layout->dumps.len = 0;
    layout->has_diffs = layout->has_other_language = false;
    struct dump first_dump;
    struct str whole = text;
    bool is_one_module = context->is_one_module || !may_have_modules(text);
    if (!is_one_module && banner_find(whole, 0, &first_dump))
        text.len = first_dump.extent.start;
    struct run_syntax run = read_run_syntax(text, script);

    /* Without the tool that cuts there, `;--- heading` is only a comment. */
    bool has_parts =
        !is_one_module && (context->mentions_split_file || layout_mentions_split_file(text));
    struct file_part part = {.host = context->host ? context->host : host,
                             .may_be_log = !host_is_fixed(host)};
    for (struct span line = {0, 0};
         has_parts && (line.start = layout_find_separator(text, line.end)) < text.len;) {
        line.end = line_after(text, line.start);
        struct str name = str_of("");
        is_separator(str_at(text, line), &name);
        add_part(layout, text, &part, line.start, run);
        /* A test in IR or MIR uses its own comment markers in all its parts, whatever their names
         * are. */
        const struct host *named = host_of_path(str_trim(name));
        if (host_is_fixed(host) && !host_is_fixed(named))
            named = NULL;
        part = (struct file_part){line.end, VEC_LAST(&layout->sections)->module + 1,
                                  .host = named ? named : host};
        VEC_PUSH(
            &layout->sections,
            (struct section){.span = line, .lexicon = LEXICON_SEPARATOR, .module = part.module});
    }
    add_part(layout, text, &part, text.len, run);
    layout->sections.items[0].is_line_by_line = context->is_line_by_line;
    if (text.len < whole.len)
        log_lay_out(layout, whole, &first_dump, context->has_new_sides);
}

void layout_free(struct layout *layout) {
    free(layout->sections.items);
    free(layout->dumps.items);
    free(layout->machine_functions.items);
}
