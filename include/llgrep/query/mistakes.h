/* Values that no sensible text can match. Searching for one would pass a gate in silence. */
#ifndef LLGREP_QUERY_MISTAKES_H
#define LLGREP_QUERY_MISTAKES_H

#include "llgrep/query/compiler.h"

/* Each sets the problem and returns false if `text`, a plain value or a phrase, is a mistake. */

bool check_name_value(const struct compiler *compiler, struct str text);
bool check_token_value(const struct compiler *compiler, struct str text);
bool check_attribute_value(const struct compiler *compiler, struct str text);
bool check_prefix_value(const struct compiler *compiler, struct str text);

/* Whether `text` starts with a curly quote or a guillemet, as a word processor writes them. */
bool starts_with_typographic_quote(struct str text);

#endif
