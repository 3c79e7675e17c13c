/* Paths as text. Each `char *` result is the caller's to free. */
#ifndef LLGREP_BASE_PATH_H
#define LLGREP_BASE_PATH_H

#include "llgrep/base/buf.h"

/* The last component. */
struct str path_base(struct str path);

/* The directory with its slash, such as `a/b/` for `a/b/c`. It is empty for a bare name. */
struct str path_prefix(struct str path);

/* `name` as reached from the directory `dir`. An empty `dir` is the current one. */
char *path_join(struct str dir, struct str name);

/* The same, without empty and `.` components and with `..` applied. */
char *path_resolve(struct str dir, struct str name);

/* If the absolute `path` is `dir` or lies under it, gives the part below `dir`. */
bool path_below(struct str dir, struct str path, struct str *rest);

/* The way from the absolute `dir` to the absolute `path`. */
char *path_relative(struct str dir, struct str path);

#endif
