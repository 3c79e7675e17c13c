/* Runs git. Only its plumbing is used, whose output no configuration or language changes. */
#ifndef LLGREP_INPUT_GIT_COMMAND_H
#define LLGREP_INPUT_GIT_COMMAND_H

#include "llgrep/os/file.h"
#include "llgrep/os/process.h"

/* Makes a command line of the arguments after `git`. */
#define GIT_WORDS(...) ((const char *const[]){"git", "--no-literal-pathspecs", __VA_ARGS__, NULL})

/* A hash of SHA-1 or SHA-256, in hexadecimal. */
struct object_id {
    char text[65];
};

/* Starts git with GIT_WORDS. Reports its own failure. */
bool git_start(struct process *git, const char *const *words);

/* Reads all that git prints. Returns its exit status, or -1. */
int git_finish(struct process *git, struct file *output);

/* Starts git and finishes it. `output` is empty if it could not be started. */
int git_run(struct file *output, const char *const *words);

/* Finds the commit that the argument of `option` names. Reports errors and ambiguity. */
bool git_find_commit(struct object_id *commit, const char *option, const char *revision);

/* Finds HEAD, or the empty tree if there is no commit yet. Reports errors. */
bool git_find_head(struct object_id *head);

bool git_find_empty_tree(struct object_id *tree);

/* Finds where the history of `tip` left that of `revision`, as it will be once `merge_heads` are
 * merged into `tip`. Reports errors. */
bool git_find_merge_base(struct object_id *base, const char *revision, const char *tip,
                         const string_vec *merge_heads);

#endif
