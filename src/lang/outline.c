#include "llgrep/lang/outline.h"

size_t outline_first_name_from(const struct outline *outline, size_t offset) {
    return VEC_COUNT_BELOW(&outline->names, span.start, offset);
}

static const struct name *name_of(const struct outline *outline, const struct function *function) {
    for (size_t i = outline_first_name_from(outline, function->code.start); i < outline->names.len;
         i++) {
        const struct name *name = &outline->names.items[i];
        if (name->span.start >= function->code.end)
            break;
        if (name->sigil == '@' && name->role == ROLE_DEFINITION)
            return name;
    }
    return NULL;
}

static int compare_functions(const void *left, const void *right) {
    const struct function *a = left;
    const struct function *b = right;
    return compare_sizes(a->code.start, b->code.start);
}

void outline_finish(struct outline *outline, const function_vec *machine_functions) {
    for (size_t i = 0; i < machine_functions->len; i++)
        VEC_PUSH(&outline->functions, machine_functions->items[i]);
    if (machine_functions->len > 0)
        VEC_SORT(&outline->functions, compare_functions);
    for (size_t i = 0; i < outline->functions.len; i++)
        outline->functions.items[i].name = name_of(outline, &outline->functions.items[i]);
}

bool outline_has_name_at(const struct outline *outline, size_t offset) {
    size_t index = outline_first_name_from(outline, offset);
    return index < outline->names.len && outline->names.items[index].span.start == offset;
}

const struct function *outline_function_at(const struct outline *outline, size_t offset) {
    size_t started = VEC_COUNT_BELOW(&outline->functions, extent.start, offset + 1);
    if (started == 0)
        return NULL;
    const struct function *function = &outline->functions.items[started - 1];
    bool holds = span_holds(function->extent, offset) || span_holds(function->epilogue, offset);
    return holds ? function : NULL;
}

void outline_free(struct outline *outline) {
    free(outline->names.items);
    free(outline->functions.items);
    free(outline->declarations.items);
}
