/* The rows that a search finds in a file, and the sink that they go to. */
#ifndef LLGREP_SEARCH_SINK_H
#define LLGREP_SEARCH_SINK_H

#include "llgrep/input/source.h"
#include "llgrep/lang/document.h"
#include "llgrep/match/match.h"

#include <stdint.h>

/* The part of a match that lies in its row. */
struct mark {
    struct span span;
    const struct match *match;
};

enum row_kind {
    ROW_MATCH,
    ROW_CONTEXT,
    ROW_FUNCTION, /* the first line of the function that the next match is in */
};

struct row {
    enum row_kind kind;
    size_t number;
    struct span line; /* in the file, without the line end */
    /* In order, and one for all the matches that cover the same bytes. A unit that holds without a
     * row has none. */
    const struct mark *marks;
    size_t mark_count;
    const struct name *function; /* NULL if there is none, or it was not asked for */
};

/* The last line that would continue the group of rows that ends with `row`. As in git grep, the
 * first line of a function or a dump belongs to the group after it, wherever that starts. */
static inline size_t row_group_limit(const struct row *row) {
    return row->kind == ROW_FUNCTION ? SIZE_MAX : row->number + 1;
}

/* The first finding among a row's matches, or NULL. */
static inline const struct finding *row_finding(const struct row *row) {
    for (size_t i = 0; i < row->mark_count; i++)
        if (match_finding(row->marks[i].match))
            return match_finding(row->marks[i].match);
    return NULL;
}

/* A dump in which the query starts or stops to hold for a function. */
struct transition {
    bool starts;
    const struct dump *dump;
    size_t number;        /* of the banner's line */
    struct span function; /* its name, in the names of the transitions; empty if it is not known */
    struct span lines;    /* where its rows are, in the text */
};

struct transitions {
    VEC(struct transition) list;
    struct buf names;
};

struct file_rows {
    struct str path;      /* as printed */
    const char *location; /* a way to it from the current directory; NULL for standard input */
    struct str text;
    const struct row *rows;
    size_t row_count;
    const struct source *source;           /* how the text was saved */
    struct document *document;             /* what is known of it */
    const struct transitions *transitions; /* if those are wanted */
    const match_vec *matches;              /* the matches that start in the matching rows */
    size_t matching_rows;
    bool is_piece; /* the text is only a piece of the file's */
};

/* Which rows a sink wants. */
struct row_options {
    size_t most;          /* matching rows in a file */
    size_t before, after; /* lines of context */
    bool function_rows;
    bool whole_functions; /* as context around each row */
    bool related_rows;    /* as context: the other lines of each match */
    bool function_names;
    bool transitions;      /* only the rows with which the query starts to hold */
    bool all_findings;     /* of each line, where a format would show one */
    bool count_only;       /* the rows are not looked at */
    bool first_match_only; /* of each row; the others may then be left out */
};

/* A file that has rows, or any piece of a large one. */
struct file_result {
    size_t root; /* the index of the root that led to it */
    struct str path;
    size_t matching_rows;
    struct str rendered;
    bool is_piece, is_last_piece;
    struct range numbers; /* of a piece: its first row's line, and its last row's group limit */
};

struct sink {
    struct row_options wants;
    bool wants_one_file; /* the search may stop at the first file that has rows */
    /* Turns rows into bytes. Threads call it at once, in no order. */
    void (*render)(const struct sink *sink, const struct file_rows *file, struct buf *out);
    /* Takes the files in order, one at a time. */
    void (*accept)(struct sink *sink, const struct file_result *file);

    bool takes_pieces;
    bool wants_one_row; /* of each file, if that saves reading the rest */
};

#endif
