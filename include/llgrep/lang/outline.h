/* What a whole file's tokens add up to: its names with their roles, and its functions. */
#ifndef LLGREP_LANG_OUTLINE_H
#define LLGREP_LANG_OUTLINE_H

#include "llgrep/lang/mlir/module.h"
#include "llgrep/lang/section.h"

#include <stdint.h>

/* A `struct name` in a third of its size, since a file has one in every twenty bytes or so. */
struct outline_name {
    uint32_t start, end, text_start;
    char sigil;
    uint8_t kind, role;
    unsigned form : 3;
    bool is_quoted : 1; /* its text ends one byte before it does */
    bool uses_comdat : 1;
    bool unused : 1; /* see usage_mark_unused */
};

/* The section that holds `offset`. The end of the text is in the last. */
static inline const struct section *section_at(const struct layout *layout, size_t offset) {
    return &layout->sections.items[VEC_COUNT_BELOW(&layout->sections, span.start, offset + 1) - 1];
}

enum outline_detail {
    OUTLINE_PLAIN,  /* all names, from lexing every token */
    OUTLINE_FULL,   /* the same, faster */
    OUTLINE_COARSE, /* the functions, and for certain only comdats and names with @ or # */
};

/* Zero is ready for use, and building again reuses the memory. */
struct outline {
    VEC(struct outline_name) names; /* in order */
    function_vec functions;         /* in order */
    VEC(size_t) declarations;       /* where each `declare` starts, in order */
    VEC(struct name) function_names;
    bool ends_open;          /* its last IR stops within a function or a declaration */
    size_t too_deep_at;      /* The offset at which MLIR nests past its limit, or NO_INDEX. */
    struct mlir_module mlir; /* This is working memory. */
};

static inline struct outline_name *outline_add_name(struct outline *outline,
                                                    const struct name *name) {
    assert(name->span.end <= UINT32_MAX && name->span.end - name->text.end <= 1);
    VEC_PUSH(&outline->names,
             (struct outline_name){(uint32_t)name->span.start, (uint32_t)name->span.end,
                                   (uint32_t)name->text.start, name->sigil, (uint8_t)name->kind,
                                   (uint8_t)name->role, name->form & 7U,
                                   .is_quoted = name->text.end < name->span.end});
    return VEC_LAST(&outline->names);
}

static inline struct name outline_name(const struct outline *outline, size_t index) {
    const struct outline_name *name = &outline->names.items[index];
    return (struct name){{name->start, name->end},
                         {name->text_start, name->end - name->is_quoted},
                         name->form,
                         name->kind,
                         name->role,
                         name->sigil,
                         name->uses_comdat};
}

/* Completes an outline to which every section has been added: puts the machine functions among
 * the others, and gives each function its name. */
void outline_finish(struct outline *outline, const function_vec *machine_functions);

/* The index of the first name that starts at `offset` or later. */
size_t outline_first_name_from(const struct outline *outline, size_t offset);

/* Whether a name starts at `offset`. That is how to tell a label from a field name. */
bool outline_has_name_at(const struct outline *outline, size_t offset);

/* The innermost function that `offset` belongs to, its comments included, or NULL. */
const struct function *outline_function_at(const struct outline *outline, size_t offset);

typedef VEC(struct span) span_vec;

/* Replaces `spans` with the text that belongs to `function`: its extent and its epilogue, without
 * the functions nested in it. */
void outline_own_spans(span_vec *spans, const struct outline *outline,
                       const struct function *function);

/* The index of the first function after the one at `index` and all that are nested in it. */
size_t function_after(const function_vec *functions, size_t index);

/* Where the comments that belong to a function end, if its code ends at `code_end` and the next
 * code starts at `next`. It has the rest of its last line, and a block of comments that touches
 * that line and has a blank line below. */
size_t function_trailer_end(struct str text, size_t code_end, size_t next);

void outline_free(struct outline *outline);

#endif
