/* What the patterns of the live directives have in them: variables, and parts that are flawed. */
#ifndef LLGREP_LINT_PATTERNS_H
#define LLGREP_LINT_PATTERNS_H

#include "llgrep/lang/document.h"
#include "llgrep/lang/lit/parts.h"

enum event_kind {
    EVENT_DEFINITION,
    EVENT_USE,
    EVENT_LABEL, /* a `-LABEL` directive, which has no variable but divides the other events */
};

/* Something that matters to FileCheck's variables. */
struct event {
    const struct live_directive *directive;
    struct span name;
    /* A string has the number 2 * N, where N is the index of its name. A numeric variable of the
     * same name has 2 * N + 1. */
    size_t variable;
    enum event_kind kind;
    bool is_ever_set;   /* It is a use, and under some command the variable has a value here. */
    bool is_ever_fresh; /* It is a definition, and under some command the first since the label. */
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

/* An event that may be a fault when `checker` reads the file. */
struct suspect {
    enum suspect_kind kind;
    const struct event *event;
    const struct event *definition; /* the variable's last definition, or NULL */
    const struct event *label;      /* the label above that definition, or NULL */
    const struct checker *checker;
};
typedef VEC(struct suspect) suspect_vec;

/* Zero is ready for use, and reading again reuses the memory. */
struct patterns {
    VEC(struct event) events; /* in the order in which FileCheck meets them */
    VEC(struct flaw) flaws;
    struct map names;
    bool has_numbers;     /* Some variable is numeric. */
    suspect_vec suspects; /* by command, and then in order */
    part_vec parts;
};

/* Parses the patterns, and fills `events` and `flaws`. */
void patterns_read(struct patterns *patterns, struct document *document);

/* Follows the variables as each FileCheck command would, and fills `suspects`. */
void patterns_find_suspects(struct patterns *patterns, struct document *document);

static inline bool event_is_numeric(const struct event *event) {
    return event->variable % 2 == 1;
}

/* The whole `[[...]]` of a definition or a use. The result points into `parts`. */
const struct part *event_part(const struct event *event, struct str text, part_vec *parts);

void patterns_free(struct patterns *patterns);

#endif
