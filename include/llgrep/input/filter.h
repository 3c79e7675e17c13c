/* Which files a walk takes, and which directories it enters. */
#ifndef LLGREP_INPUT_FILTER_H
#define LLGREP_INPUT_FILTER_H

#include "llgrep/base/buf.h"
#include "llgrep/input/file_type.h"

/* Zero takes `.ll` and `.mir` files, outside hidden directories. */
struct filter {
    string_vec includes, excludes; /* for fnmatch */
    unsigned types;                /* Those that -t has picked, or 0. `includes` win over them. */
    bool adds_mlir;                /* Without `types`, `.mlir` files are taken too. */
    bool unpacks;                  /* The packed files of each type are taken too. */
    bool hidden;
    bool follow;
    bool lit; /* without `includes`, any file but a patch is searched if it is a lit test */
};

/* Adds a glob to one of the lists. Fails if its braces stand for too many. */
bool filter_add_glob(string_vec *globs, struct str glob);

/* The set of the types that it takes unless it has `includes`. */
unsigned filter_types(const struct filter *filter);

/* The type of a file by its name, whether or not that type is taken. */
enum language_id filter_type_of(const struct filter *filter, struct str name);

/* These are about the entry `name` in the directory whose path, with its slash, is `prefix`. */
bool filter_takes_file(const struct filter *filter, struct str prefix, struct str name);
bool filter_enters(const struct filter *filter, struct str prefix, struct str name);

/* Whether a file that is taken is still to be passed over unless it is a lit test. */
bool filter_wants_proof(const struct filter *filter, struct str name);

/* A walk has got as far as the first `reached` bytes of `path`. The first function says whether it
 * would go on to the directory that holds the file, and the second whether it would take the file.
 */
bool filter_reaches(const struct filter *filter, struct str path, size_t reached);
bool filter_takes_path(const struct filter *filter, struct str path, size_t reached);

/* What was passed over where nothing was found to search, so that a message can say how to get it.
 * Zero is nothing. */
struct passed_over {
    bool mlir, packed;
};

/* Takes note of a file that the filter may not have taken. */
void filter_note_file(const struct filter *filter, struct passed_over *passed, struct str prefix,
                      struct str name);

/* The same, if a walk that has got as far as the first `reached` bytes of `path` would come to it.
 */
void filter_note_path(const struct filter *filter, struct passed_over *passed, struct str path,
                      size_t reached);

/* The end of such a message, as `; for the .mlir files, use -t mlir`. It may be empty. */
const char *passed_over_advice(struct passed_over passed);

/* Adds what the filter takes, in the words that follow "no": `.ll or .mir files`. */
void filter_describe(struct buf *out, const struct filter *filter);

void filter_free(struct filter *filter);

#endif
