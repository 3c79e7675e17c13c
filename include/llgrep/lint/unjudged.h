/* Counts the tests whose RUN lines do not tell all, and the substitutions that -D could explain. */
#ifndef LLGREP_LINT_UNJUDGED_H
#define LLGREP_LINT_UNJUDGED_H

#include "llgrep/lang/document.h"

/* Zero is empty. */
struct unjudged {
    size_t tests;
    struct map substitutions; /* For each, this has the number of those tests that need it. */
};

/* Counts `document` if it is such a test. */
void unjudged_count(struct unjudged *unjudged, struct document *document);

void unjudged_add(struct unjudged *total, const struct unjudged *part);

/* Adds the lines that --stats prints. There are none if every test could be judged. */
void unjudged_describe(struct buf *out, const struct unjudged *unjudged);

static inline void unjudged_free(struct unjudged *unjudged) {
    map_free(&unjudged->substitutions);
}

#endif
