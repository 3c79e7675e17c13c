#include "llgrep/edit/editor.h"

#include "llgrep/base/path.h"
#include "llgrep/base/quote.h"
#include "llgrep/edit/delete/delete.h"
#include "llgrep/edit/rename.h"
#include "llgrep/edit/template.h"
#include "llgrep/os/console.h"
#include "llgrep/os/diag.h"
#include "llgrep/os/replace.h"

#include <errno.h>
#include <sys/stat.h>

static const struct {
    const char *option;
    propose_function *propose;
} kinds[] = {
    [EDIT_REPLACE] = {"--replace", propose_replacements},
    [EDIT_RENAME] = {"--rename", propose_renames},
    [EDIT_DELETE] = {"--delete", propose_deletions},
    [EDIT_FIX] = {"--fix", propose_fixes},
};

/* The path that `patch` can follow from the current directory: it has no link, `.` or `..`. One
 * that lies outside is absolute. */
static char *name_in_diff(const struct editor *editor, const struct file_rows *file) {
    if (!file->location)
        return str_copy(file->path);
    char *real = realpath(file->location, NULL);
    if (!real)
        real = path_resolve(str_of(editor->here), str_of(file->location));
    struct str below;
    char *name =
        str_copy(path_below(str_of(editor->here), str_of(real), &below) ? below : str_of(real));
    free(real);
    return name;
}

static void *propose(const struct sink *sink, const struct file_rows *file) {
    const struct editor *editor = (const struct editor *)sink;
    struct str bytes = file->source->file.bytes;
    struct edited_file *edited = mem_alloc(1, sizeof *edited);
    *edited = (struct edited_file){
        str_copy(file->path), name_in_diff(editor, file), bytes.len,
        .proposal = {file, editor->options.template, .with_checks = editor->options.with_checks}};
    kinds[editor->options.kind].propose(&edited->proposal);
    proposal_finish(&edited->proposal);
    if (editor->options.write && edited->proposal.edits.list.len > 0)
        edited->hash = str_hash(bytes);
    return edited;
}

static void edited_file_free(struct edited_file *edited) {
    free(edited->path);
    free(edited->name);
    proposal_free(&edited->proposal);
}

static void free_value(void *value) {
    edited_file_free(value);
    free(value);
}

static void render(const struct sink *sink, const struct file_rows *file, struct buf *out) {
    const struct editor *editor = (const struct editor *)sink;
    const struct edited_file *edited = file->value;
    const struct edits *edits = &edited->proposal.edits;
    struct str name = str_of(edited->name);
    str_take(&name, "/");
    if (!editor->options.write && edits->list.len > 0 && editor->style.format != FORMAT_NOTHING)
        hunks_print(out, &editor->style, name, file->source->file.bytes, edits);
}

static void accept_file(struct sink *sink, const struct file_result *result) {
    struct editor *editor = (struct editor *)sink;
    struct edited_file *edited = result->value;
    /* Two operands or links can lead to one file. */
    if ((*map_put(&editor->seen, str_of(edited->name)))++ > 0)
        return;
    editor->failed |= !proposal_report(&edited->proposal);
    size_t count = edited->proposal.edits.list.len;
    if (count > 0 && editor->options.write) {
        VEC_PUSH(&editor->pending, *edited);
        *edited = (struct edited_file){0};
    } else if (count > 0) {
        editor->edits += count;
        editor->has_outside |= *edited->name == '/';
        console_write(result->rendered);
    }
}

static bool check_term(const struct edit_options *options, const struct term *term) {
    enum edit_kind kind = options->kind;
    const char *field = fields[term->field].name;
    if (kind == EDIT_REPLACE && term->inst && !term->inst->has_pick && !*options->template)
        return diag_error("empty text would leave the rest of an instruction behind. Use --delete, "
                          "or put pick(...) around the part to remove");
    if (kind == EDIT_RENAME && term->field == FIELD_FULL)
        return diag_error("--rename takes names, and a term without a field is a name only if it "
                          "starts with %% or @. Write refs: before any other, as in refs:!t, or "
                          "make the full: term a condition with has(...)");
    if (kind == EDIT_RENAME && fields[term->field].meaning != MEANS_NAME)
        return diag_error("--rename takes the names that refs:, defs:, uses: or unused: selects; "
                          "make the %s: term a condition with has(...)",
                          field);
    if (kind == EDIT_FIX && term->field != FIELD_LINT)
        return diag_error(
            "--fix takes the findings of lint:; make the %s: term a condition with has(...)",
            field);
    return true;
}

bool editor_open(struct editor *editor, const struct edit_options *options, const struct plan *plan,
                 const struct style *style, size_t most_rows) {
    const char *option = kinds[options->kind].option;
    if (plan->row_terms.len == 0)
        return diag_error("%s has nothing to edit: every term of the query is only a condition",
                          option);
    for (size_t i = 0; i < plan->row_terms.len; i++)
        if (!check_term(options, plan->row_terms.items[i]))
            return false;
    if (options->template && !template_check(option, options->template, plan))
        return false;
    char *here = realpath(".", NULL);
    if (!here)
        return diag_error("the current directory: %s", strerror(errno));
    *editor = (struct editor){.sink = {.wants = {.most = most_rows, .all_findings = true},
                                       .render = render,
                                       .accept = accept_file,
                                       .make_value = propose,
                                       .free_value = free_value},
                              .options = *options,
                              .style = *style,
                              .here = here};
    return true;
}

PRINTF_LIKE(2, 3) static void summarise(const struct editor *editor, const char *format, ...) {
    struct buf line = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&line, format, args);
    va_end(args);
    if (editor->style.format != FORMAT_NOTHING)
        console_write(buf_str(&line));
    console_tick();
    buf_free(&line);
}

/* `file` and `scratch` are memory to reuse. */
static bool write_file(struct editor *editor, const struct edited_file *edited, struct file *file,
                       struct buf *scratch) {
    const struct edits *edits = &edited->proposal.edits;
    struct stat info;
    int error = stat(edited->name, &info) == 0 ? 0 : errno;
    if (!error && !S_ISREG(info.st_mode))
        return diag_error("%s: --write needs a regular file", edited->path);
    if (!error)
        error = file_read_path(file, edited->name);
    if (error)
        return diag_error("%s: cannot update: %s", edited->path, file_explain(error));
    if (file->bytes.len != edited->size || str_hash(file->bytes) != edited->hash)
        return diag_error(
            "%s: left alone, because it has changed since it was read, or is not what is staged",
            edited->path);

    scratch->len = 0;
    edits_apply(scratch, edits, (struct range){0, edits->list.len}, file->bytes,
                (struct span){0, file->bytes.len});
    if (!replace_file(edited->name, buf_str(scratch)))
        return false;
    editor->edits += edits->list.len;
    editor->files++;
    scratch->len = 0;
    quote_path(scratch, str_of(edited->path));
    summarise(editor, "%s: %zu edit%s\n", buf_string(scratch), edits->list.len,
              plural(edits->list.len));
    return true;
}

/* The threads of the search are gone by now, so holding back signals holds back all of them. */
static void write_files(struct editor *editor) {
    struct file file = {0};
    struct buf scratch = {0};
    for (size_t i = 0; i < editor->pending.len; i++) {
        struct edited_file *edited = &editor->pending.items[i];
        int lock = replace_lock(edited->name);
        editor->failed |= !write_file(editor, edited, &file, &scratch);
        replace_unlock(lock);
        edited_file_free(edited);
    }
    summarise(editor, "%zu edit%s in %zu file%s\n", editor->edits, plural(editor->edits),
              editor->files, plural(editor->files));
    buf_free(&scratch);
    file_free(&file);
}

enum status editor_close(struct editor *editor) {
    static const char warning[] =
        "A repaired check runs for the first time, and may fail: run these tests.";
    bool repairs = editor->options.kind == EDIT_FIX;
    if (editor->options.write)
        write_files(editor);
    if (repairs && editor->edits > 0 && editor->options.write)
        summarise(editor, "%s\n", warning);
    else if (repairs && editor->edits > 0 && editor->style.format != FORMAT_NOTHING)
        diag_note("%s", warning);
    if (editor->has_outside && editor->style.format != FORMAT_NOTHING)
        diag_note("the diff names the files outside the current directory from /; apply it there, "
                  "or use --write");

    free(editor->here);
    free(editor->pending.items);
    map_free(&editor->seen);
    if (editor->failed)
        return STATUS_ERROR;
    return editor->edits > 0 ? STATUS_SUCCESS : STATUS_FAILURE;
}
