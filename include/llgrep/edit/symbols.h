/* The symbols of one file, and what a rename is to make of each. */
#ifndef LLGREP_EDIT_SYMBOLS_H
#define LLGREP_EDIT_SYMBOLS_H

#include "llgrep/base/arena.h"
#include "llgrep/base/map.h"
#include "llgrep/lang/document.h"

/* Two names are one symbol only if they are in one space. */
enum space {
    SPACE_VALUE, /* and labels */
    SPACE_REGISTER,
    SPACE_TYPE,
    SPACE_GLOBAL,
    SPACE_COMDAT,
    SPACE_METADATA,
    SPACE_OTHER,
};

/* A function's scope is one more than its index. A machine function has that of its IR function.
 * The parts of a split-file test share their checks, and so they share this one. */
enum {
    FILE_SCOPE = 0
};

struct symbol {
    size_t scope;
    enum space space;
    char sigil;
    struct str name;
    bool is_number, is_label;
    bool uses_comdat;        /* it is a comdat that a global uses by having its name */
    size_t body;             /* the scope of the function that it names, or FILE_SCOPE */
    struct symbol *namesake; /* the next local of this name, in another function */
    struct symbol *sibling;  /* the next in its scope */

    struct str new_name; /* empty unless it is selected */
    size_t selected_at;
    const char *refusal; /* why it is left alone, or NULL */
};

/* Zero is ready to be read. */
struct symbols {
    struct document *document;
    struct arena arena;
    VEC(struct symbol *) all;
    struct map by_key;         /* in the order of `all` */
    VEC(struct symbol *) uses; /* the symbol of each name of the outline */
    struct symbol **firsts;    /* by scope */
    size_t *scopes;            /* by the index of a function */
    struct map functions;      /* the scope of each, by module and name */
    struct map locals;         /* by name: one more than the index of the last */
    size_t refusals;
    struct buf key;
};

void symbols_read(struct symbols *symbols, struct document *document);

/* The symbol, or NULL. */
struct symbol *symbols_find(struct symbols *symbols, size_t scope, enum space space,
                            struct str name);

/* The symbol that `name` stands for, which need not be in the outline. */
struct symbol *symbols_resolve(struct symbols *symbols, const struct name *name);

/* The first of all values, labels and registers with that name, or NULL. */
struct symbol *symbols_locals_named(const struct symbols *symbols, struct str name);

/* The scope of the function whose code holds `offset`, or FILE_SCOPE. */
size_t symbols_scope_at(const struct symbols *symbols, size_t offset);

/* Whether the name at `span` stands where a type does, on a line of IR. */
bool symbols_stands_as_type(struct symbols *symbols, struct str text, struct span span);

static inline bool symbol_is_renamed(const struct symbol *symbol) {
    return symbol && symbol->new_name.len > 0 && !symbol->refusal;
}

/* What it is called after the rename. */
static inline struct str symbol_final_name(const struct symbol *symbol) {
    return symbol_is_renamed(symbol) ? symbol->new_name : symbol->name;
}

/* Leaves the symbol alone, if it was to be renamed. */
void symbols_refuse(struct symbols *symbols, struct symbol *symbol, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* A copy that lives as long as the symbols. */
struct str symbols_keep(struct symbols *symbols, struct str text);

void symbols_free(struct symbols *symbols);

#endif
