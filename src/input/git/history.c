#include "llgrep/input/git/history.h"

#include "llgrep/os/diag.h"
#include "llgrep/os/platform.h"

/* Renames are found in renames.c, where no limit or setting of git has a say, and where a file that
 * is not yet tracked can be one. */
#define RAW "-z", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=dirty"
#define EVERY_PATH "--", ":/"

enum output {
    OUTPUT_TREE,
    OUTPUT_CHANGES,
    OUTPUT_UNTRACKED
};

static bool fail(const char *command) {
    return diag_error(
        "git %s failed, so it is not known which files to search; check the repository with "
        "git fsck",
        command);
}

static bool list(git_listing *listing, struct file *output, const char *const *words) {
    struct process git;
    if (!git_start(&git, words))
        return false;
    return (git_finish(&git, output) == 0 && listing_add_differences(listing, output->bytes)) ||
           fail(words[2]);
}

static bool load_commit(struct history *history) {
    const struct revisions *revisions = &history->revisions;
    struct object_id tip;
    struct object_id base;
    if (!git_find_commit(&tip, "--rev", revisions->rev) || !git_find_empty_tree(&base) ||
        !list(&history->tree, &history->outputs[OUTPUT_TREE],
              GIT_WORDS("diff-tree", "-r", RAW, base.text, tip.text, EVERY_PATH)))
        return false;
    return !revisions->since ||
           (git_find_merge_base(&base, revisions->since, tip.text) &&
            list(&history->changes, &history->outputs[OUTPUT_CHANGES],
                 GIT_WORDS("diff-tree", "-r", RAW, base.text, tip.text, EVERY_PATH)));
}

static bool find_base(struct object_id *base, const char *since) {
    return since ? git_find_merge_base(base, since, "HEAD") : git_find_head(base);
}

static bool load_index(struct history *history) {
    struct object_id base;
    return find_base(&base, history->revisions.since) &&
           list(&history->changes, &history->outputs[OUTPUT_CHANGES],
                GIT_WORDS("diff-index", "--cached", RAW, base.text, EVERY_PATH));
}

/* The search for untracked files goes on meanwhile. */
static bool load_work_tree(struct history *history) {
    struct process git;
    if (!git_start(&git, GIT_WORDS("ls-files", "-z", "--others", "--exclude-standard",
                                   "--full-name", EVERY_PATH)))
        return false;
    struct object_id base;
    bool ok = find_base(&base, history->revisions.since) &&
              list(&history->changes, &history->outputs[OUTPUT_CHANGES],
                   GIT_WORDS("diff-index", RAW, base.text, EVERY_PATH));
    struct file *output = &history->outputs[OUTPUT_UNTRACKED];
    bool listed =
        git_finish(&git, output) == 0 && listing_add_untracked(&history->changes, output->bytes);
    return ok && (listed || fail("ls-files"));
}

bool history_load(struct history *history, const struct revisions *revisions, size_t threads) {
    history->revisions = *revisions;
    history->blobs = mem_alloc(1, sizeof *history->blobs);
    if (!git_locate(&history->top))
        return false;
    if (!history->top && !revisions->rev)
        return diag_error(
            "this repository has no work tree here; name a commit to search with --rev");
    if (!revisions_compare(revisions))
        platform_wait_patiently(); /* git writes several times for each file */
    if (threads == 0)
        threads = platform_processors();
    if (!blobs_open(history->blobs, revisions_compare(revisions) ? 1 : threads))
        return false;

    bool ok;
    if (revisions->rev)
        ok = load_commit(history);
    else
        ok = revisions->staged ? load_index(history) : load_work_tree(history);
    listing_sort(&history->changes);
    listing_sort(&history->tree);
    return ok;
}

void history_free(struct history *history) {
    if (history->blobs)
        blobs_close(history->blobs);
    free(history->blobs);
    free(history->top);
    free(history->changes.items);
    free(history->tree.items);
    for (size_t i = 0; i < COUNT_OF(history->outputs); i++)
        file_free(&history->outputs[i]);
}
