#include "llgrep/cli/examples.h"

#include "llgrep/input/packed.h"
#include "llgrep/input/source.h"
#include "llgrep/os/diag.h"
#include "llgrep/query/like/print.h"

static bool report(const struct example *example, const char *name) {
    if (example->error && example->line)
        return diag_error("%s:%zu: %s", name, example->line, example->error);
    if (example->error)
        return diag_error("%s: %s", name, example->error);
    if (example->paste.has_both_sides)
        diag_note("%s: the pattern comes from the old side of the diff; for the new side, leave "
                  "out the lines that start with -",
                  name);
    if (example->left_out > 0)
        diag_note("%s: the pattern leaves out %zu instruction%s that its root does not use", name,
                  example->left_out, plural(example->left_out));
    if (example->other_functions > 0)
        diag_note("%s: the pattern comes from the function on line %zu, and leaves out %zu "
                  "other%s; give each a --like of its own",
                  name, example->line, example->other_functions, plural(example->other_functions));
    return true;
}

static bool add_source(example_vec *examples, const char *name, const struct source *source) {
    const struct packed_format *packed = packed_format_of(source->file.bytes);
    if (packed)
        return diag_error("%s: this is %s; give its text with: %s | llgrep --like=-", name,
                          packed->description, packed->command);
    VEC_PUSH(examples, example_read(source->decoded.text));
    return report(*VEC_LAST(examples), name);
}

bool examples_add(example_vec *examples, string_vec *queries, const char *path) {
    struct source source = {0};
    bool ok = source_read_operand(&source, path) &&
              add_source(examples, file_operand_name(path), &source);
    source_free(&source);
    if (ok) {
        struct buf query = {0};
        struct example_part whole = part_whole(*VEC_LAST(examples));
        part_print(&query, *VEC_LAST(examples), &whole, CONSTANTS_KEPT);
        VEC_PUSH(queries, buf_string(&query));
    }
    return ok;
}

void examples_free(example_vec *examples) {
    for (size_t i = 0; i < examples->len; i++)
        example_free(examples->items[i]);
    free(examples->items);
}
