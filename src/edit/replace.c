#include "llgrep/edit/replace.h"

#include "llgrep/base/lines.h"
#include "llgrep/edit/template.h"
#include "llgrep/lint/rules.h"

/* `gap` with the blanks on one side of it, if they would be doubled or left dangling. Indentation
 * and the wider of two gaps stay. */
static struct span with_blanks(struct str text, struct span gap, struct span line) {
    size_t start = MAX(str_skip_back(text, gap.start, CHAR_BLANK), line.start);
    size_t end = MIN(str_skip(text, gap.end, CHAR_BLANK), line.end);
    if (end == line.end)
        return (struct span){start, end};
    if (end == gap.end)
        return (struct span){
            start > line.start && char_in(text.ptr[end], ",)]>") ? start : gap.start, end};
    if (start == line.start || (start == gap.start ? char_in(text.ptr[start - 1], "([<")
                                                   : gap.start - start >= end - gap.end))
        return (struct span){gap.start, end};
    return (struct span){start, gap.end};
}

/* Deletions that only blanks divide become one. `first` is the index of the row's first edit. */
static void widen_deletions(struct edits *edits, size_t first, struct str text, struct span line) {
    size_t count = edits->list.len;
    edits->list.len = first;
    for (size_t i = first; i < count; i++) {
        struct edit edit = edits->list.items[i];
        if (edit.new.start == edit.new.end && edit.old.start < edit.old.end) {
            const struct edit *next = &edits->list.items[i + 1];
            for (; i + 1 < count && next->new.start == next->new.end &&
                   next->old.start >= edit.old.end &&str_skip(text, edit.old.end, CHAR_BLANK) >=
                       next->old.start;
                 i++, next++)
                edit.old.end = next->old.end;
            edit.old = with_blanks(text, edit.old, line);
        }
        edits->list.items[edits->list.len++] = edit;
    }
}

static void replace_row(struct proposal *proposal, const struct row *row, struct buf *new) {
    struct str text = proposal->file->text;
    size_t first = proposal->edits.list.len;
    for (size_t i = 0; i < row->mark_count; i++) {
        const struct match *match = row->marks[i].match;
        if ((match->details && match->details->is_indirect) ||
            !span_equal(match->span, row->marks[i].span)) {
            proposal_say(proposal, &proposal->refusals, match->span.start,
                         "the match of %s: is not all written here, but on other lines, in a "
                         "DEFINE or in an "
                         "attribute group; the file is left alone. Try code: or full:",
                         fields[match->term->field].name);
            continue;
        }
        new->len = 0;
        template_expand(new, proposal->template, match, str_at(text, match->span));
        edits_add(&proposal->edits, match->span, buf_str(new));
    }
    widen_deletions(&proposal->edits, first, text, row->line);
}

void propose_replacements(struct proposal *proposal) {
    struct buf new = {0};
    for (size_t i = 0; i < proposal->file->row_count; i++)
        replace_row(proposal, &proposal->file->rows[i], &new);
    if (proposal->refusals.len > 0)
        proposal->edits.list.len = 0;
    buf_free(&new);
}

void propose_fixes(struct proposal *proposal) {
    const match_vec *matches = proposal->file->matches;
    for (size_t i = 0; i < matches->len; i++) {
        const struct finding *finding = match_finding(&matches->items[i]);
        for (size_t j = 0; finding && j < finding->fix_count; j++)
            edits_add(&proposal->edits, finding->fix[j].old, finding->fix[j].new);
        if (finding && finding->fix_count == 0)
            proposal_say(proposal, &proposal->notes, finding->span.start, "no fix: %s [%s]",
                         finding->message, rules[finding->rule].name);
    }
}
