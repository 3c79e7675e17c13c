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
    size_t root;
    size_t matching_rows;
    struct span path;  /* of a file, in `bytes` */
    struct span bytes; /* the rendered rows, or the message */
    bool is_piece, is_last_piece;
    struct range numbers;
};

/* Zero is empty. */
struct results {
    VEC(struct result) list;
    struct buf bytes;
    struct totals totals; /* files and bytes; the rest is counted on delivery */
    bool is_urgent;       /* it is to be delivered before the search goes on */
};

/* Returns false, so that a failing function can return it. */
bool results_add_error(struct results *results, const char *format, ...) PRINTF_LIKE(2, 3);

void results_add_note(struct results *results, struct str message);

/* Gives the files to `sink` and the messages to standard error, and adds to `total`. It stops
 * after one file if the sink wants only one. Leaves `results` empty. */
void results_deliver(struct results *results, struct sink *sink, struct totals *total);

void results_free(struct results *results);

#endif
