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
    SYNTAX_SLASHES = 1 << 0, /* the markers of comments */
    SYNTAX_BLOCKS = 1 << 1,
    SYNTAX_HASH = 1 << 2,
    SYNTAX_SEMICOLON = 1 << 3,
    SYNTAX_AT = 1 << 4,
    SYNTAX_BANG = 1 << 5,
    SYNTAX_BARE = 1 << 6,         /* RUN lines and directives have no marker */
    SYNTAX_ASSEMBLY = 1 << 7,     /* any marker may open a line */
    SYNTAX_DOTTED_WORDS = 1 << 8, /* `arith.addi` is one word */
};

/* A set of lexical rules. lang/lexicon.c has the lexer of each. */
enum lexicon {
    LEXICON_IR,
    LEXICON_IR_LINES, /* lines of IR that stand alone, as they do in directives */
    LEXICON_MLIR,
    LEXICON_OTHER,     /* any other language */
    LEXICON_SEPARATOR, /* the line that opens a split-file part */
    LEXICON_BANNER,    /* in a log: the line that opens a dump or a machine function */
    LEXICON_BODY,      /* machine instructions */
    LEXICON_YAML,
    LEXICON_FUNCTION_NAME, /* YAML: the line of a machine function's `name:` */
    LEXICON_SLOTS,         /* YAML: a list such as `stack:`, where `id:` defines a name */
};

/* Whole lines in one lexicon. No token reaches out of its section. */
struct section {
    struct span span;
    enum lexicon lexicon;
    enum name_kind slots; /* what LEXICON_SLOTS defines */
    size_t module;        /* the number of its split-file part */
    unsigned syntax;      /* See `section_has_syntax`. */
    bool is_line_by_line; /* it is known that no token reaches over a line's end */
    bool is_loop;         /* its IR is some blocks of a function, and a banner comes before it */
    struct span name;     /* in LEXICON_BANNER: that of a function */
    struct span owner;    /* in the banner of a loop without that: the dump that has it */
};

/* Whether it is lexed by lang/other/tokens.c, according to its `syntax`. */
static inline bool section_has_syntax(const struct section *section) {
    return section->lexicon == LEXICON_OTHER || section->lexicon == LEXICON_MLIR;
}

struct function {
    struct span code;     /* from `define` to `}`, or a MIR document from its first key */
    struct span extent;   /* the same, with the comments around it that belong to it */
    struct span epilogue; /* the comments that end the file, if they are its own and lie apart */
    size_t body_start;    /* in IR, just past the brace that opens its body; or 0 */
    size_t module;
    enum language_id language;
    bool is_loop;      /* it is only some blocks, and its code starts with their banner */
    bool is_closed;    /* its last brace has been seen */
    struct span owner; /* Its name is defined here, or in its code if this is empty. */
    const struct function
        *parent;             /* In MLIR, it may stand in another. This is set in an outline. */
    const struct name *name; /* NULL if it has none, and outside an outline */
};

typedef VEC(struct function) function_vec;

/* Zero is ready for use, and scanning again reuses the memory. */
struct layout {
    VEC(struct section) sections; /* they cover the text, in order; there is at least one */
    function_vec machine_functions;
    dump_vec dumps;          /* in order */
    bool has_diffs;          /* One of them is a diff. */
    bool has_other_language; /* Some of it is not lexed as IR or MIR. */
};

#endif
