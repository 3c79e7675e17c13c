#include "llgrep/lang/outline.h"

#include "llgrep/base/lines.h"

size_t outline_first_name_from(const struct outline *outline, size_t offset) {
    size_t low = 0;
    for (size_t high = outline->names.len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (outline->names.items[middle].start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The first global that `span` defines. */
static const struct name *name_in(struct outline *outline, struct span span) {
    for (size_t i = outline_first_name_from(outline, span.start);
         i < outline->names.len && outline->names.items[i].start < span.end; i++) {
        if (outline->names.items[i].sigil == '@' && outline->names.items[i].role != ROLE_USE) {
            VEC_PUSH(&outline->function_names, outline_name(outline, i));
            return VEC_LAST(&outline->function_names);
        }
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
    outline->function_names.len = 0;
    VEC_RESERVE(&outline->function_names, outline->functions.len); /* the functions point into it */
    for (size_t i = 0; i < outline->functions.len; i++) {
        struct function *function = &outline->functions.items[i];
        function->parent = i > 0 ? function - 1 : NULL;
        while (function->parent && function->parent->code.end <= function->code.start)
            function->parent = function->parent->parent;
        function->name =
            name_in(outline, function->owner.end > 0 ? function->owner : function->code);
    }
}

bool outline_has_name_at(const struct outline *outline, size_t offset) {
    size_t index = outline_first_name_from(outline, offset);
    return index < outline->names.len && outline->names.items[index].start == offset;
}

const struct function *outline_function_at(const struct outline *outline, size_t offset) {
    size_t started = VEC_COUNT_BELOW(&outline->functions, extent.start, offset + 1);
    if (started == 0)
        return NULL;
    const struct function *function = &outline->functions.items[started - 1];
    while (function && !span_holds(function->extent, offset) &&
           !span_holds(function->epilogue, offset))
        function = function->parent;
    return function;
}

size_t function_after(const function_vec *functions, size_t index) {
    const struct function *function = &functions->items[index];
    bool has_nested = index + 1 < functions->len && function[1].parent == function;
    return has_nested ? VEC_COUNT_BELOW(functions, code.start, function->code.end) : index + 1;
}

void outline_own_spans(span_vec *spans, const struct outline *outline,
                       const struct function *function) {
    const function_vec *functions = &outline->functions;
    size_t index = (size_t)(function - functions->items);
    size_t start = function->extent.start;
    spans->len = 0;
    for (size_t i = index + 1, end = function_after(functions, index); i < end;
         i = function_after(functions, i)) {
        VEC_PUSH(spans, (struct span){start, functions->items[i].extent.start});
        start = functions->items[i].extent.end;
    }
    VEC_PUSH(spans, (struct span){start, function->extent.end});
    if (function->epilogue.start < function->epilogue.end)
        VEC_PUSH(spans, function->epilogue);
}

size_t function_trailer_end(struct str text, size_t code_end, size_t next) {
    text.len = next;
    size_t first = line_after(text, code_end);
    for (size_t line = first, end; line < next; line = end) {
        end = line_after(text, line);
        if (text.ptr[end - 1] == '\n' && str_trim(str_slice(text, line, end)).len == 0)
            return line;
    }
    return first;
}

void outline_free(struct outline *outline) {
    mlir_module_free(&outline->mlir);
    free(outline->names.items);
    free(outline->functions.items);
    free(outline->declarations.items);
    free(outline->function_names.items);
}
