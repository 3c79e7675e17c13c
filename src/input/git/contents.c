#include "llgrep/input/git/select.h"

#include "llgrep/base/lines.h"
#include "llgrep/input/source.h"

#include <fcntl.h>

static void add_ids(struct buf *ids, const version_vec *versions) {
    for (size_t i = 0; i < versions->len; i++) {
        const struct version *version = &versions->items[i];
        if (version->id.len > 0)
            buf_printf(ids, "%.*s\n", STR_ARG(version->id));
        for (size_t base = 0; base < version->past_count; base++)
            if (version->pasts[base].path)
                buf_printf(ids, "%.*s\n", STR_ARG(version->pasts[base].id));
    }
}

void contents_fetch(const struct repository *repository, const version_vec *versions,
                    const version_vec *deleted) {
    struct buf ids = {0};
    add_ids(&ids, versions);
    if (versions->len > 0) /* Deleted files are read only to find what was renamed from them. */
        add_ids(&ids, deleted);
    if (ids.len > 0)
        repository_fetch_blobs(repository, buf_str(&ids));
    buf_free(&ids);
}

static bool have_same_lines(struct str a, struct str b) {
    struct str line_a;
    struct str line_b;
    while (line_take(&a, &line_a))
        if (!line_take(&b, &line_b) || !str_equal(line_a, line_b))
            return false;
    return b.len == 0;
}

void contents_prefer_disk(struct blobs *blobs, struct version *version) {
    struct source staged = {0};
    struct source saved = {0};
    if (!blobs_read(blobs, version->id, &staged.file) &&
        file_read_entry(&saved.file, AT_FDCWD, version->path) == 0 &&
        decode_source(&staged.decoded, staged.file.bytes) == 0 &&
        decode_source(&saved.decoded, saved.file.bytes) == 0 &&
        have_same_lines(staged.decoded.text, saved.decoded.text))
        version->id.len = 0;
    source_free(&staged);
    source_free(&saved);
}
