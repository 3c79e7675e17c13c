/* What is wrong with a query, and where. */
#ifndef LLGREP_QUERY_PROBLEM_H
#define LLGREP_QUERY_PROBLEM_H

#include "llgrep/base/buf.h"

/* Zero is no problem. Free `message` after one. */
struct problem {
    struct str source; /* The whole query. */
    const char *what;  /* What the source is, such as a template. It is NULL for a query. */
    size_t offset;
    struct buf message; /* The cause, and the likely fix. */
};

/* Records a problem at `place`, which points into `source`. Returns false. */
bool problem_set(struct problem *problem, struct str source, const char *place, const char *format,
                 ...) PRINTF_LIKE(4, 5);
void problem_vset(struct problem *problem, struct str source, const char *place, const char *format,
                  va_list args) PRINTF_LIKE(4, 0);

/* Prints the message, and the query with a caret under the place. */
void problem_report(const struct problem *problem);

#endif
