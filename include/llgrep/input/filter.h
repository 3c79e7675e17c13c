/* Which files a walk takes, and which directories it enters. */
#ifndef LLGREP_INPUT_FILTER_H
#define LLGREP_INPUT_FILTER_H

#include "llgrep/base/str.h"

/* Zero takes `.ll` and `.mir` files, outside hidden directories. */
struct filter {
    string_vec includes, excludes; /* for fnmatch */
    bool hidden;
    bool follow;
    bool lit; /* without `includes`, any file but a patch is searched if it is a lit test */
};

/* Adds a glob to one of the lists. Fails if its braces stand for too many. */
bool filter_add_glob(string_vec *globs, struct str glob);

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

void filter_free(struct filter *filter);

#endif
