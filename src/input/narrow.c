#include "llgrep/input/narrow.h"

#include "llgrep/base/map.h"
#include "llgrep/base/path.h"
#include "llgrep/input/walk.h"
#include "llgrep/os/diag.h"
#include "llgrep/os/locate.h"

struct selection {
    const struct inputs *inputs;
    string_vec tops; /* The real path of each root, or NULL after an error. */
    root_vec roots;
    size_t added_lines, newcomers;
    bool failed;
};

static bool qualifies(const struct filter *filter, const struct change *change, struct str path,
                      size_t reached) {
    /* A directory that diff -r only names may hold anything. */
    return filter_takes_path(filter, path, reached) ||
           (change->file->content == PATCH_OMITTED && change->location &&
            is_directory(change->location) &&
            filter_enters(filter, path_prefix(path), path_base(path)));
}

/* Returns the path under which a walk of the root at `index` would print the file at `location`, or
 * NULL if that walk would not take the file. */
static char *path_in_walk(const struct selection *selection, size_t index,
                          const struct change *change, const char *location) {
    const char *top = selection->tops.items[index];
    struct str operand = str_of(selection->inputs->roots.items[index].path);
    struct str below;
    if (!top || !location || !path_below(str_of(top), str_of(location), &below))
        return NULL;
    if (below.len == 0)
        return str_copy(operand);
    char *shown = path_join(operand, below);
    if (qualifies(selection->inputs->filter, change, str_of(shown), strlen(shown) - below.len))
        return shown;
    free(shown);
    return NULL;
}

/* Returns the old path of a moved file as it would be printed, or NULL if it was not an input. */
static char *former_path(const struct selection *selection, const struct change *change) {
    struct str former = str_of(change->file->former_path);
    if (selection->tops.len == 0)
        return filter_takes_path(selection->inputs->filter, former, 0) ? str_copy(former) : NULL;
    char *shown = NULL;
    for (size_t i = 0; !shown && i < selection->tops.len; i++)
        shown = path_in_walk(selection, i, change, change->former_location);
    return shown;
}

/* Returns the reason why the file cannot be searched, or NULL. */
static const char *obstacle(const struct change *change) {
    if (change->file->content == PATCH_OMITTED)
        return "the patch only names it; make the patch with diff -N";
    if (!change->location)
        return "it is in the patch, but not in the current directory or the repository's root";
    if (change->file->content == PATCH_BINARY)
        return "it is binary in the patch; make the patch with --text";
    return NULL;
}

static void select_change(struct selection *selection, const struct change *change,
                          struct str shown, bool is_named) {
    const struct patched_file *file = change->file;
    if (!change->location && file->entry->may_be_deleted)
        return;
    /* A file that is binary to git is no lit test. */
    if (file->content == PATCH_BINARY && !is_named &&
        filter_wants_proof(selection->inputs->filter, shown))
        return;
    if (obstacle(change)) {
        diag_error("%.*s: %s", STR_ARG(shown), obstacle(change));
        selection->failed = true;
        return;
    }
    struct root *root =
        roots_add(&selection->roots, ROOT_OPERAND, str_copy(shown), change->location);
    root->is_unnamed = !is_named;
    root->patched = file;
    root->former_path = file->former_path ? former_path(selection, change) : NULL;
    root->is_newcomer = file->is_copy || (file->former_path && !root->former_path);
    if (root->is_newcomer)
        selection->newcomers++;
    else
        selection->added_lines += patched_added_count(file);
}

static void select_under(struct selection *selection, const struct changes *changes,
                         const struct map *by_location, size_t index) {
    const char *top = selection->tops.items[index];
    const size_t *same = top ? map_get(by_location, str_of(top)) : NULL;
    if (same) {
        select_change(selection, &changes->list.items[*same],
                      str_of(selection->inputs->roots.items[index].path),
                      !selection->inputs->roots.items[index].is_unnamed);
        return;
    }
    if (!top || !is_directory(top))
        return;
    for (size_t i = 0; i < changes->list.len; i++) {
        const struct change *change = &changes->list.items[i];
        char *shown = path_in_walk(selection, index, change, change->location);
        if (shown)
            select_change(selection, change, str_of(shown), false);
        free(shown);
    }
}

/* Whether the file lies under a PATH. Without any, all files do. */
static bool is_under_root(const struct selection *selection, const struct change *change) {
    bool is_under = selection->tops.len == 0;
    for (size_t i = 0; i < selection->tops.len && change->location && !is_under; i++) {
        const char *top = selection->tops.items[i];
        struct str below;
        is_under =
            top && path_below(str_of(top), str_of(change->location), &below) && below.len > 0;
    }
    return is_under;
}

static bool leaves_out_mlir(const struct selection *selection, const struct changes *changes) {
    struct passed_over passed = {0};
    for (size_t i = 0; i < changes->list.len; i++)
        if (is_under_root(selection, &changes->list.items[i]))
            filter_note_path(selection->inputs->filter, &passed, changes->list.items[i].path, 0);
    return passed.mlir;
}

static void report(const struct selection *selection, const struct changes *changes) {
    struct buf note = {0};
    buf_printf(&note, "the patch has %zu file%s to search, with %zu added line%s",
               selection->roots.len, plural(selection->roots.len), selection->added_lines,
               plural(selection->added_lines));
    if (selection->newcomers > 0)
        buf_printf(&note, " and %zu whole file%s moved or copied in", selection->newcomers,
                   plural(selection->newcomers));
    /* -z does not go with a patch, so only -t is advised. */
    struct passed_over passed = {.mlir = leaves_out_mlir(selection, changes)};
    if (selection->roots.len == 0)
        buf_add_string(&note, passed_over_advice(passed));
    else
        *selection->inputs->left_out_mlir |= passed.mlir;
    diag_note("%s", buf_string(&note));
    buf_free(&note);
}

bool narrow_to_changes(struct inputs *inputs, const struct changes *changes) {
    struct selection selection = {.inputs = inputs};
    for (size_t i = 0; i < inputs->roots.len; i++) {
        const char *location = inputs->roots.items[i].location;
        VEC_PUSH(&selection.tops, walk_check_root(inputs, i) ? realpath(location, NULL) : NULL);
        selection.failed |= *VEC_LAST(&selection.tops) == NULL;
    }
    struct map by_location = {0};
    for (size_t i = 0; i < changes->list.len; i++) {
        const struct change *change = &changes->list.items[i];
        /* Nothing shows which operand a missing file would lie under, so it counts for all. */
        if (inputs->roots.len > 0 && change->location)
            *map_put(&by_location, str_of(change->location)) = i;
        else if (qualifies(inputs->filter, change, change->path, 0))
            select_change(&selection, change, change->path, false);
    }
    for (size_t i = 0; i < inputs->roots.len; i++)
        select_under(&selection, changes, &by_location, i);
    map_free(&by_location);
    report(&selection, changes);
    string_vec_free(&selection.tops);

    roots_free(&inputs->roots);
    inputs->roots = selection.roots;
    inputs->is_narrowed = true;
    return !selection.failed;
}
