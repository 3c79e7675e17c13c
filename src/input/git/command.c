#include "llgrep/input/git/command.h"

#include "llgrep/os/diag.h"

#include <errno.h>
#include <stdlib.h>

enum {
    NOT_FOUND = 1 /* git's status for a revision or a merge base that does not exist */
};

bool git_start(struct process *git, const char *const *words) {
    int error = process_start(git, words, NULL);
    if (error == ENOENT)
        return diag_error(
            "--since, --staged and --rev need the program git; install it, or add it to PATH");
    return !error || diag_error("cannot run git: %s", strerror(error));
}

int git_finish(struct process *git, struct file *output) {
    close_end(&git->input);
    int error = file_read_stream(output, git->output);
    int status = process_finish(git);
    return error ? -1 : status;
}

static int run(struct file *output, const char *const *words) {
    struct process git;
    return git_start(&git, words) ? git_finish(&git, output) : -1;
}

/* Returns git's status, and 0 only if it has printed an id. */
static int run_for_id(struct object_id *id, const char *const *words) {
    struct file output = {.bytes = str_of("")};
    int status = run(&output, words);
    struct str text = str_trim(output.bytes);
    if (status == 0 && (!str_all(text, CHAR_HEX) || text.len >= sizeof id->text))
        status = NOT_FOUND;
    if (status == 0)
        snprintf(id->text, sizeof id->text, "%.*s", STR_ARG(text));
    file_free(&output);
    return status;
}

bool git_locate(char **top) {
    struct process git;
    if (!git_start(&git, GIT_WORDS("rev-parse", "--is-inside-work-tree", "--show-cdup")))
        return false;
    struct file output = {0};
    bool ok = git_finish(&git, &output) == 0;
    struct str way = output.bytes;
    *top = NULL;
    if (!ok) {
        diag_error(
            "git finds no repository here; run llgrep inside the one whose files it is to search");
    } else if (str_take(&way, "true\n")) {
        char *path = str_copy(str_trim(way).len > 0 ? str_trim(way) : str_of("."));
        *top = realpath(path, NULL);
        ok = *top || diag_error("%s: %s", path, strerror(errno));
        free(path);
    }
    file_free(&output);
    return ok;
}

static bool is_shallow(void) {
    struct file output = {.bytes = str_of("")};
    run(&output, GIT_WORDS("rev-parse", "--is-shallow-repository"));
    bool shallow = str_starts(output.bytes, "true");
    file_free(&output);
    return shallow;
}

static bool fail_shallow(const char *what, const char *revision) {
    return diag_error(
        "this clone is shallow, and lacks %s'%s'. Run git fetch --unshallow, and fetch that "
        "branch; in GitHub Actions, check out with fetch-depth: 0",
        what, revision);
}

static int resolve(struct object_id *commit, const char *revision) {
    struct buf name = {0};
    buf_printf(&name, "%s^{commit}", revision);
    int status =
        run_for_id(commit, GIT_WORDS("rev-parse", "--verify", "--quiet", buf_string(&name)));
    buf_free(&name);
    return status;
}

bool git_find_commit(struct object_id *commit, const char *option, const char *revision) {
    if (*revision == '-')
        return diag_error("%s takes a revision, and none starts with a dash: '%s'", option,
                          revision);
    if (resolve(commit, revision) == 0)
        return true;
    if (is_shallow())
        return fail_shallow("", revision);
    return diag_error("%s: git knows no commit '%s'; check its spelling, or fetch it", option,
                      revision);
}

bool git_find_empty_tree(struct object_id *tree) {
    return run_for_id(tree, GIT_WORDS("hash-object", "-t", "tree", "--stdin")) == 0 ||
           diag_error("git hash-object failed; check the repository with git fsck");
}

bool git_find_head(struct object_id *head) {
    int status = resolve(head, "HEAD");
    if (status == NOT_FOUND)
        return git_find_empty_tree(head);
    return status == 0 || diag_error("git cannot read HEAD; check the repository with git fsck");
}

bool git_find_merge_base(struct object_id *base, const char *revision, const char *tip) {
    struct object_id other;
    if (!git_find_commit(&other, "--since", revision))
        return false;
    int status = run_for_id(base, GIT_WORDS("merge-base", other.text, tip));
    if (status == 0)
        return true;
    if (is_shallow())
        return fail_shallow("the merge base with ", revision);
    if (status == NOT_FOUND)
        return diag_error(
            "--since: '%s' has no history in common with %s; name the branch that the change "
            "starts from",
            revision, tip);
    return diag_error("git merge-base failed for '%s' and %s; is there a commit yet?", revision,
                      tip);
}
