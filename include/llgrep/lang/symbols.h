/* What the names of a file refer to. A spelling such as `%x` is resolved, in all scopes at once,
 * when it is first asked for. Globals need only the document's skeleton. */
#ifndef LLGREP_LANG_SYMBOLS_H
#define LLGREP_LANG_SYMBOLS_H

#include "llgrep/base/arena.h"
#include "llgrep/lang/document.h"
#include "llgrep/lang/mlir/scopes.h"

/* Two names are one symbol only if they are in one space. */
enum space {
    SPACE_OTHER, /* Physical registers and the numbered parts of a machine function are here. */
    SPACE_GLOBAL,
    SPACE_COMDAT,
    SPACE_METADATA,
    SPACE_TYPE,
    SPACE_VALUE, /* Labels are here too. This space and those after it have scopes. */
    SPACE_REGISTER,
    SPACE_MLIR,       /* MLIR's names are told apart by their sigils. */
    SPACE_UNRESOLVED, /* These are the names in one part of an MLIR file that have no definition. */
};

struct symbol {
    size_t index; /* This is its place in `all`. */
    size_t scope;
    enum space space;
    char sigil;
    bool is_number, is_label;
    bool uses_comdat; /* It is a global with a bare `comdat`. */
    bool is_port;     /* See `struct home`. */
    struct str name;
    struct range occurrences; /* See `symbols_occurrence`. */
};

static inline bool symbol_is_mlir(const struct symbol *symbol) {
    return symbol->space >= SPACE_MLIR;
}

/* Whether it is a value, a block or a register. */
static inline bool symbol_is_local(const struct symbol *symbol) {
    return symbol->space >= SPACE_VALUE &&
           (!symbol_is_mlir(symbol) || char_in(symbol->sigil, "%^"));
}

/* A hash table of the names of an outline, followed by those that `symbols_add_outsider` has added.
 */
struct name_table {
    const struct outline *outline;
    VEC(struct name) outsiders;
    uint32_t *buckets;
    size_t bucket_count;
    /* For each name, this has the next one in its bucket, and once it is resolved, its symbol. */
    uint32_t *links;
};

/* Only `document`, `scopes`, `homes` and `all` are for reading directly. */
struct symbols {
    struct document *document;
    /* The parts of a split-file test share their checks, and so they share FILE_SCOPE. */
    scope_vec scopes;
    home_vec homes;                 /* Each name in MLIR's code has one. */
    VEC(const struct symbol *) all; /* These are the symbols that have been resolved so far. */
    struct name_table globals, others;
    struct map spellings;
    VEC(struct range) namesakes; /* For each entry of `spellings`, this is a range of `all`. */
    VEC(uint32_t) occurrences;
    struct map bodies; /* This has the scope of each function, by its module and name. */
    struct arena arena;
    struct buf key, decoded;
};

void symbols_open(struct symbols *symbols, struct document *document);

/* An outsider is a name that stands outside the code, as in a check. This lets one count as a use.
 * Such names must come in order, and before anything is resolved. */
void symbols_add_outsider(struct symbols *symbols, const struct name *name);

/* The symbol that a name of the code, or an outsider, stands for. */
const struct symbol *symbols_resolve(struct symbols *symbols, const struct name *name);

/* The range of `all` that has the symbols with this sigil and name, in the order of their scopes.
 */
struct range symbols_named(struct symbols *symbols, char sigil, struct str name);

/* Resolves every name that has this sigil. */
void symbols_resolve_all(struct symbols *symbols, char sigil);

/* The symbol of the whole file with this name in a space that is not local, or NULL. */
const struct symbol *symbols_find(struct symbols *symbols, enum space space, struct str name);

/* The range of `all` that has the symbols with this sigil and name in `scope` and the scopes nested
 * in it. It leaves out those that `symbols_find` gives. */
struct range symbols_within(struct symbols *symbols, size_t scope, char sigil, struct str name);

static inline struct range symbols_locals(struct symbols *symbols, size_t scope, struct str name) {
    return symbols_within(symbols, scope, '%', name);
}

/* One of the places where the code has `symbol`. `index` is in its range of occurrences. */
struct name symbols_occurrence(struct symbols *symbols, const struct symbol *symbol, size_t index);

/* The scope of the locals at `offset`. A machine function has the scope of its IR function. */
size_t symbols_scope_at(struct symbols *symbols, size_t offset);

/* The scope of the last function called `name`, or FILE_SCOPE if there is none. */
size_t symbols_body(struct symbols *symbols, struct str name);

/* The same, but a function in the module that holds `offset` comes first. */
size_t symbols_body_near(struct symbols *symbols, size_t offset, struct str name);

bool symbols_is_mlir_at(struct symbols *symbols, size_t offset);

/* The scope of the part of an MLIR file that holds `offset`. */
size_t symbols_part_at(const struct symbols *symbols, size_t offset);

void symbols_free(struct symbols *symbols);

#endif
