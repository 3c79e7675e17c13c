#include "llgrep/edit/delete/delete.h"

#include "llgrep/base/lines.h"
#include "llgrep/edit/delete/deleter.h"

static int compare_needs(const void *left, const void *right) {
    const struct need *a = left;
    const struct need *b = right;
    return a->user != b->user ? compare_sizes(a->user, b->user)
                              : compare_sizes(a->reason.offset, b->reason.offset);
}

/* Keeps all that a staying thing needs, directly or not. Things that only need each other are
 * deleted together, as the values of a dead loop are. */
static void keep_needed_things(struct deleter *deleter) {
    struct thing *things = deleter->things.items;
    VEC(size_t) staying = {0};
    VEC_SORT(&deleter->needs, compare_needs);
    for (size_t i = 0; i < deleter->things.len; i++)
        if (things[i].stays.what)
            VEC_PUSH(&staying, i);
    while (staying.len > 0) {
        size_t user = staying.items[--staying.len];
        for (size_t i = VEC_COUNT_BELOW(&deleter->needs, user, user);
             i < deleter->needs.len && deleter->needs.items[i].user == user; i++) {
            const struct need *need = &deleter->needs.items[i];
            if (!things[need->needed].stays.what) {
                things[need->needed].stays = need->reason;
                VEC_PUSH(&staying, need->needed);
            }
        }
    }
    free(staying.items);
}

/* The end of the comment that follows `offset` on its line. If there is none, or if lit or
 * FileCheck reads it, this is `offset`. */
static size_t end_of_remark(struct document *document, size_t offset) {
    struct str text = document->text;
    size_t start = str_skip(text, offset, CHAR_BLANK);
    struct span line = {start, line_after(text, start)};
    struct directive directive;
    if ((!str_starts(str_from(text, start), ";") && !str_starts(str_from(text, start), "//")) ||
        filecheck_live(document_prefixes(document), text, line, &directive) ||
        lit_segment_at(document_script(document), start))
        return offset;
    return line_content(text, line).end;
}

/* Widens a deletion over the blanks beside it, or over its whole lines if they have nothing else.
 */
static struct span with_lines(struct document *document, struct span span) {
    struct str text = document->text;
    size_t end = str_skip(text, end_of_remark(document, span.end), CHAR_BLANK);
    if (line_opens_at(text, span.start) && ends_line(text, end))
        return (struct span){str_skip_back(text, span.start, CHAR_BLANK), line_after(text, end)};
    if (ends_line(text, end))
        return (struct span){str_skip_back(text, span.start, CHAR_BLANK), span.end};
    return (struct span){span.start, str_skip(text, span.end, CHAR_BLANK)};
}

static void remove_things(struct deleter *deleter) {
    struct str text = deleter->document->text;
    const struct thing *things = deleter->things.items;
    for (size_t i = 0, done = 0; i < deleter->things.len; i++) {
        if (things[i].stays.what)
            continue;
        struct span span = things[i].span;
        while (i + 1 < deleter->things.len && !things[i + 1].stays.what &&
               things[i + 1].span.start <= str_skip(text, span.end, CHAR_BLANK))
            span.end = things[++i].span.end;
        span = with_lines(deleter->document, span);
        span.start = MAX(span.start, done);
        done = MAX(span.end, done);
        edits_add(&deleter->proposal->edits, (struct span){span.start, done}, str_of(""));
    }
}

static void report_refusals(struct deleter *deleter) {
    struct proposal *proposal = deleter->proposal;
    for (size_t i = 0; i < deleter->things.len; i++) {
        const struct thing *thing = &deleter->things.items[i];
        const struct reason *reason = &thing->stays;
        if (reason->what && reason->offset == NO_INDEX)
            proposal_say(proposal, &proposal->refusals, thing->selected_at, "not deleted: %s",
                         reason->what);
        else if (reason->what)
            proposal_say(proposal, &proposal->refusals, thing->selected_at,
                         "not deleted: %.*s %s on line %zu", STR_ARG(reason->name), reason->what,
                         proposal_line_at(proposal, reason->offset));
    }
}

static void note_first_gap(struct deleter *deleter) {
    for (size_t i = 0; i < deleter->gaps.len; i++) {
        size_t offset = deleter->gaps.items[i];
        if (!deleter->things.items[deleter_thing_at(deleter, offset)].stays.what) {
            proposal_say(
                deleter->proposal, &deleter->proposal->notes, offset,
                "this leaves a gap in the numbers of values, which old releases of LLVM reject");
            return;
        }
    }
}

void propose_deletions(struct proposal *proposal) {
    struct deleter deleter = {proposal, .document = proposal->file->document};
    delete_select(&deleter);
    symbols_open(&deleter.symbols, deleter.document);
    delete_follow_uses(&deleter);
    delete_follow_numbers(&deleter);
    delete_follow_checks(&deleter);
    delete_pair_checks(&deleter);
    keep_needed_things(&deleter);
    remove_things(&deleter);
    delete_mend_checks(&deleter);
    report_refusals(&deleter);
    note_first_gap(&deleter);
    delete_note_unpaired(&deleter);
    symbols_free(&deleter.symbols);
    free(deleter.things.items);
    free(deleter.needs.items);
    free(deleter.gaps.items);
}
