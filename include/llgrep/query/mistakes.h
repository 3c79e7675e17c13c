/* Catches values that no sensible text can match. A search for one would find nothing, and so pass
 * a gate in silence. */
#ifndef LLGREP_QUERY_MISTAKES_H
#define LLGREP_QUERY_MISTAKES_H

#include "llgrep/query/compiler.h"

/* Each sets the problem and returns false if `text`, a plain value or a phrase, is a mistake. */

bool check_name_value(const struct compiler *compiler, struct str text);
bool check_token_value(const struct compiler *compiler, struct str text);
bool check_attribute_value(const struct compiler *compiler, struct str text);
bool check_prefix_value(const struct compiler *compiler, struct str text);

/* Whether `typed` is close enough to `meant` to be a slip for it. */
bool is_slip_for(struct str typed, struct str meant);

/* The word of `list` that is closest to `typed`. The list has a space between each two words. */
struct str nearest_word(struct str typed, const char *list);

/* Whether `text` starts with a curly quote or a guillemet, as a word processor writes them. */
bool starts_with_typographic_quote(struct str text);

#endif
