/* The large-scale structure of a file: its sections, each in one lexicon, and its functions. */
#ifndef LLGREP_LANG_SECTION_H
#define LLGREP_LANG_SECTION_H

#include "llgrep/base/mem.h"
#include "llgrep/lang/log/banner.h"
#include "llgrep/lang/name.h"

/* The languages whose structure llgrep knows. Each has a row in lang/language.c. */
enum language_id {
    LANGUAGE_OTHER,
    LANGUAGE_IR,
    LANGUAGE_MIR,
    LANGUAGE_MLIR,
    LANGUAGE_COUNT,
};

/* A set of languages has the bit `1 << id` for each. */
enum {
    LLVM_LANGUAGES = 1 << LANGUAGE_IR | 1 << LANGUAGE_MIR,
    STRUCTURED_LANGUAGES = LLVM_LANGUAGES | 1 << LANGUAGE_MLIR,
};

/* What is known of the text of a language that is neither IR nor MIR. */
enum syntax {
    /* This and the next five are the markers of comments: `//`, a block, `#`, `;`, `@` and `!`. */
    SYNTAX_SLASHES = 1 << 0,
    SYNTAX_BLOCKS = 1 << 1,
    SYNTAX_HASH = 1 << 2,
    SYNTAX_SEMICOLON = 1 << 3,
    SYNTAX_AT = 1 << 4,
    SYNTAX_BANG = 1 << 5,
    SYNTAX_BARE = 1 << 6,         /* RUN lines and directives have no marker. */
    SYNTAX_ASSEMBLY = 1 << 7,     /* Any marker may open a line. */
    SYNTAX_DOTTED_WORDS = 1 << 8, /* `arith.addi` is one word. */
};

/* A set of lexical rules. lang/lexicon.c has the lexer of each. */
enum lexicon {
    LEXICON_IR,
    LEXICON_IR_LINES, /* Lines of IR that stand alone, as they do in directives. */
    LEXICON_MLIR,
    LEXICON_OTHER,     /* Any other language. */
    LEXICON_SEPARATOR, /* The line that opens a split-file part. */
    LEXICON_BANNER,    /* The line of a log that opens a dump or a machine function. */
    LEXICON_BODY,      /* The instructions of a machine function. */
    LEXICON_YAML,
    LEXICON_FUNCTION_NAME, /* The YAML line with a machine function's `name:`. */
    LEXICON_SLOTS,         /* A YAML list such as `stack:`, in which `id:` defines a name. */
};

/* Whole lines in one lexicon. No token reaches out of its section. */
struct section {
    struct span span;
    enum lexicon lexicon;
    enum name_kind slots; /* In LEXICON_SLOTS, the kind of name that `id:` defines. */
    size_t module;        /* The number of its split-file part, dump or MLIR part. */
    unsigned syntax;      /* A set of `enum syntax`; see `section_has_syntax`. */
    bool is_line_by_line; /* It is known that no token reaches over the end of a line. */
    bool is_loop;         /* It has only some blocks of a function, and follows a banner. */
    struct span name;     /* In LEXICON_BANNER, the name of the function. */
    struct span owner;    /* If the banner of a loop names no function, the dump that names it. */
};

/* Whether it is lexed by lang/other/tokens.c, according to its `syntax`. */
static inline bool section_has_syntax(const struct section *section) {
    return section->lexicon == LEXICON_OTHER || section->lexicon == LEXICON_MLIR;
}

struct function {
    struct span code;   /* From `define` to `}`. In MIR, the document from its first key. */
    struct span extent; /* The code, with the comments around it that belong to it. */
    /* The comments at the end of the file, if they belong to it but do not follow it directly. */
    struct span epilogue;
    size_t body_start; /* In IR, the offset just past the brace that opens its body, or 0. */
    size_t module;
    enum language_id language;
    bool is_loop;      /* It is only some blocks, and its code starts with their banner. */
    bool is_closed;    /* Its closing brace has been seen. */
    struct span owner; /* Its name is defined here, or in its code if this is empty. */
    const struct function *parent; /* In an outline of MLIR, the function around it, or NULL. */
    const struct name *name;       /* It is NULL if it has no name, and outside an outline. */
};

typedef VEC(struct function) function_vec;

/* Zero is ready for use, and scanning again reuses the memory. */
struct layout {
    VEC(struct section) sections; /* They cover the text in order, and there is at least one. */
    function_vec machine_functions;
    dump_vec dumps;          /* They are in the order of the text. */
    bool has_diffs;          /* One of them is a diff. */
    bool has_other_language; /* Some of it is not lexed as IR or MIR. */
};

#endif
