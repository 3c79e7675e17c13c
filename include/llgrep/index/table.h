/* The format of an index: summaries, by the identity and the times of their files.
 *
 * table = header { record } { filter }
 *
 * The records are sorted by inode and device. Each has a checksum of its own, so a damaged record
 * is ignored and the others can still be used. */
#ifndef LLGREP_INDEX_TABLE_H
#define LLGREP_INDEX_TABLE_H

#include "llgrep/index/summary.h"

#include <sys/stat.h>

/* One state of one file. Any change to the file gives it a different stamp. */
struct stamp {
    uint64_t device, inode, size;
    int64_t modified, changed; /* in nanoseconds */
};

struct stamp stamp_of(const struct stat *info);

struct record {
    struct stamp stamp;
    uint64_t escapes;
    uint8_t read_as, languages; /* These are as in the summary. */
    uint16_t age;               /* How many merges it has gone through since it was last used. */
    uint32_t check;             /* The checksum of the stamp and the summary. */
    uint32_t start, size;       /* Where its filter lies, in units of eight bytes. */
};

/* It borrows its bytes. Zero is empty. */
struct table {
    const struct record *records;
    size_t count;
    struct str filters;
};

/* `bytes` must be aligned. If they are not a table that this release wrote, the result is empty. */
struct table table_parse(struct str bytes);

/* Finds the record with the stamp's inode and device. It may describe an older state of the file.
 */
bool table_find(const struct table *table, const struct stamp *stamp, size_t *index);

/* Gives a record's summary. Fails if it is damaged. */
bool table_summary(const struct table *table, size_t index, struct summary *summary);

/* Zero is empty. */
struct table_builder {
    VEC(struct record) records;
    struct buf filters;
};

/* Adds a record. If one file gets two, the first is kept. */
void table_add(struct table_builder *builder, const struct stamp *stamp,
               const struct summary *summary, uint32_t age);

void table_print(struct buf *out, struct table_builder *builder);

void table_builder_free(struct table_builder *builder);

#endif
