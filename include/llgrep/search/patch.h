/* The lines that a unified diff adds, as git or `diff -u` writes it. */
#ifndef LLGREP_SEARCH_PATCH_H
#define LLGREP_SEARCH_PATCH_H

#include "llgrep/base/buf.h"
#include "llgrep/base/mem.h"

struct patch_line {
    size_t number; /* in the new file */
    struct str text;
    bool added; /* if not, it is there only to be checked against the file */
};

enum patch_content {
    PATCH_TEXT,
    PATCH_BINARY,
    PATCH_OMITTED, /* diff -r says only that the file exists */
};

struct patched_file {
    char *path;
    bool has_prefix;     /* the first two bytes of the path are probably git's `b/` */
    bool may_be_deleted; /* diff -N shows a deleted file as an empty one */
    enum patch_content content;
    VEC(struct patch_line) lines; /* in order */
};

/* Without the files that it deletes, and without links and submodules. */
typedef VEC(struct patched_file) patch_vec;

/* Adds the files of `text`, which they borrow. If it is not a whole diff, it returns the
 * cause and sets `error_line`, to 0 if no one line is at fault. Otherwise it returns NULL. */
const char *patch_parse(patch_vec *files, struct str text, size_t *error_line);

void patch_free(patch_vec *files);

/* Moves the lines of `from`, another change to the same file, into `file`. */
void patch_merge(struct patched_file *file, struct patched_file *from);

bool patch_adds_line(const struct patched_file *file, size_t number);

/* The number of the first of the file's lines that `text` does not have, or 0. */
size_t patch_find_mismatch(const struct patched_file *file, struct str text);

#endif
