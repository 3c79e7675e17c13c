/* The commands of a lit test. lit ignores comment syntax, and so does this. */
#ifndef LLGREP_LANG_LIT_SCRIPT_H
#define LLGREP_LANG_LIT_SCRIPT_H

#include "llgrep/base/mem.h"
#include "llgrep/lang/lit/substitute.h"

/* The share of a command that one RUN line holds. */
struct lit_segment {
    struct span line;   /* the whole line, with its line end */
    size_t keyword;     /* where `RUN:` starts */
    struct span text;   /* its text in the file, without a continuing backslash */
    size_t joined_from; /* where that text is in `joined` */
};

struct lit_command {
    struct span joined;    /* its text, as a span of the script's `joined` */
    struct range segments; /* indexes into the script's `segments` */
    struct span expanded;  /* a span of `substitutions.expanded`; empty if nothing is substituted */
    struct range references; /* indexes into `substitutions.references` */
};

/* Zero is ready for use, and reading again reuses the memory. */
struct lit_script {
    VEC(struct lit_command) commands; /* the RUN commands, in order */
    VEC(struct lit_segment) segments; /* in order */
    struct buf joined;
    struct substitutions substitutions;
    struct buf definition; /* the DEFINE or REDEFINE that is being read */
};

/* Whether `word` is one of lit's keywords, such as REQUIRES, without its colon. */
bool lit_is_keyword(struct str word);

/* `defines` may be NULL. */
void lit_read(struct lit_script *script, struct str text, const define_vec *defines);

/* The text of a command, after the substitutions of DEFINE, REDEFINE and -D. */
struct str lit_expanded(const struct lit_script *script, const struct lit_command *command);

/* Turns a span of that text into a span of the file. The result is empty if those bytes come from a
 * definition, or are split over two lines. */
struct span lit_place(const struct lit_script *script, const struct lit_command *command,
                      struct span span);

/* The first `RUN:` of the command at `index`. */
struct span lit_keyword_of(const struct lit_script *script, size_t index);

/* The segment on the line that holds `offset`, or NULL. */
const struct lit_segment *lit_segment_at(const struct lit_script *script, size_t offset);

void lit_free(struct lit_script *script);

#endif
