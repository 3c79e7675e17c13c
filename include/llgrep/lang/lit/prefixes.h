/* The FileCheck commands of a test, and the prefixes that they enable. */
#ifndef LLGREP_LANG_LIT_PREFIXES_H
#define LLGREP_LANG_LIT_PREFIXES_H

#include "llgrep/lang/lit/compiletest.h"
#include "llgrep/lang/lit/script.h"
#include "llgrep/lang/lit/variant.h"
#include "llgrep/lang/section.h"

/* What the commands use a word for. Two commands can differ, so these are bits. */
enum prefix_use {
    PREFIX_CHECKS = 1 << 0,    /* It starts a directive. */
    PREFIX_COMMENTS = 1 << 1,  /* It switches off the rest of its line, as COM does. */
    PREFIX_ELSEWHERE = 1 << 2, /* It starts a directive, but in another file. */
    PREFIX_NEGATED = 1 << 3,   /* It starts a directive for a command that is meant to fail. */
};

/* The file that a command reads its directives from. */
enum check_file {
    CHECK_FILE_SELF,
    CHECK_FILE_UNKNOWN, /* It may be a file that is made from the test. */
    CHECK_FILE_OTHER,
};

/* One prefix of one command. */
struct enabled_prefix {
    size_t index; /* an index into `uses` */
    /* Where the file has the prefix. This is empty for the default, and if a DEFINE gives it. */
    struct span span;
};

/* One FileCheck command. A RUN line with `%if` has its commands once for each outcome. */
struct checker {
    struct str line;       /* its RUN line, with the substitutions made; empty in a Rust test */
    struct span keyword;   /* the first `RUN:` of its line, or a Rust test's first `//@` */
    struct span program;   /* the word FileCheck; empty if a DEFINE gives it */
    struct range prefixes; /* indexes into `enabled` */
    enum check_file file;
    enum language_id input; /* the language that it reads, as far as its RUN line shows */
    struct range variables; /* indexes into `variables` */
    bool allows_unused;
    bool is_port;          /* It is `filecheck`, the port to Python, which accepts more. */
    bool is_negated;       /* It runs under `not`, so it is meant to fail. */
    bool scopes_variables; /* --enable-var-scope */
    bool is_strict;        /* --strict-whitespace */
    bool matches_lines;    /* --match-full-lines */
};

/* How a FileCheck is cut off from the output that it should read. */
enum stray_kind {
    STRAY_ARGUMENT,   /* opt %s FileCheck %s */
    STRAY_REDIRECTED, /* opt %s > FileCheck %s */
    STRAY_AFTER_OR,   /* opt %s || FileCheck %s */
    STRAY_UNFED,      /* opt %s; FileCheck %s */
};

struct stray {
    enum stray_kind kind;
    struct span keyword, program; /* as in a checker */
    struct span joint;            /* what stands in the place of the pipe; it may be empty */
};

/* Zero is ready for use, and reading again reuses the memory. */
struct prefixes {
    struct map uses;          /* For each prefix, this has its `enum prefix_use` bits. */
    bool has_suffixed_prefix; /* Some prefix ends as a directive does, such as `A-DAG`. */
    VEC(struct checker) checkers;
    VEC(struct enabled_prefix) enabled;
    /* The variables that FileCheck's own -D defines, as spans of `variable_text`. The name of a
     * number has `#` before it. */
    VEC(struct span) variables;
    struct buf variable_text;
    VEC(struct span) implicit_nots; /* the values of --implicit-check-not, as spans of the file */
    VEC(struct stray) strays;
    rust_header_vec rust_headers; /* This is empty unless they take the place of RUN lines. */

    /* There are RUN lines, and no substitution stands in the place of FileCheck or of a prefix. */
    bool complete;
    /* The prefixes are complete, no script or substitution may hide a FileCheck command, and the
     * test does not read its own directives. */
    bool certain;
    /* The prefixes such as `CHECK-%target-os`, whose start is written out up to a dash. */
    struct map partial;
    bool certain_but_for_partial; /* Nothing else keeps the prefixes from being certain. */
    struct map unknown;           /* the substitutions that keep the prefixes from being certain */
    struct map opaque;            /* the programs that are scripts or substitutions */

    /* This memory is only used while reading. */
    struct buf word;
    struct variant variant;
};

/* The `enum prefix_use` bits of the prefix at `index`. */
static inline size_t prefix_use(const struct prefixes *prefixes, size_t index) {
    return prefixes->uses.entries.items[index].value;
}

/* Whether the command reads the test's own directives, and is meant to pass. */
static inline bool checker_judges_test(const struct checker *checker) {
    return checker->file == CHECK_FILE_SELF && !checker->is_negated;
}

/* Whether the command enables the prefix at `index`. */
bool checker_enables(const struct checker *checker, const struct prefixes *prefixes, size_t index);

/* The next five functions are for the reader; see read_prefixes.h. */
void prefixes_clear(struct prefixes *prefixes);

/* Adds a prefix of the current command. `span` is where the file has it. */
void prefixes_enable(struct prefixes *prefixes, struct str prefix, struct span span);

/* Adds a list of comment prefixes, such as `COM,RUN`. */
void prefixes_add_comments(struct prefixes *prefixes, struct str list);

/* Says that the prefixes are not certain, because of the substitutions in `text`. */
void prefixes_blame(struct prefixes *prefixes, struct str text);

/* The same, and says that they are not even complete. */
void prefixes_give_up(struct prefixes *prefixes, struct str text);

void prefixes_free(struct prefixes *prefixes);

#endif
