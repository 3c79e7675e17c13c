/* What the entries of a patch add up to. A series of commits can change a file many times, and each
 * change moves the lines that the earlier ones added. */
#ifndef LLGREP_INPUT_SERIES_H
#define LLGREP_INPUT_SERIES_H

#include "llgrep/input/patch.h"

/* A file as the patch leaves it. */
struct patched_file {
    const struct patch_entry *entry; /* The file's last entry, which has its final path. */
    const char *former_path;         /* what it was called before the patch, if that differs */
    bool is_copy;
    enum patch_content content;
    patch_line_vec
        lines; /* The lines that the patch shows, in order. The `changed` ones are new. */
};

enum series_order {
    OLDEST_FIRST, /* as `git format-patch` prints commits */
    NEWEST_FIRST, /* as `git log` does */
    SIDE_BY_SIDE, /* no series: every entry shows the file as it is now */
};

struct series {
    VEC(struct patched_file) files; /* without the deleted ones */
    bool order_matters;             /* some file has more than one entry */
    size_t conflicts; /* How many entries do not fit the file as earlier ones left it. */
};

/* The series borrows the entries. */
struct series series_apply(const patch_vec *entries, enum series_order order);

void series_free(struct series *series);

size_t patched_added_count(const struct patched_file *file);
bool patched_adds_line(const struct patched_file *file, size_t number);

/* The number of the first added line that `text` does not have, or 0. With `context_too`, all the
 * lines that the patch shows count. */
size_t patched_find_mismatch(const struct patched_file *file, struct str text, bool context_too);

#endif
