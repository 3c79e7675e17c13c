/* Keeps the things that the numbering of a function of IR needs. */
#include "llgrep/edit/delete/deleter.h"

/* A use or a definition of a numbered value or block. */
struct numbered {
    size_t number;
    size_t offset;
    size_t thing; /* the selected thing that defines it, or NO_INDEX */
    bool is_use;
};

typedef VEC(struct numbered) numbered_vec;

/* The highest number comes first, and its uses before its definition. */
static int compare_numbered(const void *left, const void *right) {
    const struct numbered *a = left;
    const struct numbered *b = right;
    if (a->number != b->number)
        return compare_sizes(b->number, a->number);
    return a->is_use != b->is_use ? b->is_use - a->is_use : compare_sizes(a->offset, b->offset);
}

static void list_numbers(struct deleter *deleter, const struct function *function,
                         struct range things, numbered_vec *numbers) {
    const struct outline *outline = document_outline(deleter->document);
    numbers->len = 0;
    for (size_t i = things.start; i < things.end; i++)
        if (deleter->things.items[i].number != NO_INDEX)
            VEC_PUSH(numbers, (struct numbered){deleter->things.items[i].number,
                                                deleter->things.items[i].span.start, i, false});
    for (size_t i = outline_first_name_from(outline, function->code.start);
         numbers->len > 0 && i < outline->names.len &&
         outline->names.items[i].start < function->code.end;
         i++) {
        struct name name = outline_name(outline, i);
        struct str digits = str_at(deleter->document->text, name.text);
        size_t number;
        if (name.sigil == '%' && name.form == FORM_NUMBER && str_take_number(&digits, &number) &&
            (name.role == ROLE_USE || deleter_thing_at(deleter, name.span.start) == NO_INDEX))
            VEC_PUSH(numbers,
                     (struct numbered){number, name.span.start, NO_INDEX, name.role == ROLE_USE});
    }
    VEC_SORT(numbers, compare_numbered);
}

static struct reason reason_of(const struct deleter *deleter, const char *what,
                               const struct numbered *use) {
    struct str text = deleter->document->text;
    return (struct reason){
        what, str_slice(text, use->offset, str_skip(text, use->offset + 1, CHAR_DIGIT)),
        use->offset};
}

/* LLVM lets written numbers skip, so a numbered value can be deleted and leave a gap. But a value
 * or a block whose number is not written takes the next free one, and deleting a value before it
 * would change what its uses mean. This returns the offset of the first gap, or NO_INDEX. */
static size_t follow_numbers(struct deleter *deleter, const numbered_vec *numbers) {
    static const char shifts[] =
        "has no number where it is defined, and would get another; it is used";
    const struct numbered *end = VEC_END(numbers);
    const struct numbered *unwritten = NULL; /* This is a use of such a value or block. */
    bool has_higher = false;
    size_t gap = NO_INDEX;
    for (const struct numbered *at = numbers->items, *uses = at; at < end; at++) {
        if (at->number != uses->number) {
            unwritten = at[-1].is_use ? uses : unwritten;
            uses = at;
        }
        if (at->is_use)
            continue;
        if (at->thing == NO_INDEX) {
            unwritten = NULL;
            has_higher = true;
            continue;
        }
        struct thing *thing = &deleter->things.items[at->thing];
        for (const struct numbered *use = uses; use->is_use; use++)
            deleter_add_need(deleter, at->thing, reason_of(deleter, STILL_USED, use));
        if (unwritten && !thing->stays.what)
            thing->stays = reason_of(deleter, shifts, unwritten);
        bool is_written = deleter->document->text.ptr[at->offset] == '%';
        if (is_written && thing->stays.what)
            unwritten = NULL;
        else if (!is_written && uses->is_use)
            unwritten = uses;
        gap = has_higher && !thing->stays.what ? at->offset : gap;
        has_higher |= is_written && thing->stays.what;
    }
    return gap;
}

void delete_follow_numbers(struct deleter *deleter) {
    const function_vec *functions = &document_skeleton(deleter->document)->functions;
    numbered_vec numbers = {0};
    for (size_t i = 0; i < functions->len; i++) {
        const struct function *function = &functions->items[i];
        struct range things = {VEC_COUNT_BELOW(&deleter->things, span.start, function->code.start),
                               VEC_COUNT_BELOW(&deleter->things, span.start, function->code.end)};
        if (function->language != LANGUAGE_IR || things.start == things.end)
            continue;
        list_numbers(deleter, function, things, &numbers);
        size_t gap = numbers.len > 0 ? follow_numbers(deleter, &numbers) : NO_INDEX;
        if (gap != NO_INDEX)
            VEC_PUSH(&deleter->gaps, gap);
    }
    free(numbers.items);
}
