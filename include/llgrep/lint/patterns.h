/* What the patterns of the live directives have in them: variables, and parts that are flawed. */
#ifndef LLGREP_LINT_PATTERNS_H
#define LLGREP_LINT_PATTERNS_H

#include "llgrep/lang/document.h"
#include "llgrep/lang/lit/parts.h"

enum mention_kind {
    MENTION_DEFINITION,
    MENTION_USE,
    MENTION_LABEL, /* a `-LABEL` directive, which mentions no variable but divides the others */
};

struct mention {
    const struct live_directive *directive;
    struct span name;
    size_t variable; /* Each name has two numbers: an even one for a string, and the next for a
                        number. */
    enum mention_kind kind;
    /* Under some command, the variable has a value here, or has none that is from the same label.
     */
    bool is_ever_set, is_ever_fresh;
};

/* Something in a pattern that FileCheck rejects. */
struct flaw {
    const struct live_directive *directive;
    struct span span;
    const char *error;
    bool is_in_regex;
};

enum suspect_kind {
    SUSPECT_UNDEFINED, /* a use of a variable that has no value */
    SUSPECT_LEAKED,    /* a use of a variable that was defined under an earlier label */
    SUSPECT_REDEFINED, /* a second definition under one label */
};

/* A mention that may be a fault when `checker` reads the file. */
struct suspect {
    enum suspect_kind kind;
    const struct mention *mention;
    const struct mention *definition; /* the last one before it, or NULL */
    const struct mention *label;      /* the one that stands above that definition, or NULL */
    const struct checker *checker;
};
typedef VEC(struct suspect) suspect_vec;

/* Zero is ready for use, and reading again reuses the memory. */
struct patterns {
    VEC(struct mention) mentions; /* in the order in which FileCheck meets them */
    VEC(struct flaw) flaws;
    struct map names;
    bool has_numbers;     /* Some variable is numeric. */
    suspect_vec suspects; /* by command, and then in order */
    part_vec parts;
};

/* Parses the patterns, and gives the mentions and the flaws. */
void patterns_read(struct patterns *patterns, struct document *document);

/* Follows the variables as each FileCheck command would, and gives the suspects. */
void patterns_follow(struct patterns *patterns, struct document *document);

static inline bool mention_is_numeric(const struct mention *mention) {
    return mention->variable % 2 == 1;
}

/* The whole `[[...]]` of a mention. `parts` is working memory, and holds the result. */
const struct part *mention_part(const struct mention *mention, struct str text, part_vec *parts);

void patterns_free(struct patterns *patterns);

#endif
