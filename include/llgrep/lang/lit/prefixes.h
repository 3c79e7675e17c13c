/* The FileCheck commands of a test, and the prefixes that they enable. */
#ifndef LLGREP_LANG_LIT_PREFIXES_H
#define LLGREP_LANG_LIT_PREFIXES_H

#include "llgrep/lang/lit/compiletest.h"
#include "llgrep/lang/lit/script.h"
#include "llgrep/lang/section.h"

/* What the commands make of a word. Two commands can differ, so these are bits. */
enum prefix_use {
    PREFIX_CHECKS = 1 << 0,
    PREFIX_COMMENTS = 1 << 1,  /* as COM does, it switches off the rest of its line */
    PREFIX_ELSEWHERE = 1 << 2, /* it checks, but in another file */
    PREFIX_NEGATED = 1 << 3,   /* it checks, in a command that is meant to fail */
};

enum check_file {
    CHECK_FILE_SELF,
    CHECK_FILE_UNKNOWN, /* perhaps one that is made from the test */
    CHECK_FILE_OTHER,
};

/* One prefix of one command. */
struct enabled_prefix {
    size_t index;     /* into `uses` */
    struct span span; /* in the file; empty for the default, and for one that a DEFINE gives */
};

/* One FileCheck command. A RUN line with `%if` has its commands once for each outcome. */
struct checker {
    struct str line;       /* its RUN line, with the substitutions made; empty in a Rust test */
    struct span keyword;   /* the first `RUN:` of its line, or a Rust test's first `//@` */
    struct span program;   /* its name, in the file; empty if a DEFINE gives that */
    struct range prefixes; /* indexes into `enabled` */
    enum check_file file;
    enum language_id input; /* a guess from the rest of its RUN line */
    struct range variables; /* indexes into `variables` */
    bool allows_unused;
    bool is_port;          /* it is `filecheck`, the port to Python, which accepts more */
    bool is_negated;       /* it runs under `not`, so it is meant to fail */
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
    struct map uses; /* enum prefix_use, by prefix */
    VEC(struct checker) checkers;
    VEC(struct enabled_prefix) enabled;
    VEC(struct span)
    variables; /* what FileCheck's own -D defines, as `A` or `#A`, in `variable_text` */
    struct buf variable_text;
    VEC(struct span) implicit_nots; /* the values of --implicit-check-not, in the file */
    VEC(struct stray) strays;
    rust_header_vec rust_headers; /* There are none unless they take the place of RUN lines. */
    /* There are RUN lines, and no substitution stands where FileCheck or a prefix does. */
    bool complete;
    /* They are complete, no script or substitution may hide a FileCheck command, and the test
     * does not read its own directives. */
    bool certain;
    struct map unknown;       /* If they are not certain, these are the substitutions to blame. */
    struct map opaque;        /* The programs that are scripts or substitutions. */
    bool has_suffixed_prefix; /* such as `A-DAG` */
    struct buf word;
    struct variant variant;
};

/* `file_name` is the name of the test without its directory, or is empty if that is unknown. */
void prefixes_read(struct prefixes *prefixes, struct str text, const struct lit_script *script,
                   struct str file_name);

static inline size_t prefix_use(const struct prefixes *prefixes, size_t index) {
    return prefixes->uses.entries.items[index].value;
}

void prefixes_free(struct prefixes *prefixes);

#endif
