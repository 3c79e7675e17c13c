#include "llgrep/input/git/command.h"

#include "llgrep/base/lines.h"
#include "llgrep/os/descriptor.h"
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
    descriptor_close(&git->input);
    int error = file_read_stream(output, git->output);
    int status = process_finish(git);
    return error ? -1 : status;
}

int git_run(struct file *output, const char *const *words) {
    struct process git;
    output->bytes = str_of("");
    return git_start(&git, words) ? git_finish(&git, output) : -1;
}

/* Takes the first id that git prints, and counts them in `count` unless that is NULL. Returns git's
 * status, which is 0 only if there is an id. */
static int run_for_ids(struct object_id *id, size_t *count, const char *const *words) {
    struct file output = {0};
    int status = git_run(&output, words);
    struct str first = str_upto(output.bytes, str_find_char(output.bytes, 0, '\n'));
    if (status == 0 && (!str_all(first, CHAR_HEX) || first.len >= sizeof id->text))
        status = NOT_FOUND;
    if (status == 0)
        snprintf(id->text, sizeof id->text, "%.*s", STR_ARG(first));
    if (count)
        *count = line_count(output.bytes);
    file_free(&output);
    return status;
}

static bool is_shallow(void) {
    struct file output = {0};
    git_run(&output, GIT_WORDS("rev-parse", "--is-shallow-repository"));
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
        run_for_ids(commit, NULL, GIT_WORDS("rev-parse", "--verify", "--quiet", buf_string(&name)));
    buf_free(&name);
    return status;
}

static bool has_line(struct str text, const char *wanted) {
    for (struct str line; line_take(&text, &line);)
        if (str_is(line, wanted))
            return true;
    return false;
}

/* A tag and a branch may both be called `main`. git takes the first in this list that exists. */
static void note_ambiguity(const char *option, const char *revision) {
    static const char *const places[][2] = {{"refs/", ""},
                                            {"refs/tags/", ""},
                                            {"refs/heads/", ""},
                                            {"refs/remotes/", ""},
                                            {"refs/remotes/", "/HEAD"}};
    struct str name = {revision, strcspn(revision, "~^")};
    struct buf refs[COUNT_OF(places)] = {0};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        buf_printf(&refs[i], "%s%.*s%s", places[i][0], STR_ARG(name), places[i][1]);
    struct file output = {0};
    git_run(&output, GIT_WORDS("for-each-ref", "--format=%(refname)", buf_string(&refs[0]),
                               buf_string(&refs[1]), buf_string(&refs[2]), buf_string(&refs[3])));
    const char *taken = NULL;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *ref = buf_string(&refs[i]);
        if (!has_line(output.bytes, ref))
            continue;
        if (taken)
            diag_note("%s: '%.*s' is ambiguous; git takes %s, and not %s", option, STR_ARG(name),
                      taken, ref);
        else
            taken = ref;
    }
    file_free(&output);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        buf_free(&refs[i]);
}

bool git_find_commit(struct object_id *commit, const char *option, const char *revision) {
    if (*revision == '-')
        return diag_error("%s takes a revision, and none starts with a dash: '%s'", option,
                          revision);
    if (resolve(commit, revision) == 0) {
        note_ambiguity(option, revision);
        return true;
    }
    if (is_shallow())
        return fail_shallow("", revision);
    return diag_error("%s: git knows no commit '%s'; check its spelling, or fetch it", option,
                      revision);
}

bool git_find_empty_tree(struct object_id *tree) {
    return run_for_ids(tree, NULL, GIT_WORDS("hash-object", "-t", "tree", "--stdin")) == 0 ||
           diag_error("git hash-object failed; check the repository with git fsck");
}

bool git_find_head(struct object_id *head) {
    int status = resolve(head, "HEAD");
    if (status == NOT_FOUND)
        return git_find_empty_tree(head);
    return status == 0 || diag_error("git cannot read HEAD; check the repository with git fsck");
}

bool git_find_merge_base(struct object_id *base, const char *revision, const char *tip,
                         const string_vec *merge_heads) {
    struct object_id other;
    if (!git_find_commit(&other, "--since", revision))
        return false;
    VEC(const char *) words = {0};
    for (const char *const *word = GIT_WORDS("merge-base", "--all", other.text, tip); *word; word++)
        VEC_PUSH(&words, *word);
    for (size_t i = 0; i < merge_heads->len; i++)
        VEC_PUSH(&words, merge_heads->items[i]);
    VEC_PUSH(&words, NULL);
    size_t count;
    int status = run_for_ids(base, &count, words.items);
    free(words.items);
    if (status == 0 && count > 1)
        diag_note("--since: there are %zu merge bases with '%s'; git takes %s, so what only the "
                  "others have counts as new",
                  count, revision, base->text);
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
