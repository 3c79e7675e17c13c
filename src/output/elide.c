/* Indentation goes first, then the right end, and the cut slides right only to keep the matches in
 * view. The arithmetic is that of OpenGrok's listings, and goldens depend on every step of it. Each
 * end that is cut gets an ellipsis, which counts in the width. */
#include "llgrep/output/elide.h"

#include "llgrep/base/utf8.h"

/* These count characters. They are signed because the steps subtract freely. */
struct measures {
    ptrdiff_t len, indent, trailing_blanks;
    bool has_match;
    ptrdiff_t lo, hi;    /* where the first match starts, and where the last one ends */
    ptrdiff_t first_end; /* where the first match ends */
};

struct cut {
    ptrdiff_t left, right;
};

static ptrdiff_t characters(struct str line, size_t offset) {
    return (ptrdiff_t)utf8_count(line, offset);
}

static struct measures measure(struct str line, const struct row *row) {
    struct measures line_has = {
        .len = characters(line, line.len),
        .indent = (ptrdiff_t)str_skip(line, 0, CHAR_BLANK),
        .trailing_blanks = (ptrdiff_t)(line.len - str_skip_back(line, line.len, CHAR_BLANK)),
        .has_match = row->mark_count > 0,
    };
    if (line_has.has_match) {
        size_t end = 0;
        for (size_t i = 0; i < row->mark_count; i++)
            end = MAX(end, row->marks[i].span.end);
        line_has.lo = characters(line, row->marks[0].span.start - row->line.start);
        line_has.first_end = characters(line, row->marks[0].span.end - row->line.start);
        line_has.hi = characters(line, end - row->line.start);
    }
    return line_has;
}

/* Cuts a line that is too long. `over` counts the characters that have yet to go. */
static struct cut first_cut(const struct measures *line, ptrdiff_t width) {
    struct cut cut = {0, line->len};
    ptrdiff_t over = line->len - width;
    if (line->indent > 0) {
        over += 1;
        cut.left = MIN(line->indent, over);
        over -= cut.left;
        if (over == 0)
            return cut;
    }
    /* The right end goes, if that loses no match. */
    if (!line->has_match || line->hi < width || line->trailing_blanks > over) {
        cut.right = line->len - over - 1;
        return cut;
    }
    /* Otherwise the left end goes until the middle of the matches is at three quarters of the
     * width. */
    ptrdiff_t centred = (line->lo + line->hi) / 2 - width * 3 / 4 - 1;
    ptrdiff_t want = MIN(line->lo, MAX(0, centred));
    if (want > cut.left) {
        if (cut.left == 0)
            over++; /* for the ellipsis at the left */
        ptrdiff_t move = MIN(want - cut.left, over);
        cut.left += move;
        over -= move;
    }
    if (over > 0) {
        cut.right = line->len - over - 1;
        if (cut.left > 0)
            cut.left = cut.right - width + 2;
    }
    return cut;
}

/* Slides the cut right until it shows all the matches, or the first if they do not fit. */
static struct cut show_matches(const struct measures *line, ptrdiff_t width, struct cut cut) {
    ptrdiff_t target = line->hi - line->lo <= width - 2 ? line->hi : line->first_end;
    if (line->has_match && target > cut.right) {
        cut.left = MIN(line->lo, target - width + 2);
        cut.right = MIN(line->len, cut.left + width - 2);
    }
    return cut;
}

struct span elide(struct str text, const struct row *row, size_t width) {
    struct str line = str_at(text, row->line);
    if (line.len <= width)
        return row->line;
    struct measures measures = measure(line, row);
    ptrdiff_t most = (ptrdiff_t)width;
    if (measures.len <= most)
        return row->line;
    struct cut cut = show_matches(&measures, most, first_cut(&measures, most));
    return (struct span){row->line.start + utf8_offset(line, (size_t)cut.left),
                         row->line.start + utf8_offset(line, (size_t)cut.right)};
}
