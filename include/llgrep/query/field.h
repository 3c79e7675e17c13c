/* The fields of the query language: one table for parsing, planning, help and completions. */
#ifndef LLGREP_QUERY_FIELD_H
#define LLGREP_QUERY_FIELD_H

#include "llgrep/base/str.h"

enum field {
    FIELD_REFS,
    FIELD_DEFS,
    FIELD_USES,
    FIELD_FULL,
    FIELD_CODE,
    FIELD_IR,
    FIELD_MIR,
    FIELD_INST,
    FIELD_ATTR,
    FIELD_CHECK,
    FIELD_RUN,
    FIELD_COMMENT,
    FIELD_UNUSED,
    FIELD_DEAD,
    FIELD_LINT,
    FIELD_PASS,
    FIELD_PATH,
    FIELD_COUNT,
};

/* What a field's value stands for. */
enum value_meaning {
    MEANS_NAME,   /* a whole name, with or without a sigil */
    MEANS_WORDS,  /* text that touches no word character, in either case */
    MEANS_TOKENS, /* whole IR tokens */
    MEANS_TEXT,   /* text that touches no name character, leading dashes aside */
    MEANS_PREFIX, /* a whole FileCheck prefix */
    MEANS_INSTRUCTION,
    MEANS_ATTRIBUTE,
    MEANS_RULE,
    MEANS_PASS,
    MEANS_PATH,
};

/* How much of a file must be at hand to find a match, from the least to the most. */
enum reach {
    REACH_LINE, /* the text up to it */
    REACH_FUNCTION,
    REACH_MODULE, /* in a log, that is one dump */
    REACH_FILE,
};

struct field_info {
    const char *name;
    enum value_meaning meaning;
    unsigned cost; /* a rough rank: the terms of an AND are tried cheapest first */
    /* Where two terms match the same bytes, the output names the field that is lower in this. */
    unsigned precedence;
    enum reach reach;
    unsigned languages; /* It finds nothing outside this set of languages. 0 stands for any text. */
    /* It matches RUN commands. A command may span lines, and it belongs to every function. */
    bool of_commands;
    bool may_see_checks; /* --with-checks applies to it */
    const char *summary;
};

extern const struct field_info fields[FIELD_COUNT];

/* Returns false if no field has that name. */
bool field_named(struct str name, enum field *field);

/* Gives the field that someone who typed `name` probably meant. Returns false if none is close. */
bool field_nearest(struct str name, enum field *nearest);

#endif
