#include "llgrep/input/git/select.h"

#include "llgrep/base/path.h"
#include "llgrep/input/walk.h"
#include "llgrep/os/diag.h"
#include "llgrep/os/locate.h"

#include <errno.h>
#include <sys/stat.h>

struct selection {
    struct inputs *inputs;
    const struct history *history;
    const git_listing *listing;
    version_vec deleted;
    VEC(struct str) open_dirs; /* We are inside these, so a link to one is a loop. */
    struct passed_over passed; /* What the filter left out under the current root. */
    bool failed;
};

static void add_under(struct selection *selection, struct str dir, struct str shown_dir);

static void fail(struct selection *selection, const char *shown, const char *cause) {
    diag_error("%s: %s", *shown ? shown : ".", cause);
    selection->failed = true;
}

static const char *keep(const struct selection *selection, const char *path) {
    return arena_copy(&selection->inputs->paths, path, strlen(path) + 1, 1);
}

/* Without --staged or --rev a file is read from disk, unless a sparse checkout has left it out.
 * Returns false if the file is not to be searched. */
static bool prefer_disk(const struct selection *selection, struct version *version) {
    struct stat info;
    if (lstat(version->path, &info) != 0)
        return true;
    version->id.len = 0;
    return version->is_named ||
           (S_ISREG(info.st_mode) && !inputs_write_to(selection->inputs, &info));
}

/* Gives `version` its past in each base, where it is called `path`. Returns false if a parent of
 * a merge has the very same file, since nothing in it can then be new. */
static bool add_pasts(const struct selection *selection, struct version *version, struct str path) {
    const struct history *history = selection->history;
    version->past_count = selection->inputs->is_narrowed ? history->by_base.len : 0;
    version->pasts =
        arena_alloc(&selection->inputs->paths, version->past_count, sizeof *version->pasts);
    bool differs = true;
    for (size_t base = 0; base < version->past_count; base++) {
        const struct git_entry *change = listing_find(&history->by_base.items[base], path);
        if (change && change->old.type == GIT_FILE)
            version->pasts[base] = (struct past){version->path, change->old.id};
        differs &= change || version->past_count == 1;
    }
    return differs;
}

static void add_file(struct selection *selection, const struct git_entry *entry, const char *shown,
                     bool is_named) {
    const struct revisions *revisions = &selection->history->revisions;
    struct version version = {keep(selection, shown), entry->new.id, .is_named = is_named};
    bool differs = add_pasts(selection, &version, entry->path);
    if (entry->new.type == GIT_CONFLICT)
        fail(selection, shown, "it has a conflict; resolve that, and stage the file");
    else if (entry->new.type != GIT_FILE && entry->old.type == GIT_FILE)
        VEC_PUSH(&selection->deleted, version);
    else if (entry->new.type == GIT_FILE && differs &&
             (revisions->rev || revisions->staged || prefer_disk(selection, &version)))
        VEC_PUSH(&selection->inputs->versions, version);
}

/* Whether a walk would enter the directory `shown`. */
static bool enters(const struct selection *selection, const char *shown, size_t reached) {
    return filter_reaches(selection->inputs->filter, str_of(shown), reached) &&
           filter_enters(selection->inputs->filter, path_prefix(str_of(shown)),
                         path_base(str_of(shown)));
}

static bool leads_back(const struct selection *selection, struct str link, struct str dir) {
    struct str rest;
    bool loops = dir.len == 0 || path_below(dir, link, &rest);
    for (size_t i = 0; i < selection->open_dirs.len; i++)
        loops = loops || str_equal(selection->open_dirs.items[i], dir);
    return loops;
}

static void add_link(struct selection *selection, const struct git_entry *link, const char *shown,
                     size_t reached) {
    bool is_taken = filter_takes_path(selection->inputs->filter, str_of(shown), reached);
    bool is_entered = enters(selection, shown, reached);
    char *target = is_taken || is_entered ? resolve_links(selection->history, link->path) : NULL;
    if (!target) {
        if (is_taken || is_entered)
            fail(selection, shown, "this link leads out of the commit, or in a loop");
        return;
    }
    const struct git_entry *file = listing_find(selection->listing, str_of(target));
    struct range under = listing_under(selection->listing, str_of(target));
    if (file && is_taken)
        add_file(selection, file, shown, false);
    else if (under.start == under.end && is_taken)
        fail(selection, shown, strerror(ENOENT));
    else if (under.start < under.end && is_entered &&
             leads_back(selection, link->path, str_of(target)))
        fail(selection, shown, "link loop: it leads to a directory that holds it");
    else if (is_entered)
        add_under(selection, str_of(target), str_of(shown));
    free(target);
}

static void add_under(struct selection *selection, struct str dir, struct str shown_dir) {
    const struct filter *filter = selection->inputs->filter;
    struct range under = listing_under(selection->listing, dir);
    VEC_PUSH(&selection->open_dirs, dir);
    for (size_t i = under.start; i < under.end; i++) {
        const struct git_entry *entry = &selection->listing->items[i];
        struct str below = str_from(entry->path, dir.len > 0 ? dir.len + 1 : 0);
        char *shown = path_join(shown_dir, below);
        size_t reached = strlen(shown) - below.len;
        if (entry->new.type == GIT_REPOSITORY && enters(selection, shown, reached))
            diag_note("%s: not searched, because it is a repository of its own; run llgrep in it",
                      shown);
        else if (entry->new.type == GIT_LINK && filter->follow)
            add_link(selection, entry, shown, reached);
        else if (filter_takes_path(filter, str_of(shown), reached))
            add_file(selection, entry, shown, false);
        else if (entry->new.type == GIT_FILE)
            filter_note_path(filter, &selection->passed, str_of(shown), reached);
        free(shown);
    }
    selection->open_dirs.len--;
}

/* A root without changes passes a gate. These two functions check that it at least has files to
 * search, so that a wrong PATH does not pass for ever. */

static void check_root_on_disk(struct selection *selection, size_t index, struct str path) {
    static const char ignored[] =
        "git ignores all the files here, so none is part of a change; name the files, or "
        "search them without --since";
    const struct inputs *inputs = selection->inputs;
    const struct root *root = &inputs->roots.items[index];
    if (!root->is_implied && !walk_check_root(inputs, index)) {
        selection->failed = true;
    } else if (root->is_directory && resolve_is_ignored(selection->history, path)) {
        if (inputs->required)
            fail(selection, root->path, ignored);
        else
            diag_note("%s: %s", *root->path ? root->path : ".", ignored);
    }
}

static void check_root_in_commit(struct selection *selection, const struct root *root,
                                 struct str path) {
    const struct inputs *inputs = selection->inputs;
    const git_listing *tree = &selection->history->tree;
    struct range under = listing_under(tree, path);
    bool has_file = !inputs->required || root->is_implied || under.start == under.end;
    struct passed_over passed = {0};
    for (size_t i = under.start; i < under.end && !has_file; i++) {
        struct str file = tree->items[i].path;
        has_file = filter_takes_file(inputs->filter, path_prefix(file), path_base(file));
        filter_note_file(inputs->filter, &passed, path_prefix(file), path_base(file));
    }
    if (!has_file) {
        diag_error("%s: the commit has no files to search here%s", root->path,
                   passed_over_advice(passed));
        selection->failed = true;
    }
}

static void add_path(struct selection *selection, size_t index, struct str path) {
    const struct history *history = selection->history;
    struct root *root = &selection->inputs->roots.items[index];
    size_t before = selection->inputs->versions.len + selection->deleted.len;
    struct range in_tree = listing_under(&history->tree, path);
    root->is_directory = history->revisions.rev ? in_tree.start < in_tree.end || path.len == 0
                                                : is_directory(root->location);
    if (history->revisions.rev && !root->is_directory && !listing_find(&history->tree, path)) {
        fail(selection, root->path, "the commit has no such file or directory");
        return;
    }
    const struct git_entry *entry = listing_find(selection->listing, path);
    const struct git_entry untracked = {path, .new = {GIT_FILE, str_of("")}};
    if (!entry && !root->is_unnamed && resolve_is_ignored(history, path))
        entry = &untracked; /* A file that is named is always searched. */
    if (entry && !root->is_directory)
        add_file(selection, entry, root->path, !root->is_unnamed);
    else if (root->kind == ROOT_OPERAND)
        add_under(selection, path, str_of(root->path));
    bool is_unchanged = selection->inputs->is_narrowed &&
                        selection->inputs->versions.len + selection->deleted.len == before;
    if (is_unchanged && history->revisions.rev)
        check_root_in_commit(selection, root, path);
    else if (is_unchanged)
        check_root_on_disk(selection, index, path);
}

static int compare_versions(const void *left, const void *right) {
    return strcmp(((const struct version *)left)->path, ((const struct version *)right)->path);
}

static void add_root(struct selection *selection, size_t index) {
    version_vec *versions = &selection->inputs->versions;
    struct root *root = &selection->inputs->roots.items[index];
    size_t first = versions->len;
    selection->passed = (struct passed_over){0};
    char *path = resolve_operand(selection->history, root->location);
    if (!path)
        fail(selection, root->path,
             "it lies outside the repository of the current directory; run llgrep inside its own");
    else if (resolve_in_submodule(selection->history, str_of(path)))
        fail(selection, root->path, "it belongs to a repository of its own; run llgrep in that");
    else
        add_path(selection, index, str_of(path));
    free(path);

    if (selection->inputs->filter->follow && versions->len > first)
        qsort(versions->items + first, versions->len - first, sizeof *versions->items,
              compare_versions);
    root->kind = ROOT_VERSIONS;
    root->passed = selection->passed;
    root->versions = (struct range){first, versions->len};
}

bool select_versions(struct inputs *inputs, const struct history *history, bool only_changes) {
    struct selection selection = {inputs, history,
                                  .listing = only_changes ? &history->changes : &history->tree};
    inputs->blobs = history->blobs;
    inputs->is_narrowed = only_changes;
    assert(!only_changes || !inputs->filter->follow);
    for (size_t i = 0; i < inputs->roots.len; i++)
        add_root(&selection, i);
    if (history->repository.is_partial && !inputs->only_listed)
        contents_fetch(&history->repository, &inputs->versions, &selection.deleted);
    size_t bases = only_changes && !inputs->only_listed ? history->by_base.len : 0;
    for (size_t base = 0; base < bases; base++)
        renames_find(&inputs->versions, &selection.deleted, base, history->blobs);
    bool edits_staged = history->revisions.staged && inputs->will_be_written;
    for (size_t i = 0; edits_staged && i < inputs->versions.len; i++)
        contents_prefer_disk(history->blobs, &inputs->versions.items[i]);
    free(selection.deleted.items);
    free(selection.open_dirs.items);
    return !selection.failed;
}
