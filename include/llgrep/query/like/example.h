/* The code that is given to --like, and the instructions in it that its pattern is made of. */
#ifndef LLGREP_QUERY_LIKE_EXAMPLE_H
#define LLGREP_QUERY_LIKE_EXAMPLE_H

#include "llgrep/lang/expected/transcript.h"
#include "llgrep/query/like/paste.h"

enum {
    MOST_MEMBERS = 100
};

struct example {
    const char *error; /* This says why there is no pattern, or is NULL. */
    size_t line; /* The error, or else the function that was taken, is on this line. It may be 0. */
    size_t left_out;        /* The root does not depend on this many instructions. */
    size_t other_functions; /* This many functions were not taken, not counting Alive2's targets. */

    struct paste paste;
    bool is_from_checks;
    struct transcript transcript;
    struct body body;
    /* The root and all that it depends on, in the order of the text. */
    struct instruction *members[MOST_MEMBERS];
    size_t member_count;
    size_t root; /* This is an index into `members`. */
};

/* `text` holds functions, bare instructions or checks. Free the example even if it has an error. */
struct example *example_read(struct str text);

/* Whether the pattern has this operand. The rest of a call only says where it goes on. */
bool example_keeps(const struct instruction *instruction, const struct operand *operand);

/* The index of the member that defines an operand, or NO_INDEX. */
size_t example_definition(struct example *example, const struct operand *operand);

void example_free(struct example *example);

#endif
