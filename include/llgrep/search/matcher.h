/* Finds the matches of one term in one document.
 *
 * The prefilter proposes places, the document says what lies there, and the term's pattern has
 * the last word. With an open prefilter every place is proposed, and the result is the same. */
#ifndef LLGREP_SEARCH_MATCHER_H
#define LLGREP_SEARCH_MATCHER_H

#include "llgrep/lang/document.h"
#include "llgrep/query/term.h"
#include "llgrep/search/row.h"

/* What one thread keeps from file to file. Zero is ready for use. */
struct matcher {
    struct document document;
    struct engine engine;
    size_t engine_offset;   /* the place that the engine last worked on */
    VEC(struct name) names; /* those that this file's matches refer to */
    token_vec tokens;
    struct buf decoded, subject;
};

/* One term's search of the document. */
struct hunt {
    struct matcher *matcher;
    const struct term *term;
    struct str text;
    struct candidates candidates;
    match_vec *found; /* in order */
    bool first_only;  /* a subject's first match is enough */
};

/* One for each field, or group of them. */
void hunt_refs(struct hunt *hunt);
void hunt_roles(struct hunt *hunt); /* defs, uses and unused */
void hunt_code(struct hunt *hunt);
void hunt_full(struct hunt *hunt);
void hunt_check(struct hunt *hunt);
void hunt_run(struct hunt *hunt);
void hunt_comment(struct hunt *hunt);
void hunt_dead(struct hunt *hunt);

/* Calls the one for the term's field, which is not `path`. */
void hunt_term(struct hunt *hunt);

bool matcher_takes_path(struct matcher *matcher, const struct term *term, struct str path);

void matcher_free(struct matcher *matcher);

/* The rest serves the hunts. */

/* The engine, about to work at `offset`. If it gives up, the error names that line. */
static inline struct engine *hunt_engine(const struct hunt *hunt, size_t offset) {
    if (!hunt->matcher->engine.error)
        hunt->matcher->engine_offset = offset;
    return &hunt->matcher->engine;
}

static inline void hunt_add(const struct hunt *hunt, struct span span) {
    VEC_PUSH(hunt->found, (struct match){span, hunt->term->field, 0});
}

/* Moves `line`, which starts as zero, to the next line that has a candidate. */
bool hunt_next_line(struct hunt *hunt, struct span *line);

/* Gives the next token that has a candidate. */
bool hunt_next_token(struct hunt *hunt, struct lexer *lexer, struct token *token);

/* Adds a match in a subject, whose first match would be number `before`. An empty match is kept
 * only while it is the subject's only one. */
void hunt_add_match(const struct hunt *hunt, size_t before, struct span match);

/* Adds the matches of the term's pattern in `subject`, whose first byte stands at `base`, and
 * says whether there were any. */
bool hunt_subject(const struct hunt *hunt, struct str subject, size_t base);

bool hunt_name_passes(const struct hunt *hunt, const struct name_test *test,
                      const struct name *name);

#endif
