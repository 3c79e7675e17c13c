/* What a search finds in a file, and the sink that it goes to. */
#ifndef LLGREP_SEARCH_ROW_H
#define LLGREP_SEARCH_ROW_H

#include "llgrep/base/mem.h"
#include "llgrep/lang/name.h"
#include "llgrep/query/field.h"

#include <stdint.h>

/* The field of the empty match that stands for a unit which holds without any row. */
#define NO_FIELD FIELD_COUNT

struct match {
    struct span span; /* in the file; in a row, it lies within the row's line */
    enum field field;
    uint32_t name; /* one more than an index into the file's `names`, or 0 */
};

typedef VEC(struct match) match_vec;

enum row_kind {
    ROW_MATCH,
    ROW_CONTEXT,
    ROW_FUNCTION, /* the first line of the function that the next match is in */
};

struct row {
    enum row_kind kind;
    size_t number;
    struct span line;            /* in the file, without the line end */
    const struct match *matches; /* in order; none in a unit that holds without a row */
    size_t match_count;
    const struct name *function; /* NULL if there is none, or it was not asked for */
};

struct file_rows {
    struct str path;
    struct str text;
    const struct name *names;
    const struct row *rows;
    size_t row_count;
};

/* Which rows a sink wants. */
struct row_options {
    size_t most;          /* matching rows in a file */
    size_t before, after; /* lines of context */
    bool function_rows;
    bool function_names;
    bool first_match_only; /* of each row; the others may then be left out */
};

/* A file that has rows. */
struct finding {
    size_t root; /* the index of the root that led to it */
    struct str path;
    size_t matching_rows;
    struct str rendered;
};

struct sink {
    struct row_options wants;
    bool wants_one_file; /* the search may stop at the first finding */
    /* Turns rows into bytes. Threads call it at once, in no order. */
    void (*render)(const struct sink *sink, const struct file_rows *file, struct buf *out);
    /* Takes the findings in order, one at a time. */
    void (*accept)(struct sink *sink, const struct finding *finding);
};

#endif
