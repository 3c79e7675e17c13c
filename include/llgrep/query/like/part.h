/* A part of an example is one of its members, with some of those that it depends on. */
#ifndef LLGREP_QUERY_LIKE_PART_H
#define LLGREP_QUERY_LIKE_PART_H

#include "llgrep/query/like/example.h"

struct example_part {
    size_t root;
    bool has[MOST_MEMBERS];
};

typedef VEC(struct example_part) example_part_vec;

struct example_part part_whole(const struct example *example);
struct example_part part_of_one(size_t member);

/* Adds the parts that have one more member than `part`, unless `parts` has them already. */
void part_add_larger(example_part_vec *parts, struct example *example,
                     const struct example_part *part);

/* Whether `part` has all the members of `other`. */
bool part_contains(const struct example_part *part, const struct example_part *other);

#endif
