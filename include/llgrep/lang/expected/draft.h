/* The patterns of FileCheck's directives, written out as plain code that the parsers can read. Each
 * variable and each regex becomes a name, and every byte remembers where in the test it came from.
 *
 * `[[R:%.*]] = add i32 [[X]], {{.*}}` becomes `%R$1 = add i32 %X$0, %$2`. */
#ifndef LLGREP_LANG_EXPECTED_DRAFT_H
#define LLGREP_LANG_EXPECTED_DRAFT_H

#include "llgrep/base/map.h"
#include "llgrep/lang/lexeme.h"
#include "llgrep/lang/lit/directive.h"
#include "llgrep/lang/lit/parts.h"

/* Some bytes of the draft that have one origin. They reach to the start of the next stretch. */
struct stretch {
    size_t start;
    struct span source; /* where the test has them; empty for text that has been added */
    bool is_verbatim;   /* They are the very bytes of `source`. */
    /* It is written as a value, but its regex or variable shows no sigil. So it may also stand for
     * a type, an attribute or nothing. */
    bool is_loose;
    bool is_unknown; /* It is a regex, or what a line that is cut short leaves out. */
    bool is_wide;    /* It may stand for several operands. */
};

/* Zero is ready for use, once `test` is set. */
struct draft {
    struct str test;
    enum language_id language;
    struct buf text;
    VEC(struct stretch) stretches;
    struct map variables; /* For each name, this has the number of its latest definition. */
    struct buf sigils;    /* For each number, this has the sigil that its regex takes, or NUL. */
    part_vec parts;
};

/* Adds the pattern of a directive. */
void draft_add_pattern(struct draft *draft, const struct live_directive *directive);

/* Adds text that the test does not have. */
void draft_add_filler(struct draft *draft, struct str filler);

/* The same for text that the test leaves out at the offset `place`. */
void draft_add_implied(struct draft *draft, struct str implied, size_t place);

/* Adds a loose name that stands for whatever the checked line has after the pattern's end. */
void draft_add_unwritten(struct draft *draft);

/* Makes `closers` the quote and the brackets that would close what is open from `start` on. */
void draft_find_closers(const struct draft *draft, size_t start, struct buf *closers);

/* Removes the text from `len` on. */
void draft_truncate(struct draft *draft, size_t len);

/* Overwrites `old`, a part of the text, with `word` and then blanks. */
void draft_overwrite(struct draft *draft, struct str old, const char *word);

/* The stretch that holds the byte of the text at `place`. */
const struct stretch *draft_stretch_at(const struct draft *draft, const char *place);

static inline bool draft_is_loose(const struct draft *draft, const struct lexeme *lexeme) {
    return lexeme->sigil == '%' && draft_stretch_at(draft, lexeme->text.ptr)->is_loose;
}

/* Whether `token`, a part of the text, has been added. */
static inline bool draft_is_added(const struct draft *draft, struct str token) {
    struct span source = draft_stretch_at(draft, token.ptr)->source;
    return source.start == source.end;
}

/* Points the `text` of each lexeme at the bytes of the test that it came from. Its `name` stays. */
void draft_point_at_test(const struct draft *draft, struct lexemes lexemes);

void draft_free(struct draft *draft);

#endif
