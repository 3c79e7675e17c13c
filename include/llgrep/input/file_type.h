/* The types of -t, and the endings that stand for them. A type is a language, so a set of types is
 * a set of languages. */
#ifndef LLGREP_INPUT_FILE_TYPE_H
#define LLGREP_INPUT_FILE_TYPE_H

#include "llgrep/lang/host.h"

/* The name that -t takes, which is also the ending without its dot. */
const char *file_type_name(enum language_id type);

/* The type of `a.ll`, `a.mir` or `a.mlir`, in any letter case, or else LANGUAGE_OTHER. */
enum language_id file_type_of(struct str path);

/* The type of the text in a file such as `a.bc`, `a.bc.xz` or `a.mir.gz`. It is LANGUAGE_OTHER for
 * the rest, and so for `a.ll`. */
enum language_id file_type_of_packed(struct str path);

/* Whether the path ends in `.bc`, `.gz`, `.xz`, `.zst` or `.bz2`. */
bool path_looks_packed(struct str path);

/* Like `host_of_path`, but for the text that the file unpacks to. */
const struct host *host_of_unpacked(struct str path);

/* The path without an ending such as `.gz`, if it has one. */
struct str path_without_compression(struct str path);

#endif
