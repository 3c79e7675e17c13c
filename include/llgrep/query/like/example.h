/* The code that is given to --like, and the instructions in it that its pattern is made of. */
#ifndef LLGREP_QUERY_LIKE_EXAMPLE_H
#define LLGREP_QUERY_LIKE_EXAMPLE_H

#include "llgrep/lang/expected/transcript.h"
#include "llgrep/query/like/paste.h"

enum {
    MOST_MEMBERS = 100
};

struct example {
    const char *error; /* Why there is no pattern, or NULL. */
    size_t line; /* The line of the error, or else of the function that was taken. It may be 0. */
    size_t left_out; /* How many instructions are left out, because the root does not need them. */
    size_t other_functions; /* How many functions were not taken. Alive2's targets do not count. */

    struct paste paste;
    bool is_from_checks;
    struct transcript transcript;
    struct body body;
    /* The members are the root and all the instructions that it depends on, in the order of the
     * text. */
    struct instruction *members[MOST_MEMBERS];
    size_t member_count;
    size_t root; /* This is an index into `members`. */
};

/* `text` holds functions, bare instructions or checks. Free the example even if it has an error. */
struct example *example_read(struct str text);

/* Whether the pattern keeps this operand. It leaves out implicit registers, a call's bundles and
 * labels, and the clauses of a `landingpad`. */
bool example_keeps(const struct instruction *instruction, const struct operand *operand);

/* The index of the member that defines an operand, or NO_INDEX. */
size_t example_definition(struct example *example, const struct operand *operand);

void example_free(struct example *example);

#endif
