/* The value of a term, as it is typed. */
#ifndef LLGREP_QUERY_VALUE_H
#define LLGREP_QUERY_VALUE_H

#include "llgrep/query/field.h"
#include "llgrep/query/problem.h"

enum value_kind {
    VALUE_PLAIN,  /* `*` and `?` are wildcards, except between quotes. */
    VALUE_PHRASE, /* It stands between double quotes. */
    VALUE_REGEX,  /* It stands between slashes. */
};

struct value {
    enum value_kind kind;
    struct str text;   /* This lacks the quotes of a phrase and the slashes of a regex. */
    struct str source; /* The whole query, which `text` points into. */
};

/* Reads the value of a `field` term at `*offset` in `source`, and moves the offset past it. */
bool value_parse(struct value *value, enum field field, struct str source, size_t *offset,
                 struct problem *problem);

/* Adds the value in normal form. */
void value_print(struct buf *out, const struct value *value);

#endif
