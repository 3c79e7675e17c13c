/* What a search is to read: the places where it starts, and what it takes under them. */
#ifndef LLGREP_INPUT_ROOTS_H
#define LLGREP_INPUT_ROOTS_H

#include "llgrep/base/arena.h"
#include "llgrep/input/converter.h"
#include "llgrep/input/filter.h"
#include "llgrep/input/git/blobs.h"
#include "llgrep/input/series.h"
#include "llgrep/lang/lit/substitute.h"
#include "llgrep/os/dir.h"

enum root_kind {
    ROOT_OPERAND, /* a directory to walk, or anything else to read */
    ROOT_STDIN,
    ROOT_LISTED,   /* It comes from a list, and is read only if it is a regular file. */
    ROOT_VERSIONS, /* the files that git lists under a PATH */
};

/* What a file was in a commit that the change starts from. */
struct past {
    const char *path; /* NULL if that commit does not have the file */
    struct str id;
};

/* A file that git lists, in the state that is to be searched. */
struct version {
    const char *path; /* as printed */
    struct str id;    /* The id of its blob, or empty if it is read from disk. */
    /* A merge has a past for each parent, any other change has one, and --rev alone has none. */
    struct past *pasts;
    size_t past_count;
    bool is_named; /* It was given as a PATH. */
};

typedef VEC(struct version) version_vec;

struct root {
    enum root_kind kind;
    char *path;           /* as printed; empty for the current directory */
    const char *location; /* The path to open. For standard input, the --stdin-name or NULL. */
    bool is_unnamed;      /* It comes from a patch or a list, so it is filtered as in a walk. */
    bool is_implied;      /* No PATH was given. */
    bool continues_log;   /* It is the next dump of the log that the root before it is in. */

    /* For ROOT_VERSIONS. */
    struct range versions; /* The range of inputs->versions that lie under this root. */
    bool is_directory;
    struct passed_over passed;

    /* For a file of a patch. */
    const struct patched_file *patched;
    bool is_newcomer;  /* It was copied, or moved in from outside, so all its lines count. */
    char *former_path; /* The input that it was moved from, as that would be printed. */
};

typedef VEC(struct root) root_vec;

struct inputs {
    root_vec roots;
    const struct filter *filter;
    /* This is for -z and --pre, and otherwise NULL. With it, a file's bytes may not be its text. */
    const struct converter *converter;
    const define_vec *defines;   /* The substitutions of -D, or NULL. */
    bool required;               /* A root with nothing to search is an error, and not a note. */
    VEC(struct file_id) outputs; /* We write to these files, so we never search them. */
    bool only_listed;            /* No file will be read. */
    bool is_for_edit;            /* The matches become edits. */
    bool will_be_written;        /* The files on disk will be edited. */
    bool is_narrowed;            /* Only a change is searched, which may well have no files. */
    bool has_dump_folder; /* Several roots are dumps of one log, so one thread reads them all. */
    /* This is set if the filter leaves out a .mlir file, and no message has said so. The inputs
     * own it. It is a pointer because a walk sets it, and may change nothing else here. */
    bool *left_out_mlir;

    version_vec versions;
    struct arena paths; /* It holds the paths and the pasts of the versions. */
    struct blobs *blobs;
};

/* Adds a root that owns `path`. A NULL `location` is the path itself. */
struct root *roots_add(root_vec *roots, enum root_kind kind, char *path, const char *location);

/* Whether the file is one of the outputs. */
bool inputs_write_to(const struct inputs *inputs, const struct stat *info);

void roots_free(root_vec *roots);
void inputs_free(struct inputs *inputs);

#endif
