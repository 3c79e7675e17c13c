#include "llgrep/edit/editor.h"

#include "llgrep/base/path.h"
#include "llgrep/base/quote.h"
#include "llgrep/edit/hunks.h"
#include "llgrep/edit/rename.h"
#include "llgrep/edit/replace.h"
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
    [EDIT_FIX] = {"--fix", propose_fixes},
};

/* What `render` hands to `accept`: this, and then its parts in their order. */
enum part {
    PART_NAME,
    PART_REFUSALS,
    PART_NOTES,
    PART_EDITS,
    PART_TEXTS,
    PART_DIFF,
    PART_COUNT
};

struct record {
    size_t ends[PART_COUNT - 1]; /* the diff takes the rest */
    size_t edit_count, size;
    uint64_t hash;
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

/* Makes them edits of the file's bytes, or drops them all with a refusal. */
static void finish_edits(struct proposal *proposal) {
    const struct file_rows *file = proposal->file;
    size_t overlap;
    if (!edits_settle(&proposal->edits, file->text, &overlap))
        proposal_say(proposal, &proposal->refusals, overlap,
                     "two matches overlap, so the file is left alone. Put a "
                     "term that is only a condition into has(...)");
    else if (!edits_encode(&proposal->edits, &file->source->decoded))
        proposal_say(proposal, &proposal->refusals, 0,
                     "an edit cannot be saved in %s, so the file is left alone",
                     file->source->decoded.encoding);
    else
        return;
    proposal->edits.list.len = 0;
}

static void render(const struct sink *sink, const struct file_rows *file, struct buf *out) {
    const struct editor *editor = (const struct editor *)sink;
    struct proposal proposal = {file, .template = editor->options.template};
    kinds[editor->options.kind].propose(&proposal);
    finish_edits(&proposal);

    const struct edits *edits = &proposal.edits;
    struct str bytes = file->source->file.bytes;
    char *name = name_in_diff(editor, file);
    struct str parts[PART_COUNT - 1] = {str_of(name), buf_str(&proposal.refusals),
                                        buf_str(&proposal.notes), str_of(""), str_of("")};
    struct record record = {.edit_count = edits->list.len, .size = bytes.len};
    if (editor->options.write && edits->list.len > 0) {
        record.hash = str_hash(bytes);
        parts[PART_EDITS] =
            (struct str){(const char *)edits->list.items, edits->list.len * sizeof(struct edit)};
        parts[PART_TEXTS] = buf_str(&edits->texts);
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        record.ends[i] = (i > 0 ? record.ends[i - 1] : 0) + parts[i].len;
    buf_add(out, (struct str){(const char *)&record, sizeof record});
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buf_add(out, parts[i]);
    if (!editor->options.write && edits->list.len > 0 && editor->style.format != FORMAT_NOTHING)
        hunks_print(out, &editor->style, str_of(name + (*name == '/' ? 1 : 0)), bytes, edits);
    free(name);
    proposal_free(&proposal);
}

static void hold(struct editor *editor, struct str path, const struct record *record,
                 const struct str *parts) {
    struct pending_file file = {str_copy(path), str_copy(parts[PART_NAME]), record->size,
                                .hash = record->hash};
    VEC_RESERVE(&file.edits.list, record->edit_count);
    memcpy(file.edits.list.items, parts[PART_EDITS].ptr, parts[PART_EDITS].len);
    file.edits.list.len = record->edit_count;
    buf_add(&file.edits.texts, parts[PART_TEXTS]);
    VEC_PUSH(&editor->pending, file);
}

static void accept_file(struct sink *sink, const struct file_result *result) {
    struct editor *editor = (struct editor *)sink;
    struct record record;
    memcpy(&record, result->rendered.ptr, sizeof record);
    struct str rest = str_from(result->rendered, sizeof record);
    struct str parts[PART_COUNT];
    for (size_t i = 0; i < PART_COUNT; i++)
        parts[i] = str_slice(rest, i > 0 ? record.ends[i - 1] : 0,
                             i == PART_DIFF ? rest.len : record.ends[i]);

    /* Two operands or links can lead to one file. */
    if ((*map_put(&editor->seen, parts[PART_NAME]))++ > 0)
        return;
    editor->failed |= parts[PART_REFUSALS].len > 0;
    for (struct str message; str_take_field(&parts[PART_REFUSALS], '\0', &message);)
        diag_error("%.*s", STR_ARG(message));
    for (struct str message; str_take_field(&parts[PART_NOTES], '\0', &message);)
        diag_note("%.*s", STR_ARG(message));
    if (record.edit_count > 0 && editor->options.write) {
        hold(editor, result->path, &record, parts);
    } else if (record.edit_count > 0) {
        editor->edits += record.edit_count;
        editor->has_outside |= str_starts(parts[PART_NAME], "/");
        console_write(parts[PART_DIFF]);
    }
}

static bool check_term(enum edit_kind kind, const struct term *term) {
    const char *field = fields[term->field].name;
    if (kind == EDIT_REPLACE && term->field == FIELD_INST)
        return diag_error(
            "--replace cannot replace a whole inst: match. Make that a condition, and name what to "
            "replace: 'line(has(inst:add) code:nsw)'");
    if (kind == EDIT_RENAME && fields[term->field].meaning != MEANS_NAME)
        return diag_error("--rename takes the names that refs:, defs:, uses: or unused: selects; "
                          "make the %s: term a "
                          "condition with has(...)",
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
        if (!check_term(options->kind, plan->row_terms.items[i]))
            return false;
    if (options->template && !template_check(option, options->template, plan))
        return false;
    char *here = realpath(".", NULL);
    if (!here)
        return diag_error("the current directory: %s", strerror(errno));
    *editor = (struct editor){
        {{.most = most_rows, .all_findings = true}, .render = render, .accept = accept_file},
        *options,
        *style,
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

static void tell_of(const struct editor *editor, const struct pending_file *pending,
                    const struct stat *before) {
    struct buf path = {0};
    quote_path(&path, str_of(pending->path));
    summarise(editor, "%s: %zu edit%s\n", buf_string(&path), pending->edits.list.len,
              plural(pending->edits.list.len));
    if (before->st_nlink > 1)
        diag_note("%s: its other hard links keep the old text", pending->path);
    buf_free(&path);
}

static bool write_file(struct editor *editor, const struct pending_file *pending, struct file *file,
                       struct buf *edited) {
    struct stat info;
    int error = stat(pending->location, &info) == 0 ? 0 : errno;
    if (!error && !S_ISREG(info.st_mode))
        return diag_error("%s: --write needs a regular file", pending->path);
    if (!error)
        error = file_read_path(file, pending->location);
    if (error)
        return diag_error("%s: cannot update: %s", pending->path, file_explain(error));
    if (file->bytes.len != pending->size || str_hash(file->bytes) != pending->hash)
        return diag_error(
            "%s: left alone, because it has changed since it was read, or is not what is staged",
            pending->path);

    edited->len = 0;
    edits_apply(edited, &pending->edits, (struct range){0, pending->edits.list.len}, file->bytes,
                (struct span){0, file->bytes.len});
    if (!replace_file(pending->location, buf_str(edited)))
        return false;
    editor->edits += pending->edits.list.len;
    editor->files++;
    tell_of(editor, pending, &info);
    return true;
}

/* The threads of the search are gone by now, so holding back signals holds back all of them. */
static void write_files(struct editor *editor) {
    struct file file = {0};
    struct buf edited = {0};
    for (size_t i = 0; i < editor->pending.len; i++) {
        struct pending_file *pending = &editor->pending.items[i];
        int lock = replace_lock(pending->location);
        editor->failed |= !write_file(editor, pending, &file, &edited);
        replace_unlock(lock);
        free(pending->path);
        free(pending->location);
        edits_free(&pending->edits);
    }
    summarise(editor, "%zu edit%s in %zu file%s\n", editor->edits, plural(editor->edits),
              editor->files, plural(editor->files));
    buf_free(&edited);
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
