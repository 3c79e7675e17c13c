/* What a batch of files gave, kept until its turn to be reported. */
#ifndef LLGREP_SEARCH_RESULTS_H
#define LLGREP_SEARCH_RESULTS_H

#include "llgrep/search/search.h"
#include "llgrep/search/sink.h"

enum result_kind {
    RESULT_FILE,
    RESULT_NOTE,
    RESULT_ERROR,
};

struct result {
    enum result_kind kind;
    struct span path;        /* where a file's path is, in the `bytes` of the results */
    struct span bytes;       /* where its rendered rows are, or the message */
    struct file_result file; /* Its two strings are filled in on delivery. */
};

/* Zero is empty. */
struct results {
    VEC(struct result) list;
    struct buf bytes;
    struct totals totals; /* Rows, matching files and errors are counted only on delivery. */
    bool is_urgent;       /* These are to be delivered before the search goes on. */
};

/* Returns false, so that a failing function can return it. */
bool results_add_error(struct results *results, const char *format, ...) PRINTF_LIKE(2, 3);

void results_add_note(struct results *results, struct str message);

/* Has `sink` render the rows, and adds them with `file`. */
void results_add_file(struct results *results, const struct sink *sink, struct file_rows rows,
                      struct file_result file);

/* Gives the files to `sink` and the messages to standard error, and adds to `total`. It stops
 * after one file if the sink wants only one. Leaves `results` empty. */
void results_deliver(struct results *results, struct sink *sink, struct totals *total);

void results_free(struct results *results, const struct sink *sink);

#endif
