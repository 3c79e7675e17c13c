/* What a rename is to make of the symbols of one file. */
#ifndef LLGREP_EDIT_RENAMING_H
#define LLGREP_EDIT_RENAMING_H

#include "llgrep/lang/symbols.h"

struct change {
    const struct symbol *symbol;
    struct str new_name;
    size_t selected_at;
    const char *refusal; /* This says why the symbol is left alone, or is NULL. */
};

typedef VEC(struct change *) change_vec;

/* Open `symbols`, and zero the rest. */
struct renaming {
    struct symbols symbols;
    change_vec changes;   /* These are in the order of the text, but for comdats. */
    change_vec by_symbol; /* A symbol that is not selected has NULL, or is past the end. */
    struct map keywords;  /* These are the bare words of MLIR's code. */
    bool has_locals;      /* A value, label, register or type is selected. */
    size_t refusals;
    struct arena arena;
};

/* Selects a symbol that has no change yet. `new_name` is copied. */
void renaming_select(struct renaming *renaming, const struct symbol *symbol, struct str new_name,
                     size_t offset);

/* The change of `symbol`, or NULL. Here and below, `symbol` may be NULL. */
static inline struct change *renaming_change(const struct renaming *renaming,
                                             const struct symbol *symbol) {
    return symbol && symbol->index < renaming->by_symbol.len
               ? renaming->by_symbol.items[symbol->index]
               : NULL;
}

static inline bool is_renamed(const struct renaming *renaming, const struct symbol *symbol) {
    const struct change *change = renaming_change(renaming, symbol);
    return change && !change->refusal;
}

/* Leaves the symbol alone, if it was to be renamed. */
void renaming_refuse(struct renaming *renaming, const struct symbol *symbol, const char *format,
                     ...) PRINTF_LIKE(3, 4);

/* What a symbol is called after the rename. */
static inline struct str final_name(const struct renaming *renaming, const struct symbol *symbol) {
    return is_renamed(renaming, symbol) ? renaming_change(renaming, symbol)->new_name
                                        : symbol->name;
}

/* How many changes were selected before `offset`. */
size_t changes_before(const struct renaming *renaming, size_t offset);

void renaming_free(struct renaming *renaming);

#endif
