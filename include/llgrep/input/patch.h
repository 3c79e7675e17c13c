/* Reads a unified diff, as git or `diff -u` writes it. */
#ifndef LLGREP_INPUT_PATCH_H
#define LLGREP_INPUT_PATCH_H

#include "llgrep/base/buf.h"

struct patch_line {
    size_t number;
    struct str text;
    bool changed;    /* The line is added or removed, and not context. */
    bool may_be_cut; /* It ends the patch, and has no line end. */
};

typedef VEC(struct patch_line) patch_line_vec;

enum patch_action {
    PATCH_MODIFIES,
    PATCH_CREATES,
    PATCH_DELETES,
    PATCH_RENAMES,
    PATCH_COPIES,
};

enum patch_content {
    PATCH_TEXT,
    PATCH_BINARY,
    PATCH_OMITTED, /* diff -r says only that the file exists */
};

/* One change to one file. */
struct patch_entry {
    enum patch_action action;
    enum patch_content content;
    char *path;                          /* as the patch spells it */
    size_t prefix_len;                   /* The length of its likely prefix, such as git's `b/`. */
    char *source_path;                   /* The path that it is renamed or copied from, or NULL. */
    bool may_be_deleted;                 /* diff -N shows a deleted file as an empty one */
    struct str old_hash, new_hash;       /* from git's `index` line, or empty */
    patch_line_vec old_lines, new_lines; /* Each list is sorted by line number. */
};

/* The entries are in the order of the patch. Those for links and submodules are left out. */
typedef VEC(struct patch_entry) patch_vec;

/* Adds the entries of `text`, which they borrow. If it is not a whole diff, it returns the
 * cause and sets `error_line`, to 0 if no one line is at fault. Otherwise it returns NULL. */
const char *patch_parse(patch_vec *entries, struct str text, size_t *error_line);

/* The entry's path without its prefix. */
static inline struct str patch_entry_path(const struct patch_entry *entry) {
    return str_from(str_of(entry->path), entry->prefix_len);
}

void patch_free(patch_vec *entries);

#endif
