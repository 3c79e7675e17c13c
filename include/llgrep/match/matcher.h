/* What the finders of all fields share.
 *
 * A finder adds the matches of one term in one document. The prefilter proposes places, the
 * document says what lies there, and the term's pattern decides. With an open prefilter every
 * place is proposed, and the result is the same. */
#ifndef LLGREP_MATCH_MATCHER_H
#define LLGREP_MATCH_MATCHER_H

#include "llgrep/base/arena.h"
#include "llgrep/lang/body.h"
#include "llgrep/lang/document.h"
#include "llgrep/lint/linter.h"
#include "llgrep/match/match.h"

/* What one thread keeps from file to file. Zero is ready for use. */
struct matcher {
    struct document document;
    struct arena arena; /* what this file's matches point to */
    struct engine engine;
    bool pattern_gave_up; /* An `inst:` pattern has taken too many steps. */
    size_t engine_offset; /* the place where that happened, or that the engine last worked on */
    struct body body;     /* the function that a finder is in */
    /* Where the instructions start that have a pattern's opcode and cannot be parsed. A finder
     * adds them in any order, and may add one twice. The search counts and clears them. */
    VEC(size_t) unparsed;
    struct linter linter;
    token_vec tokens;
    VEC(struct capture) groups; /* those that the next match is to have */
    struct buf subject;
    struct name_scratch name_scratch;
};

/* Whether the matches of this file mean nothing, because matching hit a limit. */
static inline bool matcher_gave_up(const struct matcher *matcher) {
    return matcher->engine.error != 0 || matcher->pattern_gave_up;
}

void matcher_free(struct matcher *matcher);

/* One term's search of the document. */
struct finder {
    struct matcher *matcher;
    const struct term *term;
    struct document *document; /* the matcher's, or the code in its directives */
    struct str text;           /* the text of that document */
    struct candidates candidates;
    match_vec *found;   /* in order */
    bool first_only;    /* A subject's first match is enough. */
    size_t wanted_from; /* `finder_next_token` may pass over the tokens before this */
};

/* The engine, about to work at `offset`. If it gives up, the error names that line. */
static inline struct engine *finder_engine(const struct finder *finder, size_t offset) {
    if (!matcher_gave_up(finder->matcher))
        finder->matcher->engine_offset = offset;
    return &finder->matcher->engine;
}

/* Puts the groups of the engine's last match aside, for a match that is made of several. */
void finder_take_groups(const struct finder *finder);

/* The slow half of `finder_add`. */
const struct match_details *finder_details_with_groups(const struct finder *finder);

static inline struct match *finder_add(const struct finder *finder, struct span span) {
    VEC_PUSH(finder->found, (struct match){.span = span, .term = finder->term});
    if (finder->matcher->engine.keeps_groups)
        VEC_LAST(finder->found)->details = finder_details_with_groups(finder);
    return VEC_LAST(finder->found);
}

/* Where `part`, which lies in the text, is. */
static inline struct span finder_span_of(const struct finder *finder, struct str part) {
    size_t start = (size_t)(part.ptr - finder->text.ptr);
    assert(start + part.len <= finder->text.len);
    return (struct span){start, start + part.len};
}

static inline bool finder_name_passes(const struct finder *finder, const struct name_test *test,
                                      const struct name *name) {
    return name_test_passes(test, finder_engine(finder, name->span.start), finder->text, name,
                            &finder->matcher->name_scratch);
}

/* Moves `line`, which starts as zero, to the next line that has a candidate. Returns false at the
 * end. */
bool finder_next_line(struct finder *finder, struct span *line);

/* Gives the next token that has a candidate. Returns false at the end. */
bool finder_next_token(struct finder *finder, struct lexer *lexer, struct token *token);

/* Adds a match in a subject, such as a line. `before` is how many matches there were before that
 * subject. An empty match is kept only while it is the subject's only one. */
void finder_add_in_subject(const struct finder *finder, size_t before, struct span match);

/* Adds the matches of the term's pattern in `subject`, whose first byte stands at `base`, and
 * says whether there were any. */
bool finder_search(const struct finder *finder, struct str subject, size_t base);

/* Searches what follows a marker such as `;` or `CHECK:`, so that `^` means its start. If that
 * finds nothing, it searches the marker too. */
void finder_search_marked(const struct finder *finder, struct span whole, size_t marker_end);

#endif
