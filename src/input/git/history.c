#include "llgrep/input/git/history.h"

#include "llgrep/os/diag.h"
#include "llgrep/os/platform.h"

/* Renames are found in renames.c, where no limit or setting of git has a say, and where a file that
 * is not yet tracked can be one. */
#define RAW "-z", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=dirty"
#define EVERY_PATH "--", ":/"

static bool fail(const char *command) {
    return diag_error(
        "git %s failed, so it is not known which files to search; check the repository with "
        "git fsck",
        command);
}

static struct file *add_output(struct history *history) {
    VEC_PUSH(&history->outputs, (struct file){0});
    return VEC_LAST(&history->outputs);
}

static bool list(struct history *history, git_listing *listing, const char *const *words) {
    struct process git;
    if (!git_start(&git, words))
        return false;
    struct file *output = add_output(history);
    bool ok = git_finish(&git, output) == 0 && listing_add_differences(listing, output->bytes);
    listing_sort(listing);
    return ok || fail(words[2]);
}

static git_listing *add_base(struct history *history) {
    VEC_PUSH(&history->by_base, (git_listing){0});
    return VEC_LAST(&history->by_base);
}

static bool load_commit(struct history *history) {
    const struct revisions *revisions = &history->revisions;
    struct object_id tip;
    struct object_id base;
    if (!git_find_commit(&tip, "--rev", revisions->rev) || !git_find_empty_tree(&base) ||
        !list(history, &history->tree,
              GIT_WORDS("diff-tree", "-r", RAW, base.text, tip.text, EVERY_PATH)))
        return false;
    return !revisions->since ||
           (git_find_merge_base(&base, revisions->since, tip.text, &(string_vec){0}) &&
            list(history, add_base(history),
                 GIT_WORDS("diff-tree", "-r", RAW, base.text, tip.text, EVERY_PATH)));
}

static bool list_staged(struct history *history, const char *base) {
    return list(history, add_base(history),
                GIT_WORDS("diff-index", "--cached", RAW, base, EVERY_PATH));
}

/* If git has guessed the wrong top for the work tree, no staged file lies below any PATH, and every
 * gate would pass. So at least one staged file must be where git says. */
static bool check_guessed_top(const struct history *history) {
    const git_listing *staged = &history->by_base.items[0];
    bool has_files = false;
    for (size_t i = 0; i < staged->len; i++) {
        if (staged->items[i].new.type == GIT_ABSENT)
            continue;
        if (repository_has_on_disk(&history->repository, staged->items[i].path))
            return true;
        has_files = true;
    }
    return !has_files ||
           diag_error("GIT_DIR is set, so git takes this directory for the top of the work tree, "
                      "but no staged file is here. Set GIT_WORK_TREE too, or unset GIT_DIR");
}

static bool load_index(struct history *history, const string_vec *merge_heads) {
    const char *since = history->revisions.since;
    struct object_id base;
    bool ok = since ? git_find_merge_base(&base, since, "HEAD", merge_heads) : git_find_head(&base);
    ok = ok && list_staged(history, base.text);
    for (size_t i = 0; ok && !since && i < merge_heads->len; i++)
        ok = list_staged(history, merge_heads->items[i]);
    return ok && (!history->repository.top_is_guessed || check_guessed_top(history));
}

/* git does not look at a file that is marked assume-unchanged or skip-worktree, so we take each for
 * changed. If it is not, all its matches turn out to be old. */
static void add_unwatched(struct history *history, git_listing *changes) {
    size_t sorted = changes->len;
    for (size_t i = 0; i < history->tree.len; i++) {
        const struct git_entry *file = &history->tree.items[i];
        if (file->watch == GIT_WATCHED || file->new.type != GIT_FILE ||
            listing_find(&(git_listing){.items = changes->items, .len = sorted}, file->path))
            continue;
        bool exists = repository_has_on_disk(&history->repository, file->path);
        struct git_object on_disk = {exists ? GIT_FILE : GIT_ABSENT, str_of("")};
        if (exists || file->watch == GIT_ASSUMED) /* A sparse checkout deletes nothing. */
            VEC_PUSH(changes, (struct git_entry){file->path, file->new, .new = on_disk});
    }
}

/* `ls-files` looks for untracked files while the other commands run. */
static bool load_work_tree(struct history *history, const string_vec *merge_heads) {
    struct process git;
    if (!git_start(&git, GIT_WORDS("ls-files", "-z", "-v", "--stage", "--others",
                                   "--exclude-standard", "--full-name", EVERY_PATH)))
        return false;
    struct object_id base;
    git_listing *changes = add_base(history);
    bool ok = git_find_merge_base(&base, history->revisions.since, "HEAD", merge_heads) &&
              list(history, changes, GIT_WORDS("diff-index", RAW, base.text, EVERY_PATH));
    struct file *output = add_output(history);
    bool listed =
        git_finish(&git, output) == 0 && listing_add_files(&history->tree, changes, output->bytes);
    listing_sort(changes);
    add_unwatched(history, changes);
    listing_sort(changes);
    return ok && (listed || fail("ls-files"));
}

static bool load_uncommitted(struct history *history) {
    if (!history->repository.top)
        return diag_error(
            "this repository has no work tree here; name a commit to search with --rev");
    string_vec merge_heads = {0};
    bool ok = repository_check_index(&history->repository) &&
              repository_add_merge_heads(&history->repository, &merge_heads) &&
              (history->revisions.staged ? load_index(history, &merge_heads)
                                         : load_work_tree(history, &merge_heads));
    string_vec_free(&merge_heads);
    return ok;
}

bool history_load(struct history *history, const struct revisions *revisions, size_t threads) {
    history->revisions = *revisions;
    history->blobs = mem_alloc(1, sizeof *history->blobs);
    if (!repository_open(&history->repository))
        return false;
    if (!revisions_compare(revisions))
        platform_wait_patiently(); /* git writes several times for each file. */
    if (threads == 0)
        threads = platform_processors();
    if (!blobs_open(history->blobs, revisions_compare(revisions) ? 1 : threads) ||
        !(revisions->rev ? load_commit(history) : load_uncommitted(history)))
        return false;

    for (size_t base = 0; base < history->by_base.len; base++)
        for (size_t i = 0; i < history->by_base.items[base].len; i++)
            VEC_PUSH(&history->changes, history->by_base.items[base].items[i]);
    listing_sort(&history->changes);
    return true;
}

void history_free(struct history *history) {
    if (history->blobs)
        blobs_close(history->blobs);
    free(history->blobs);
    repository_free(&history->repository);
    for (size_t i = 0; i < history->by_base.len; i++)
        free(history->by_base.items[i].items);
    free(history->by_base.items);
    free(history->changes.items);
    free(history->tree.items);
    for (size_t i = 0; i < history->outputs.len; i++)
        file_free(&history->outputs.items[i]);
    free(history->outputs.items);
}
