/* One part of an MLIR file, as a tree of operations and regions. No dialect is known: parse.c
 * finds the tree by how MLIR is written, and values.c and symbols.c tie names to definitions. */
#ifndef LLGREP_LANG_MLIR_MODULE_H
#define LLGREP_LANG_MLIR_MODULE_H

#include "llgrep/base/map.h"
#include "llgrep/lang/mlir/tokens.h"
#include "llgrep/lang/name.h"

enum {
    MLIR_TOP_REGION = 0,     /* It holds the whole part, and belongs to no operation. */
    MLIR_MOST_NESTING = 2000 /* of regions */
};

struct mlir_operation {
    struct range tokens; /* These include its results and its regions. */
    size_t name;         /* The index of the token that names it. */
    struct str dialect;  /* What a bare name such as `return` leaves out; otherwise it is empty. */
    size_t region;       /* The one that it stands in. */
    size_t last_region;  /* The last of its own, or NO_INDEX. */
    size_t symbol;       /* The mention of the symbol that it may define, or NO_INDEX. */
    bool has_signature;  /* A list of parameters follows that symbol. */
};

struct mlir_region {
    struct range tokens; /* These include its braces. */
    struct range mentions;
    size_t operation;   /* The one that it belongs to, or NO_INDEX. */
    size_t parent;      /* The region around that, or NO_INDEX. */
    size_t definitions; /* The last that the parser found, which leads to the others; or
                                NO_INDEX. */
    bool
        is_isolated; /* It is the body of a function or a module, and uses no value from outside. */
};

/* What the text around a value in an operation's header says about it. A header both uses values
 * and names the arguments of the regions that follow. */
enum mlir_header_form {
    HEADER_UNKNOWN,         /* It is an argument if no value of that name is in scope. */
    HEADER_MAY_BE_ARGUMENT, /* It is one unless such a value has been defined before it. */
    HEADER_ARGUMENT,
};

/* One occurrence of a value, a block, a symbol or an alias. */
struct mlir_mention {
    size_t token;
    size_t operation;  /* The one whose own text has it, or NO_INDEX. */
    size_t region;     /* Where it stands. For a definition, where it can be used. */
    size_t definition; /* The mention that defines it, which may be this one; or NO_INDEX. */
    size_t next;       /* The next definition in a list, or NO_INDEX. */
    enum name_role role;
    enum mlir_header_form form;
    char sigil;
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

/* Finds the tree of `span`, whatever it holds. Results, labels, their arguments and aliases are
 * then known to be definitions, and all other mentions are uses of nothing. */
void mlir_parse(struct mlir_module *module, struct str text, struct span span);

/* Completes the mentions of values, blocks and aliases. */
void mlir_resolve_values(struct mlir_module *module);

/* Completes the mentions of symbols. */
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
