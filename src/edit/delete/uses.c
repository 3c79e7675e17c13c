/* Keeps the things that the rest of the code needs: by their names, or for its numbering. */
#include "llgrep/edit/delete/deleter.h"

#define STILL_USED "is still used"

/* A machine function needs the IR function of its name. */
static bool is_use(struct deleter *deleter, const struct name *name) {
    return name->role == ROLE_USE ||
           section_at(document_layout(deleter->document), name->span.start)->lexicon ==
               LEXICON_FUNCTION_NAME;
}

static void follow_symbol(struct deleter *deleter, const struct symbol *symbol, size_t index,
                          const struct name *definition) {
    const struct layout *layout = document_layout(deleter->document);
    size_t module = section_at(layout, definition->span.start)->module;
    struct str written = str_at(deleter->document->text, definition->span);
    for (size_t i = symbol->occurrences.start;
         i < symbol->occurrences.end && !deleter->things.items[index].stays.what; i++) {
        struct name name = symbols_occurrence(&deleter->symbols, symbol, i);
        if (is_use(deleter, &name) && section_at(layout, name.span.start)->module == module)
            deleter_add_need(deleter, index, (struct reason){STILL_USED, written, name.span.start});
    }
}

static void follow_definition(struct deleter *deleter, size_t index, const struct name *name) {
    struct symbols *symbols = &deleter->symbols;
    /* Globals are resolved in the skeleton, which lacks a `$x` in the body of a function. */
    if (char_in(name->sigil, "@$") &&
        !outline_has_name_at(document_skeleton(deleter->document), name->span.start))
        return;
    const struct symbol *symbol = symbols_resolve(symbols, name);
    follow_symbol(deleter, symbol, index, name);
    /* A symbol of MLIR that has no definition in sight may still mean this one. */
    if (symbol_is_mlir(symbol) && symbol->sigil == '@') {
        size_t part = symbols_part_at(symbols, name->span.start);
        struct range others = symbols_within(symbols, part, '@', symbol->name);
        for (size_t i = others.start; i < others.end && symbols->all.items[i]->scope == part; i++)
            if (symbols->all.items[i]->space == SPACE_UNRESOLVED)
                follow_symbol(deleter, symbols->all.items[i], index, name);
    }
    const struct symbol *global =
        symbol->space == SPACE_COMDAT ? symbols_find(symbols, SPACE_GLOBAL, symbol->name) : NULL;
    for (struct range at = global ? global->occurrences : (struct range){0, 0}; at.start < at.end;
         at.start++) {
        struct name user = symbols_occurrence(symbols, global, at.start);
        if (user.uses_comdat)
            deleter_add_need(deleter, index,
                             (struct reason){STILL_USED,
                                             str_at(deleter->document->text, name->span),
                                             user.span.start});
    }
}

/* The locals of a function go with it, and a physical register is no value. */
static void follow_definitions(struct deleter *deleter, size_t index) {
    const struct thing *thing = &deleter->things.items[index];
    const struct outline *outline = document_outline(deleter->document);
    for (size_t i = outline_first_name_from(outline, thing->span.start);
         i < outline->names.len && outline->names.items[i].start < thing->span.end; i++) {
        struct name name = outline_name(outline, i);
        if (name.role == ROLE_DEFINITION && (thing->kind != THING_FUNCTION || name.sigil == '@') &&
            !(name.kind == NAME_REGISTER && name.sigil == '$'))
            follow_definition(deleter, index, &name);
    }
}

/* A ThinLTO summary names a global in a string: `^1 = gv: (name: "f")`. */
static void follow_summaries(struct deleter *deleter) {
    static const char opening[] = "= gv: (name: \"";
    struct str text = deleter->document->text;
    for (size_t at = 0; (at = str_find(text, at, opening)) < text.len;) {
        at += strlen(opening);
        struct str name = str_slice(text, at, str_find_char(text, at, '"'));
        const struct symbol *global = symbols_find(&deleter->symbols, SPACE_GLOBAL, name);
        for (size_t i = global ? global->occurrences.start : 0;
             global && i < global->occurrences.end; i++) {
            struct name place = symbols_occurrence(&deleter->symbols, global, i);
            size_t thing = deleter_thing_at(deleter, place.span.start);
            if (place.role != ROLE_USE && thing != NO_INDEX)
                deleter_add_need(deleter, thing,
                                 (struct reason){"is still named by the summary", name, at});
        }
    }
}

/* What a function of IR does with one number. */
struct numbered {
    size_t number;
    size_t offset;
    size_t thing; /* This is the selected thing that defines it, or NO_INDEX. */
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

/* LLVM lets written numbers skip, so a numbered value can go and leave a gap. But a value or a
 * block that has no number written takes the next one, and its uses would then mean something else.
 * Returns the place of the first gap, or NO_INDEX. */
static size_t follow_numbers(struct deleter *deleter, const numbered_vec *numbers) {
    static const char shifts[] =
        "has no number where it is defined, and would get another; it is used";
    const struct numbered *end = numbers->items + numbers->len;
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

void delete_follow_code(struct deleter *deleter) {
    for (size_t i = 0; i < deleter->things.len; i++)
        if (deleter->things.items[i].kind < THING_COMMENT)
            follow_definitions(deleter, i);
    follow_summaries(deleter);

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
