/* One part of an MLIR file, as a tree of operations and regions. No dialect is known: parse.c
 * finds the tree by how MLIR is written, and values.c and symbols.c tie names to definitions. */
#ifndef LLGREP_LANG_MLIR_MODULE_H
#define LLGREP_LANG_MLIR_MODULE_H

#include "llgrep/base/map.h"
#include "llgrep/lang/mlir/tokens.h"
#include "llgrep/lang/name.h"

enum {
    MLIR_TOP_REGION = 0,     /* It holds the whole part, and belongs to no operation. */
    MLIR_MOST_NESTING = 2000 /* Regions may nest this deep. */
};

struct mlir_operation {
    struct range tokens; /* These include its results and its regions. */
    size_t name;         /* The index of the token that names it. */
    /* The dialect that a bare name such as `return` leaves out. Otherwise it is empty. */
    struct str dialect;
    size_t region;      /* The region that it stands in. */
    size_t last_region; /* The last of its own regions, or NO_INDEX. */
    size_t symbol;      /* The mention of the symbol that it may define, or NO_INDEX. */
    bool has_signature; /* A list of parameters follows that symbol. */
};

struct mlir_region {
    struct range tokens; /* These include its braces. */
    struct range mentions;
    size_t operation; /* The operation that it belongs to, or NO_INDEX. */
    size_t parent;    /* The region around that operation, or NO_INDEX. */
    /* The start of the list of mentions that it defines, which `next` continues. It may be
     * NO_INDEX. */
    size_t definitions;
    /* It is the body of a function or a module, and uses no value from outside. */
    bool is_isolated;
};

/* An operation's header, the text before its regions, both uses values and names the arguments of
 * those regions. This says which of the two a value looks like. */
enum mlir_header_form {
    HEADER_UNKNOWN,         /* It is an argument if no value of that name is in scope. */
    HEADER_MAY_BE_ARGUMENT, /* It is an argument unless it has been defined before. */
    HEADER_ARGUMENT,
};

/* One occurrence of a value, a block, a symbol or an alias. */
struct mlir_mention {
    size_t token;
    size_t operation;  /* The operation that has it outside its regions, or NO_INDEX. */
    size_t region;     /* The region that it stands in, or in which a definition can be used. */
    size_t definition; /* The mention that defines it, which may be this one; or NO_INDEX. */
    size_t next;       /* The next definition in a list, or NO_INDEX. */
    enum name_role role;
    enum mlir_header_form form;
    char sigil;
    bool is_absent; /* It comes from a `-NOT` check, so it counts as no definition and no use. */
};

/* Zero is ready for use, and parsing again reuses the memory. All lists are in the order of the
 * text. */
struct mlir_module {
    struct str text;
    mlir_token_vec tokens;
    VEC(struct mlir_operation) operations;
    VEC(struct mlir_region) regions;
    VEC(struct mlir_mention) mentions;
    size_t too_deep_at; /* The offset at which regions nest past the limit, or NO_INDEX. */

    struct map names;
    struct buf scratch;
};

/* Finds the tree of `span`, even if that is not valid MLIR. Results, labels, their arguments and
 * aliases are marked as definitions. All other mentions are left as uses without a definition. */
void mlir_parse(struct mlir_module *module, struct str text, struct span span);

/* Ties the values, blocks and aliases to their definitions. */
void mlir_resolve_values(struct mlir_module *module);

/* Ties the symbols to their definitions. */
void mlir_resolve_symbols(struct mlir_module *module);

void mlir_module_free(struct mlir_module *module);

static inline struct str mlir_text_of(const struct mlir_module *module, size_t token) {
    return mlir_token_text(module->text, &module->tokens.items[token]);
}

static inline struct str mlir_content_of(const struct mlir_module *module, size_t token) {
    return str_at(module->text, mlir_token_content(module->text, &module->tokens.items[token]));
}

/* The bytes of a run of tokens, which is not empty. */
static inline struct span mlir_span_of(const struct mlir_module *module, struct range tokens) {
    assert(tokens.start < tokens.end);
    return (struct span){module->tokens.items[tokens.start].start,
                         module->tokens.items[tokens.end - 1].end};
}

static inline bool mlir_is_module(const struct mlir_module *module,
                                  const struct mlir_operation *operation) {
    struct str name = mlir_content_of(module, operation->name);
    return str_is(name, "module") || str_is(name, "builtin.module");
}

#endif
