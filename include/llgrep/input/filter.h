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
    bool lit; /* Without `includes`, a lit test is searched whatever its ending. */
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

/* Whether the file is taken only because of --lit, so that its text must prove it to be a test. */
bool filter_wants_proof(const struct filter *filter, struct str name);

/* The next two ask what a walk would do with `path`, for files that come from git or a list. The
 * walk starts after the first `reached` bytes of the path, which are the PATH that the user gave.
 */

/* Whether the walk would enter every directory on the way to the file. */
bool filter_reaches(const struct filter *filter, struct str path, size_t reached);

/* Whether the walk would come to the file and take it. */
bool filter_takes_path(const struct filter *filter, struct str path, size_t reached);

/* The kinds of file that the filter has left out. A message can then name
 * the option that would take them. Zero is none. */
struct passed_over {
    bool mlir, packed;
};

/* Records the file in `passed` if -t mlir or -z would make the filter take it. */
void filter_note_file(const struct filter *filter, struct passed_over *passed, struct str prefix,
                      struct str name);

/* Does the same for a whole path, if `filter_reaches` it. */
void filter_note_path(const struct filter *filter, struct passed_over *passed, struct str path,
                      size_t reached);

/* The end of such a message, as `; for the .mlir files, use -t mlir`. It may be empty. */
const char *passed_over_advice(struct passed_over passed);

/* Adds what the filter takes, in the words that follow "no": `.ll or .mir files`. */
void filter_describe(struct buf *out, const struct filter *filter);

void filter_free(struct filter *filter);

#endif
