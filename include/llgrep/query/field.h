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

/* What a field's value stands for. This decides how term.c compiles it. */
enum value_meaning {
    MEANS_NAME,   /* A whole name, with or without a sigil. */
    MEANS_WORDS,  /* Whole words, in either case. */
    MEANS_TOKENS, /* Whole tokens of IR. */
    MEANS_TEXT,   /* Text that is not part of a longer name. Dashes may come before it. */
    MEANS_PREFIX, /* A whole FileCheck prefix. */
    MEANS_INSTRUCTION,
    MEANS_ATTRIBUTE,
    MEANS_RULE,
    MEANS_PASS,
    MEANS_PATH,
};

/* How much of a file must be at hand to find a match, from the least to the most. */
enum reach {
    REACH_LINE, /* The text up to the end of the match's line. */
    REACH_FUNCTION,
    REACH_MODULE, /* In a log, a module is one dump. */
    REACH_FILE,
};

struct field_info {
    const char *name;
    enum value_meaning meaning;
    unsigned cost; /* A rough rank. The terms of an AND are tried cheapest first. */
    /* If two terms match the same bytes, the output names the field with the lower number. */
    unsigned precedence;
    enum reach reach;
    unsigned languages; /* The set of languages in which it can match, or 0 for any text. */
    /* It matches RUN commands. A command may span lines, and it belongs to every function. */
    bool of_commands;
    bool may_see_checks; /* --with-checks applies to it. */
    const char *summary;
};

extern const struct field_info fields[FIELD_COUNT];

/* Returns false if no field has that name. */
bool field_named(struct str name, enum field *field);

/* Gives the field that someone who typed `name` probably meant. Returns false if none is close. */
bool field_nearest(struct str name, enum field *nearest);

#endif
