#include "llgrep/input/git/repository.h"

#include "llgrep/base/lines.h"
#include "llgrep/base/path.h"
#include "llgrep/input/git/command.h"
#include "llgrep/os/descriptor.h"
#include "llgrep/os/diag.h"
#include "llgrep/os/locate.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns the real path of `path`, or NULL if it does not exist. It frees `path`. */
static char *make_real(char *path) {
    char *real = realpath(path, NULL);
    free(path);
    return real;
}

/* Returns the git directory of the work tree `top`, or NULL. Its `.git` may be a file that points
 * there. */
static char *git_dir_of(const char *top) {
    char *marker = path_join(str_of(top), str_of(".git"));
    struct file output = {0};
    char *dir = git_run(&output, GIT_WORDS("rev-parse", "--resolve-git-dir", marker)) == 0
                    ? make_real(str_copy(str_trim(output.bytes)))
                    : NULL;
    file_free(&output);
    free(marker);
    return dir;
}

/* git starts a hook at the top of the work tree, and may set GIT_DIR, which then means "the top is
 * the current directory". That is wrong once the hook has done `cd llvm`. So if GIT_DIR belongs to
 * the nearest `.git`, we tell git where the top is. Returns false if git is left to guess. */
static bool pin_work_tree(void) {
    const char *given_dir = getenv("GIT_DIR");
    const char *given_top = getenv("GIT_WORK_TREE");
    if (!given_dir || (given_top && strcmp(given_top, ".") != 0))
        return true;
    char *top = locate_repository();
    char *found = top ? git_dir_of(top) : NULL;
    char *given = found ? make_real(path_resolve(str_of(top), str_of(given_dir))) : NULL;
    bool is_pinned = given && strcmp(given, found) == 0 && setenv("GIT_DIR", found, 1) == 0 &&
                     setenv("GIT_WORK_TREE", top, 1) == 0;
    free(given);
    free(found);
    free(top);
    return is_pinned;
}

/* answer = git-dir LF "true" LF way-to-the-top LF | git-dir LF "false" LF */
static bool read_location(struct repository *repository, struct str answer) {
    size_t end = MIN(str_find(answer, 0, "\ntrue\n"), str_find(answer, 0, "\nfalse\n"));
    repository->dir = str_copy(str_upto(answer, end));
    struct str way = str_from(answer, end);
    if (!str_take(&way, "\ntrue\n"))
        return true;
    repository->top = make_real(path_join(str_trim(way), str_of(".")));
    return repository->top || diag_error("the top of the work tree: %s", strerror(errno));
}

bool repository_open(struct repository *repository) {
    repository->top_is_guessed = !pin_work_tree();
    struct process git;
    if (!git_start(&git, GIT_WORDS("rev-parse", "--absolute-git-dir", "--is-inside-work-tree",
                                   "--show-cdup")))
        return false;
    struct file output = {0};
    bool ok = git_finish(&git, &output) == 0
                  ? read_location(repository, output.bytes)
                  : diag_error("git finds no repository here; run llgrep inside the one whose "
                               "files it is to search");
    repository->is_partial =
        ok &&
        git_run(&output, GIT_WORDS("config", "--get-regexp",
                                   "^(remote\\..*\\.promisor|extensions\\.partialclone)$")) == 0;
    file_free(&output);
    return ok;
}

bool repository_check_index(const struct repository *repository) {
    const char *index = getenv("GIT_INDEX_FILE");
    if (!index || *index != '/')
        return true;
    char *head = make_real(path_join(path_prefix(str_of(index)), str_of("HEAD")));
    char *own_head = make_real(path_join(str_of(repository->dir), str_of("HEAD")));
    bool is_foreign = head && own_head && strcmp(head, own_head) != 0;
    free(own_head);
    free(head);
    return !is_foreign ||
           diag_error("GIT_INDEX_FILE names the staging area of another repository. "
                      "In a hook, first run: unset $(git rev-parse --local-env-vars)");
}

static void add_id(string_vec *ids, struct str id) {
    if (str_all(id, CHAR_HEX) && id.len < sizeof(struct object_id))
        VEC_PUSH(ids, str_copy(id));
}

bool repository_add_merge_heads(const struct repository *repository, string_vec *ids) {
    char *path = path_join(str_of(repository->dir), str_of("MERGE_HEAD"));
    struct file file = {0};
    int error = file_read_path(&file, path);
    struct str rest = error ? str_of("") : file.bytes;
    for (struct str line; line_take(&rest, &line);)
        add_id(ids, line);
    /* `git merge` runs the pre-merge-commit hook before it writes that file. It does give the hook
     * a variable GITHEAD_<id> for each commit. */
    for (char **variable = environ; error == ENOENT && *variable; variable++) {
        struct str name = str_of(*variable);
        if (str_take(&name, "GITHEAD_"))
            add_id(ids, str_upto(name, str_find_char(name, 0, '=')));
    }
    bool ok = !error || error == ENOENT || diag_error("%s: %s", path, file_explain(error));
    file_free(&file);
    free(path);
    return ok;
}

bool repository_has_on_disk(const struct repository *repository, struct str path) {
    char *location = path_join(str_of(repository->top), path);
    struct stat info;
    bool exists = lstat(location, &info) == 0 || (errno != ENOENT && errno != ENOTDIR);
    free(location);
    return exists;
}

/* `cat-file` would fetch each blob by itself. `pack-objects` first fetches all that it lacks, from
 * whichever remote has them, and we throw its pack away. If it fails, reading the blobs says so. */
void repository_fetch_blobs(const struct repository *repository, struct str ids) {
    struct process git;
    if (!git_start(&git, GIT_WORDS("--git-dir", repository->dir, "pack-objects", "--stdout",
                                   "--quiet", "--window=0", "--compression=0")))
        return;
    descriptor_write(git.input, ids);
    descriptor_close(&git.input);
    for (char unused[16 * 1024]; read(git.output, unused, sizeof unused) > 0;)
        continue;
    process_finish(&git);
}

void repository_free(struct repository *repository) {
    free(repository->top);
    free(repository->dir);
}
