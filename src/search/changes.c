#include "llgrep/search/changes.h"

#include "llgrep/base/diag.h"
#include "llgrep/base/map.h"
#include "llgrep/base/path.h"
#include "llgrep/search/walk.h"

#include <unistd.h>

/* The nearest directory, from the current one up, that has a `.git`; or NULL. */
static char *find_repository(void) {
    char *dir = path_absolute(".");
    for (struct str up = str_of(dir ? dir : ""); up.len > 0;
         up = path_prefix(str_upto(up, up.len - 1))) {
        char *marker = path_join(up, str_of(".git"));
        bool found = access(marker, F_OK) == 0;
        free(marker);
        if (found) {
            dir[up.len] = '\0';
            return dir;
        }
    }
    free(dir);
    return NULL;
}

static bool holds_added_text(const struct change *change) {
    struct source source = {0};
    bool holds = source_read_path(&source, change->location) == 0 &&
                 patch_find_mismatch(change->file, source.text) == 0;
    source_free(&source);
    return holds;
}

/* Ties `change` to `path` in `dir` if that exists, and any earlier choice has other text. */
static void consider(struct change *change, const char *dir, struct str path) {
    if (!dir)
        return;
    char *joined = path_join(str_of(dir), path);
    struct change other = {change->file, path,
                           access(joined, F_OK) == 0 ? path_absolute(joined) : NULL};
    free(joined);
    if (other.location &&
        (!change->location || (strcmp(change->location, other.location) != 0 &&
                               !holds_added_text(change) && holds_added_text(&other)))) {
        free(change->location);
        *change = other;
    } else {
        free(other.location);
    }
}

static struct change locate(struct patched_file *file, const char *repository) {
    struct str whole = str_of(file->path);
    struct change change = {file, str_from(whole, file->has_prefix ? 2 : 0), NULL};
    consider(&change, "", change.path);
    consider(&change, repository, change.path);
    if (file->has_prefix)
        consider(&change, "", whole); /* from `diff -ru a b` */
    return change;
}

static int compare_changes(const void *left, const void *right) {
    const struct change *a = left;
    const struct change *b = right;
    return str_compare(a->path, b->path);
}

/* A series of commits can change a file more than once. */
static void merge_repeats(struct changes *changes) {
    VEC_SORT(&changes->list, compare_changes);
    size_t count = changes->list.len;
    changes->list.len = MIN(count, 1);
    for (size_t i = 1; i < count; i++) {
        struct change *change = &changes->list.items[i];
        if (compare_changes(change, VEC_LAST(&changes->list)) != 0) {
            changes->list.items[changes->list.len++] = *change;
        } else {
            patch_merge(VEC_LAST(&changes->list)->file, change->file);
            free(change->location);
        }
    }
}

bool changes_load(struct changes *changes, const char *path) {
    const char *name = source_name(path);
    int error = source_read_operand(&changes->source, path);
    if (error)
        return diag_error("%s: %s", name, source_explain(error));
    size_t line;
    const char *cause = patch_parse(&changes->files, changes->source.text, &line);
    if (cause)
        return line ? diag_error("%s:%zu: %s", name, line, cause)
                    : diag_error("%s: %s", name, cause);

    char *repository = find_repository();
    for (size_t i = 0; i < changes->files.len; i++)
        VEC_PUSH(&changes->list, locate(&changes->files.items[i], repository));
    free(repository);
    merge_repeats(changes);
    return true;
}

struct selection {
    root_vec roots;
    size_t added_lines;
    bool failed;
};

static bool is_directory(const char *path) {
    struct stat info;
    return path && stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

static void select_change(struct selection *selection, const struct change *change,
                          struct str shown) {
    const struct patched_file *file = change->file;
    const char *fault = NULL;
    if (file->content == PATCH_OMITTED)
        fault = "the patch only names it; make the patch with diff -N";
    else if (!change->location && file->may_be_deleted)
        return;
    else if (!change->location)
        fault = "it is in the patch, but not in the current directory or the repository's root";
    else if (file->content == PATCH_BINARY)
        fault = "it is binary in the patch; make the patch with --text";
    if (fault) {
        selection->failed = !diag_error("%.*s: %s", STR_ARG(shown), fault);
        return;
    }
    roots_add(&selection->roots, ROOT_OPERAND, str_copy(shown), change->location);
    VEC_LAST(&selection->roots)->patched = file;
    for (size_t i = 0; i < file->lines.len; i++)
        selection->added_lines += file->lines.items[i].added;
}

static bool qualifies(const struct filter *filter, const struct change *change, struct str path,
                      size_t reached) {
    /* A directory that diff -r only names may hold anything. */
    return filter_takes_path(filter, path, reached) ||
           (change->file->content == PATCH_OMITTED && is_directory(change->location) &&
            filter_enters(filter, path_prefix(path), path_base(path)));
}

static void select_under(struct selection *selection, const struct changes *changes,
                         const struct map *by_location, const struct search *search, size_t index) {
    const struct root *operand = &search->roots.items[index];
    char *top = walk_check_root(search, index) ? realpath(operand->location, NULL) : NULL;
    selection->failed |= !top;
    const size_t *same = top ? map_get(by_location, str_of(top)) : NULL;
    if (same)
        select_change(selection, &changes->list.items[*same], str_of(operand->path));
    size_t count = !same && is_directory(top) ? changes->list.len : 0;
    for (size_t i = 0; i < count; i++) {
        const struct change *change = &changes->list.items[i];
        struct str below;
        if (!change->location || !path_below(str_of(top), str_of(change->location), &below))
            continue;
        char *shown = path_join(str_of(operand->path), below);
        if (qualifies(search->filter, change, str_of(shown), strlen(shown) - below.len))
            select_change(selection, change, str_of(shown));
        free(shown);
    }
    free(top);
}

bool changes_restrict(const struct changes *changes, struct search *search) {
    struct selection selection = {0};
    struct map by_location = {0};
    for (size_t i = 0; i < changes->list.len; i++) {
        const struct change *change = &changes->list.items[i];
        /* Nothing shows which operand a missing file would lie under, so it counts for all. */
        if (search->roots.len > 0 && change->location)
            *map_put(&by_location, str_of(change->location)) = i;
        else if (qualifies(search->filter, change, change->path, 0))
            select_change(&selection, change, change->path);
    }
    for (size_t i = 0; i < search->roots.len; i++)
        select_under(&selection, changes, &by_location, search, i);
    map_free(&by_location);

    roots_free(&search->roots);
    search->roots = selection.roots;
    diag_note("the patch has %zu file%s to search, with %zu added line%s", selection.roots.len,
              plural(selection.roots.len), selection.added_lines, plural(selection.added_lines));
    return !selection.failed;
}

void changes_free(struct changes *changes) {
    for (size_t i = 0; i < changes->list.len; i++)
        free(changes->list.items[i].location);
    free(changes->list.items);
    patch_free(&changes->files);
    source_free(&changes->source);
}
