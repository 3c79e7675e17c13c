/* Ways to write untrusted bytes so that they stay text. */
#ifndef LLGREP_BASE_QUOTE_H
#define LLGREP_BASE_QUOTE_H

#include "llgrep/base/buf.h"

/* Adds `text` with control characters (but tab) and invalid UTF-8 as `\xHH`. */
void quote_controls(struct buf *out, struct str text);

/* Adds a path: as it is, or as `quote_git` if it has a control character or starts with `"`. */
void quote_path(struct buf *out, struct str path);

/* Adds `text` between double quotes, with the C escapes that git uses for paths. */
void quote_git(struct buf *out, struct str text);

/* Removes what `quote_git` wrote from the front of `text` and adds its meaning to `out`.
 * Fails if it is malformed or holds NUL. */
bool unquote_git(struct buf *out, struct str *text);

/* Adds `word` so that a POSIX shell reads it back as one word. */
void quote_shell(struct buf *out, struct str word);

#endif
