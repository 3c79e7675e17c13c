/* --ratchet: no file may have more rows than a baseline allows. */
#ifndef LLGREP_GATE_RATCHET_H
#define LLGREP_GATE_RATCHET_H

#include "llgrep/gate/baseline.h"
#include "llgrep/gate/gate.h"
#include "llgrep/search/sink.h"

struct ratchet {
    struct sink sink;   /* It comes first, so that a sink can be cast to its ratchet. */
    struct sink *shown; /* This sink prints the files that grew. */
    const struct gate *gate;
    const root_vec *roots;
    char *dir;            /* The absolute path of the baseline's directory. */
    string_vec locations; /* The absolute path of each root, or NULL if it is not found. */
    bool existed;
    struct baseline baseline;
    struct map found;       /* The number of rows in each file, by its name in the baseline. */
    string_vec found_paths; /* The same files in the same order, as they are printed. */
};

/* Reads the baseline, which must be for this `query` and these `options`. Then `sink` is ready
 * for a search of `roots`. Reports errors. Free the ratchet either way. */
bool ratchet_open(struct ratchet *ratchet, const struct gate *gate, const root_vec *roots,
                  struct str query, struct str options, struct sink *shown);

/* Gives the verdict on a search without errors, or updates the baseline. */
enum status ratchet_judge(struct ratchet *ratchet);

void ratchet_free(struct ratchet *ratchet);

#endif
