/* The rows that a search finds in a file, and the sink that they go to. */
#ifndef LLGREP_SEARCH_SINK_H
#define LLGREP_SEARCH_SINK_H

#include "llgrep/input/source.h"
#include "llgrep/lang/document.h"
#include "llgrep/match/match.h"

#include <stdatomic.h>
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
    /* These are in order, and matches that cover the same bytes share one. `func(NOT code:ret)` has
     * no match to show, so its row has no marks. */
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
    size_t number;        /* the line of the banner */
    struct span function; /* its name, in the names of the transitions; empty if it is not known */
    struct span lines;    /* where its rows are, in the text */
};

struct transitions {
    VEC(struct transition) list;
    struct buf names;
};

/* What a sink is shown of one file, on the thread that has searched it. */
struct file_rows {
    struct str path;      /* as printed */
    const char *location; /* a way to it from the current directory; NULL for a nameless stream */
    struct str text;
    const struct row *rows;
    size_t row_count;
    const struct source *source;           /* how the text was saved */
    struct document *document;             /* what is known of the text */
    const struct transitions *transitions; /* only if the sink wants those */
    const match_vec *matches;              /* the matches that start in the matching rows */
    size_t matching_rows;
    bool is_piece;     /* The text is only a piece of the file. */
    const void *value; /* what the sink's `make_value` has returned, or NULL */
};

/* Which rows a sink wants. */
struct row_options {
    size_t most;           /* the most matching rows of one file */
    size_t before, after;  /* lines of context */
    bool function_rows;    /* The first line of a row's function is a row too. */
    bool whole_functions;  /* All of a row's function is context. */
    bool related_rows;     /* The other lines of a match are context. */
    bool function_names;   /* Each row knows the name of its function. */
    bool transitions;      /* Only the dumps in which the query starts to hold give rows. */
    bool all_findings;     /* A line keeps every finding, where a format would show one. */
    bool count_only;       /* The sink needs the number of rows, and does not look at them. */
    bool first_match_only; /* The later matches of a line may be left out. */
};

/* What a sink is given of a file that has rows, or of any piece of a large file, in its turn. */
struct file_result {
    size_t root; /* the index of the root that led to it */
    struct str path;
    size_t matching_rows;
    struct str rendered;
    void *value; /* what `make_value` has returned; `accept` may move things out of it */
    bool is_piece, is_last_piece;
    /* For a piece: the line of its first row, and the `row_group_limit` of its last. */
    struct range numbers;
};

/* Threads call `make_value` and then `render` for different files at once, in no order. `accept`
 * then takes the files in order, one at a time. */
struct sink {
    struct row_options wants;
    bool wants_one_file; /* The search may stop at the first file that has rows. */
    void (*render)(const struct sink *sink, const struct file_rows *file, struct buf *out);
    void (*accept)(struct sink *sink, const struct file_result *file);

    /* A sink that needs more than bytes has these two. The search frees every value, whether or not
     * it was accepted. */
    void *(*make_value)(const struct sink *sink, const struct file_rows *file);
    void (*free_value)(void *value);

    atomic_bool has_enough; /* The search sets this once the sink has its one file. */
    bool repeats_search;    /* The notes about these files have been printed once already. */
    bool takes_pieces;
    bool wants_one_row; /* The search may leave a file after its first row. */
};

#endif
