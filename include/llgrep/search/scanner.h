/* A thread's means of searching a text: it evaluates the plan, and has the sink render the rows. */
#ifndef LLGREP_SEARCH_SCANNER_H
#define LLGREP_SEARCH_SCANNER_H

#include "llgrep/input/pieces.h"
#include "llgrep/match/eval.h"
#include "llgrep/search/reader.h"
#include "llgrep/search/rows.h"
#include "llgrep/search/transitions.h"

/* How far the rows of a file have come, from piece to piece. Offsets are in the whole file. */
struct progress_in_file {
    uint64_t searched; /* the end of the last piece */
    uint64_t listed;   /* the end of the last row */
    uint64_t last_hit; /* the end of the last matching row */
    size_t rows;       /* how many matching rows there have been */
};

/* What has been learnt of the current file, from all of its text that has been searched. */
struct file_facts {
    unsigned languages; /* This is known only if the plan or the index needs it. */
    bool has_text;      /* At least one byte has been searched. */
    bool has_gap;       /* An error has kept some of the text out. */
    bool is_for_index;  /* The summariser is given the text. */
    struct stamp stamp; /* For the index, this was taken before the file was read. */
};

/* One for each thread. */
struct scanner {
    const struct search *search;
    const struct sink *sink;
    struct piece_rules rules;
    struct reader reader;
    struct eval eval;
    struct source old_source; /* the file as it was before a change */
    struct eval old_eval;     /* the search of that */
    struct rows rows;
    struct tracker tracker;
    struct file_facts facts;
    struct summariser summariser;

    struct cutter cutter;
    bool is_cutting; /* The current file has more pieces. */
    struct progress_in_file progress;
};

void scanner_init(struct scanner *scanner, const struct search *search, const struct sink *sink);

/* Fails with a message if matching gave up. `number` is that of the text's first line, or 0 if only
 * the path has been matched. */
bool scanner_check_engine(const struct eval *eval, size_t number, struct results *results);

/* Finds the matches in a text whose first line has `number`. An earlier piece has had the first
 * `searched` bytes of it. Fails with a message. */
bool scanner_evaluate(struct scanner *scanner, struct str text, size_t number, size_t searched,
                      struct results *results);

/* Builds the rows of the text that has been evaluated, and returns how many match. In a log, it is
 * the transitions that count. */
size_t scanner_build_rows(struct scanner *scanner, const struct row_options *options,
                          const struct patched_file *patched, struct results *results);

/* Adds the result of the current file, with the rows that have been built. */
void scanner_add_result(struct scanner *scanner, struct file_result file, struct results *results);

/* Evaluates, builds the rows and adds the result, for the file that the reader has loaded. */
void scanner_search_whole(struct scanner *scanner, const struct patched_file *patched,
                          struct results *results);

void scanner_free(struct scanner *scanner);

#endif
