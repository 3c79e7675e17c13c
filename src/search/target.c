#include "llgrep/search/stages.h"

#include <fcntl.h>
#include <unistd.h>

void target_move_to(struct target *target, const struct batch *batch) {
    const struct root *root = &target->inputs->roots.items[batch->root];
    target->batch = batch;
    target->root = root;
    target->version = batch->kind == BATCH_VERSIONS
                          ? &target->inputs->versions.items[batch->entries.start]
                          : NULL;
    target->path.len = 0;
    if (batch->kind == BATCH_ENTRIES) {
        struct str name = batch->dir->entries.items[batch->entries.start].name;
        buf_add_string(&target->path, batch->dir->prefix);
        buf_add(&target->path, name);
        target->location = buf_string(&target->path);
        target->dir = batch->dir->fd;
        target->name = name.ptr;
    } else {
        buf_add_string(&target->path, target->version ? target->version->path : root->path);
        target->location = target->version ? target->version->path : root->location;
        target->dir = AT_FDCWD;
        target->name = root->kind == ROOT_STDIN ? NULL : target->location;
    }
}

bool target_needs_proof(const struct target *target, struct str path) {
    bool is_named = target->version
                        ? target->version->is_named
                        : target->batch->kind == BATCH_ROOT && !target->root->is_unnamed;
    return !is_named && filter_wants_proof(target->inputs->filter, path);
}

int target_open(const struct target *target) {
    return target->name ? file_open(target->dir, target->name) : STDIN_FILENO;
}
