/* What a search is to read: the places where it starts, and what it takes under them. */
#ifndef LLGREP_INPUT_ROOTS_H
#define LLGREP_INPUT_ROOTS_H

#include "llgrep/input/filter.h"
#include "llgrep/input/series.h"
#include "llgrep/os/dir.h"

enum root_kind {
    ROOT_OPERAND, /* a directory to walk, or anything else to read */
    ROOT_STDIN,
    ROOT_LISTED, /* taken only if it is a regular file */
};

struct root {
    enum root_kind kind;
    char *path;           /* as printed; empty for the current directory */
    const char *location; /* as opened */
    bool is_unnamed;      /* a patch or a list has led to it, so it is filtered as in a walk */
    /* The rest is for a file of a patch. */
    const struct patched_file *patched;
    bool is_newcomer;  /* it was copied, or moved in from outside, so all its lines count */
    char *former_path; /* where it was moved from among the inputs, as that would be printed */
};

typedef VEC(struct root) root_vec;

struct inputs {
    root_vec roots;
    const struct filter *filter;
    bool required;               /* a root with nothing to search is an error, not just a note */
    VEC(struct file_id) outputs; /* files that are never searched */
};

/* Adds a root that owns `path`. A NULL `location` is the path itself. */
struct root *roots_add(root_vec *roots, enum root_kind kind, char *path, const char *location);

void roots_free(root_vec *roots);
void inputs_free(struct inputs *inputs);

#endif
