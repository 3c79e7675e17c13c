/* The code that live directives expect, as a text that the lexers can read. */
#ifndef LLGREP_LANG_LIT_CHECKED_H
#define LLGREP_LANG_LIT_CHECKED_H

#include "llgrep/lang/lit/directive.h"

/* The language that each prefix checks, by the index of the prefix. If the commands that enable a
 * prefix differ, the first decides. The caller frees the array. */
enum language_id *checked_languages(const struct prefixes *prefixes);

/* Makes `out` a copy of `text` in which only the patterns of the directives are left, with
 * punctuation in place of their regexes and variables. Every byte keeps its offset. Each pattern
 * lies in a section of `layout` for the language that its command checks. */
void checked_code_extract(struct buf *out, struct layout *layout, struct str text,
                          const struct prefixes *prefixes, const directive_vec *directives);

#endif
