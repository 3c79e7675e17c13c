/* The format of an index: summaries, by the identity and the times of their files.
 *
 * table = header { record } { filter }
 *
 * The records are in the order of their files' identities. Each has a checksum, so it is true or
 * ignored by itself, whatever has happened to the rest. */
#ifndef LLGREP_INDEX_TABLE_H
#define LLGREP_INDEX_TABLE_H

#include "llgrep/index/summary.h"

#include <sys/stat.h>

/* What changes whenever a file does. */
struct stamp {
    uint64_t device, inode, size;
    int64_t modified, changed; /* in nanoseconds */
};

struct stamp stamp_of(const struct stat *info);

struct record {
    struct stamp stamp;
    uint64_t escapes;
    uint8_t read_as, languages; /* as in the summary */
    uint16_t age;               /* how many rewrites it has not been used before */
    uint32_t check;             /* of all that the summary and the stamp are made of */
    uint32_t start, size;       /* of its filter, in units of eight bytes */
};

/* It borrows its bytes. Zero is empty. */
struct table {
    const struct record *records;
    size_t count;
    struct str filters;
};

/* Gives an empty table unless `bytes`, which are aligned, are one of this release. */
struct table table_parse(struct str bytes);

/* Gives the index of the record of the same file, as it is or was. Returns false if there is none.
 */
bool table_find(const struct table *table, const struct stamp *stamp, size_t *index);

/* Gives a record's summary. Fails if it is damaged. */
bool table_summary(const struct table *table, size_t index, struct summary *summary);

/* Zero is empty. */
struct table_builder {
    VEC(struct record) records;
    struct buf filters;
};

/* Of two for one file, the first counts. */
void table_add(struct table_builder *builder, const struct stamp *stamp,
               const struct summary *summary, uint32_t age);

void table_print(struct buf *out, struct table_builder *builder);

void table_builder_free(struct table_builder *builder);

#endif
