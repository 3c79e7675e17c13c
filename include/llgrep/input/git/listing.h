/* What git says differs between two trees, or is untracked. A whole tree differs from the empty
 * one. */
#ifndef LLGREP_INPUT_GIT_LISTING_H
#define LLGREP_INPUT_GIT_LISTING_H

#include "llgrep/base/mem.h"
#include "llgrep/base/str.h"

enum git_type {
    GIT_ABSENT,
    GIT_FILE,
    GIT_LINK,
    GIT_REPOSITORY, /* a submodule, or an untracked repository */
    GIT_CONFLICT,
};

struct git_object {
    enum git_type type;
    struct str id; /* It is empty if git has no blob, but only the file on disk. */
};

/* Whether git notices that a tracked file is edited. */
enum git_watch {
    GIT_WATCHED,
    GIT_ASSUMED, /* It is marked assume-unchanged, as core.ignoreStat marks every file. */
    GIT_SKIPPED, /* It is marked skip-worktree, as a sparse checkout marks what it leaves out. */
};

struct git_entry {
    struct str path; /* from the top of the repository */
    struct git_object old, new;
    enum git_watch watch;
};

typedef VEC(struct git_entry) git_listing;

/* These two add the entries of git's output, which they borrow. They fail if it is malformed. */

/* The output of `diff-tree` or `diff-index`, with `-z --no-renames`. */
bool listing_add_differences(git_listing *listing, struct str output);

/* The output of `ls-files -z -v --stage --others`. The tracked files come sorted. */
bool listing_add_files(git_listing *tracked, git_listing *untracked, struct str output);

/* Sorts by path. An untracked file in the place of a deleted one becomes a change of it. */
void listing_sort(git_listing *listing);

/* In a sorted listing, the entry for `path`, or NULL. */
const struct git_entry *listing_find(const git_listing *listing, struct str path);

/* The indexes of the entries under the directory `dir`, which is empty for the top. */
struct range listing_under(const git_listing *listing, struct str dir);

#endif
