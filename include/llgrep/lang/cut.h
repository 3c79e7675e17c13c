/* Finds the places where a text can be cut, so that each piece reads as it does in the whole. All
 * texts here start at such a place, and end with a whole line. More text may follow them. */
#ifndef LLGREP_LANG_CUT_H
#define LLGREP_LANG_CUT_H

#include "llgrep/lang/document.h"

/* Sets what `context` says about the text itself, and returns how many newlines that has. */
size_t cut_survey(struct str text, struct piece_context *context);

/* The last banner before `limit` that a piece can start with, or 0. */
size_t cut_at_banner(struct str text, size_t limit);

/* The last such place between two functions, or between other lines outside them; or 0. `context`
 * must have the language, and come from `cut_survey`. `scratch` is any document. */
size_t cut_between_functions(struct str text, size_t limit, const struct piece_context *context,
                             struct document *scratch);

/* How much of the text is lexed as it would be with any more. */
size_t cut_settled_length(struct str text, const struct piece_context *context);

/* Whether no text that follows, such as a RUN line, can change which language this is taken for. */
bool cut_shows_language(struct str text);

/* The language that the text starts in, if it can be cut at all; otherwise NULL. */
const struct host *cut_host_of(struct str text, const struct host *named, struct document *scratch);

#endif
