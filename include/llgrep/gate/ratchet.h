/* --ratchet: no file may have more rows than a baseline allows. */
#ifndef LLGREP_GATE_RATCHET_H
#define LLGREP_GATE_RATCHET_H

#include "llgrep/gate/baseline.h"
#include "llgrep/gate/gate.h"
#include "llgrep/search/sink.h"

struct ratchet {
    struct sink sink;   /* first, so that the two convert */
    struct sink *shown; /* takes the files that grew */
    const struct gate *gate;
    const root_vec *roots;
    char *dir;            /* the baseline's, absolute */
    string_vec locations; /* each root's, absolute; NULL if it cannot be found */
    bool existed;
    struct baseline baseline;
    struct map found;       /* rows, by the baseline's name for the file */
    string_vec found_paths; /* as printed, in the order of `found` */
};

/* Reads the baseline, which must be for this `query` and these `options`. Then `sink` is ready
 * for a search of `roots`. Reports errors. Free the ratchet either way. */
bool ratchet_open(struct ratchet *ratchet, const struct gate *gate, const root_vec *roots,
                  struct str query, struct str options, struct sink *shown);

/* Gives the verdict on a search without errors, or updates the baseline. */
enum status ratchet_judge(struct ratchet *ratchet);

void ratchet_free(struct ratchet *ratchet);

#endif
