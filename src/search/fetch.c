#include "llgrep/search/stages.h"

#include <errno.h>
#include <fcntl.h>

static int read_from_disk(const struct target *target, struct file *file) {
    if (target->batch->kind != BATCH_ROOT || target->root->kind == ROOT_LISTED)
        return file_read_entry(file, target->dir, target->name);
    return target->name ? file_read_path(file, target->name) : file_read_operand(file, "-");
}

/* The blobs of the batch's next files are read together with this one. */
static const struct blob *read_blob(struct fetcher *fetcher, const struct target *target) {
    struct range *ahead = &fetcher->versions;
    struct range left = target->batch->entries;
    if (left.start < ahead->start || left.start >= ahead->end) {
        const struct version *versions = target->inputs->versions.items;
        *ahead = (struct range){left.start, left.start};
        for (; ahead->end < MIN(left.end, left.start + MOST_BLOBS_AT_ONCE) &&
               versions[ahead->end].id.len > 0;
             ahead->end++)
            fetcher->blobs[ahead->end - ahead->start].id = versions[ahead->end].id;
        blobs_read_many(target->inputs->blobs, fetcher->blobs, ahead->end - ahead->start);
    }
    return &fetcher->blobs[left.start - ahead->start];
}

static bool is_in_git(const struct target *target) {
    return target->version && target->version->id.len > 0;
}

const char *fetch_bytes(struct fetcher *fetcher, const struct target *target, struct file *file,
                        bool *is_large) {
    if (is_in_git(target)) {
        const struct blob *blob = read_blob(fetcher, target);
        file->bytes = blob->file.bytes;
        return blob->failure;
    }
    int error = read_from_disk(target, file);
    *is_large = error == EFBIG && file->limit > 0;
    return error ? file_explain(error) : NULL;
}

const char *fetch_into_conversion(struct fetcher *fetcher, const struct target *target,
                                  struct conversion *conversion) {
    if (is_in_git(target)) {
        const struct blob *blob = read_blob(fetcher, target);
        return blob->failure ? blob->failure : conversion_open_bytes(conversion, blob->file.bytes);
    }
    int fd = target->name ? target_open(target) : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    return fd < 0 ? strerror(errno) : conversion_open(conversion, fd);
}

bool fetch_failure_is_news(struct fetcher *fetcher, const char *cause) {
    bool is_news = !fetcher->git_has_failed || !blobs_have_failed(cause);
    fetcher->git_has_failed |= blobs_have_failed(cause);
    return is_news;
}

void fetcher_free(struct fetcher *fetcher) {
    for (size_t i = 0; i < COUNT_OF(fetcher->blobs); i++)
        file_free(&fetcher->blobs[i].file);
}
