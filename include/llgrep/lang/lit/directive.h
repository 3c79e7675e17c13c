/* FileCheck directives, and what only looks like one. FileCheck ignores comment syntax. */
#ifndef LLGREP_LANG_LIT_DIRECTIVE_H
#define LLGREP_LANG_LIT_DIRECTIVE_H

#include "llgrep/lang/lit/prefixes.h"
#include "llgrep/lang/lit/suffix.h"

enum directive_state {
    DIRECTIVE_LIVE,  /* A command enables its prefix. */
    DIRECTIVE_DEAD,  /* No command does, but it has a suffix or is named like CHECK. */
    DIRECTIVE_PROSE, /* No command does, and it may be just a word and a colon, like NOTE: */
};

/* directive = prefix [ "-NEXT" | ... ] [ "{LITERAL}" ] ":" pattern */
struct directive {
    enum directive_state state;
    enum directive_kind kind;
    bool is_literal; /* `{LITERAL}` is the only modifier that FileCheck has */
    struct span prefix;
    size_t prefix_index; /* an index into `prefixes->uses`, if the directive is live */
    size_t pattern;      /* the offset after the colon */
};

/* Finds the next directive in `rest`, the unread part of a line, and moves `rest` past it. A live
 * directive or a comment prefix takes the rest of the line. */
bool filecheck_next(const struct prefixes *prefixes, struct str text, struct span *rest,
                    struct directive *directive);

/* Finds the live directive of `line`, if it has one. */
bool filecheck_live(const struct prefixes *prefixes, struct str text, struct span line,
                    struct directive *directive);

struct live_directive {
    struct span line; /* with its line end */
    struct span prefix;
    struct span pattern; /* from the colon to the end of the line's content */
    size_t prefix_index; /* an index into `prefixes->uses` */
    enum directive_kind kind;
    bool is_literal;
};
typedef VEC(struct live_directive) directive_vec;

/* Makes `out` the list of all the live directives of `text`, in order. */
void filecheck_find_all(directive_vec *out, const struct prefixes *prefixes, struct str text);

#endif
