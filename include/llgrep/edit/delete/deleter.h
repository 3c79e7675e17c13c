/* What the files behind --delete share. Each match selects the whole thing that it lies in. A thing
 * stays if something that stays needs it, and the other things go. */
#ifndef LLGREP_EDIT_DELETE_DELETER_H
#define LLGREP_EDIT_DELETE_DELETER_H

#include "llgrep/edit/proposal.h"
#include "llgrep/lang/symbols.h"

#define STILL_USED "is still used"

enum thing_kind {
    THING_INSTRUCTION, /* an instruction of IR or MIR, or an operation of MLIR */
    THING_GLOBAL,      /* anything at the top level, other than a function */
    THING_FUNCTION,
    THING_COMMENT, /* a directive or another comment, up to the end of its line */
    THING_COMMAND,
};

/* Why a thing stays. The message is `name`, `what` and the line of `offset`, as in "%x is still
 * used on line 7". If `offset` is NO_INDEX, the message is only `what`. */
struct reason {
    const char *what;
    struct str name;
    size_t offset;
};

struct thing {
    enum thing_kind kind;
    struct span span;
    size_t selected_at;
    const struct term *term; /* This term has selected it. */
    size_t number;           /* the numbered value of IR that it defines, or NO_INDEX */
    bool is_output;          /* It checks code that is deleted too, so the output loses a line. */
    struct reason stays;     /* Its `what` is NULL if the thing goes. */
};

typedef VEC(struct thing) thing_vec;

/* If the thing at the index `user` stays, so must the one at `needed`. */
struct need {
    size_t user, needed;
    struct reason reason;
};

struct deleter {
    struct proposal *proposal;
    struct document *document;
    struct symbols symbols;
    thing_vec things; /* These are in order, and lie apart. */
    VEC(struct need) needs;
    VEC(size_t) gaps; /* The things at these offsets leave gaps in the numbers of values. */
};

/* select.c fills `things`, and refuses the matches that lie in none. */
void delete_select(struct deleter *deleter);

/* These find the things that others need. They are in uses.c, numbers.c and checks.c. */
void delete_follow_uses(struct deleter *deleter);
void delete_follow_numbers(struct deleter *deleter);
void delete_follow_checks(struct deleter *deleter);

/* pairs.c makes instructions and their checks go or stay together. Once it is settled what goes, it
 * notes the first instruction whose checks the query has no way to select. */
void delete_pair_checks(struct deleter *deleter);
void delete_note_unpaired(struct deleter *deleter);

/* Edits the `-NEXT` and `-SAME` directives whose previous line has gone. */
void delete_mend_checks(struct deleter *deleter);

/* The index of the thing that holds `offset`, or NO_INDEX. */
size_t deleter_thing_at(const struct deleter *deleter, size_t offset);

/* Says that the text at the reason's offset needs the thing at `index`. The thing then stays,
 * unless that text is deleted too. */
void deleter_add_need(struct deleter *deleter, size_t index, struct reason reason);

#endif
