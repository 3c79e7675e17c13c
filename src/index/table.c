#include "llgrep/index/table.h"

#include "llgrep/base/map.h"
#include "llgrep/base/version.h"
#include "llgrep/os/platform.h"

#include <stddef.h>

enum {
    UNIT = 8 /* A record counts the bytes of its filter in units of this size. */
};

struct header {
    char magic[48];
    uint64_t count, filters_size;
};

/* The last number changes with the format, and with the meaning of a summary. */
static const char magic[sizeof((struct header){0}).magic] = "llgrep " LLGREP_VERSION " index 2\n";

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

struct stamp stamp_of(const struct stat *info) {
    struct file_times times = platform_file_times(info);
    return (struct stamp){(uint64_t)info->st_dev, info->st_ino, (uint64_t)info->st_size,
                          nanoseconds(times.modified), nanoseconds(times.changed)};
}

struct table table_parse(struct str bytes) {
    struct header header;
    if (bytes.len < sizeof header)
        return (struct table){0};
    memcpy(&header, bytes.ptr, sizeof header);
    bytes = str_from(bytes, sizeof header);
    if (memcmp(header.magic, magic, sizeof magic) != 0 ||
        header.count > bytes.len / sizeof(struct record) ||
        header.filters_size != bytes.len - header.count * sizeof(struct record))
        return (struct table){0};
    return (struct table){(const void *)bytes.ptr, (size_t)header.count,
                          str_from(bytes, bytes.len - (size_t)header.filters_size)};
}

static int compare_files(const void *left, const void *right) {
    const struct stamp *a = left;
    const struct stamp *b = right;
    if (a->inode != b->inode)
        return a->inode < b->inode ? -1 : 1;
    return (a->device > b->device) - (a->device < b->device);
}

bool table_find(const struct table *table, const struct stamp *stamp, size_t *index) {
    const struct record *found = table->count > 0 ? bsearch(stamp, table->records, table->count,
                                                            sizeof *found, compare_files)
                                                  : NULL;
    *index = found ? (size_t)(found - table->records) : 0;
    return found != NULL;
}

static uint32_t check_of(const struct record *record, struct str filter) {
    struct str lasting_fields = {(const char *)record, offsetof(struct record, age)};
    return (uint32_t)(str_hash_quickly(lasting_fields) * 31 + str_hash_quickly(filter));
}

bool table_summary(const struct table *table, size_t index, struct summary *summary) {
    const struct record *record = &table->records[index];
    if (record->size == 0 || (uint64_t)record->start + record->size > table->filters.len / UNIT)
        return false;
    *summary = (struct summary){
        record->escapes,
        {table->filters.ptr + (size_t)record->start * UNIT, (size_t)record->size * UNIT},
        record->read_as,
        record->languages};
    return record->check == check_of(record, summary->filter);
}

void table_add(struct table_builder *builder, const struct stamp *stamp,
               const struct summary *summary, uint32_t age) {
    struct record record = {*stamp,
                            summary->escapes,
                            (uint8_t)summary->read_as,
                            (uint8_t)summary->languages,
                            (uint16_t)age,
                            .start = (uint32_t)(builder->filters.len / UNIT),
                            .size = (uint32_t)(summary->filter.len / UNIT)};
    record.check = check_of(&record, summary->filter);
    buf_add(&builder->filters, summary->filter);
    VEC_PUSH(&builder->records, record);
}

static int compare_records(const void *left, const void *right) {
    int order = compare_files(left, right);
    return order != 0 ? order
                      : compare_sizes(((const struct record *)left)->start,
                                      ((const struct record *)right)->start);
}

void table_print(struct buf *out, struct table_builder *builder) {
    struct record *records = builder->records.items;
    VEC_SORT(&builder->records, compare_records);
    struct header header = {0};
    memcpy(header.magic, magic, sizeof magic);
    for (size_t i = 0; i < builder->records.len; i++) {
        if (header.count == 0 || compare_files(&records[header.count - 1], &records[i]) != 0) {
            records[header.count++] = records[i];
            header.filters_size += (uint64_t)records[i].size * UNIT;
        }
    }
    builder->records.len = (size_t)header.count;

    buf_add(out, (struct str){(const char *)&header, sizeof header});
    for (uint32_t i = 0, start = 0; i < header.count; start += records[i++].size) {
        struct record record = records[i];
        record.start = start;
        buf_add(out, (struct str){(const char *)&record, sizeof record});
    }
    for (size_t i = 0; i < header.count; i++)
        buf_add(out, (struct str){builder->filters.ptr + (size_t)records[i].start * UNIT,
                                  (size_t)records[i].size * UNIT});
}

void table_builder_free(struct table_builder *builder) {
    free(builder->records.items);
    buf_free(&builder->filters);
}
