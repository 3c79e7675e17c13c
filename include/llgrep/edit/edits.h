/* Edits, as values: what to put in place of which bytes of one file. */
#ifndef LLGREP_EDIT_EDITS_H
#define LLGREP_EDIT_EDITS_H

#include "llgrep/base/mem.h"
#include "llgrep/input/source.h"
#include "llgrep/output/style.h"

struct edit {
    struct span old;
    struct span new; /* a span of the `texts` of its list */
};

/* Zero is empty. */
struct edits {
    VEC(struct edit) list;
    struct buf texts;
};

void edits_add(struct edits *edits, struct span old, struct str new);

static inline struct str edits_text(const struct edits *edits, const struct edit *edit) {
    return str_at(buf_str(&edits->texts), edit->new);
}

/* Sorts the edits of `text`, and drops those that change nothing or repeat another. Returns false,
 * and gives the place, if two overlap. */
bool edits_settle(struct edits *edits, struct str text, size_t *overlap);

/* Whether two edits cannot both be made. `a` must not start after `b`. Equal edits count as one. */
static inline bool splices_collide(struct splice a, struct splice b) {
    return span_equal(a.old, b.old) ? !str_equal(a.new, b.new) : b.old.start < a.old.end;
}

/* Whether a line end, or the end of the text, is at `offset`. */
bool ends_line(struct str text, size_t offset);

/* Joins the deletions that have only blanks between them. Each then also takes the blanks beside it
 * that would be doubled or left dangling. */
void edits_widen_deletions(struct edits *edits, struct str text);

/* Turns settled edits of a file's text into edits of its bytes. Returns false, and gives the
 * place, if one has or touches text that is not valid in the file's encoding. */
bool edits_encode(struct edits *edits, const struct source *source, size_t *invalid);

/* Adds the span `within` of `text` to `out`, and makes the settled edits at `indexes` on the way.
 * They must all lie in that span. */
void edits_apply(struct buf *out, const struct edits *edits, struct range indexes, struct str text,
                 struct span within);

/* Adds a unified diff for the encoded edits of the file at `path`. There must be at least one. */
void hunks_print(struct buf *out, const struct style *style, struct str path, struct str bytes,
                 const struct edits *edits);

void edits_free(struct edits *edits);

#endif
