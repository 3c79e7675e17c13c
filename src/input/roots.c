#include "llgrep/input/roots.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): the root takes the path over */
struct root *roots_add(root_vec *roots, enum root_kind kind, char *path, const char *location) {
    VEC_PUSH(roots, (struct root){.kind = kind,
                                  .is_unnamed = kind == ROOT_LISTED,
                                  .path = path,
                                  .location = location ? location : path});
    return VEC_LAST(roots);
}

bool inputs_write_to(const struct inputs *inputs, const struct stat *info) {
    for (size_t i = 0; i < inputs->outputs.len; i++)
        if (file_id_equal(inputs->outputs.items[i], file_id_of(info)))
            return true;
    return false;
}

void roots_free(root_vec *roots) {
    for (size_t i = 0; i < roots->len; i++) {
        free(roots->items[i].path);
        free(roots->items[i].former_path);
    }
    free(roots->items);
}

void inputs_free(struct inputs *inputs) {
    free(inputs->left_out_mlir);
    roots_free(&inputs->roots);
    free(inputs->outputs.items);
    free(inputs->versions.items);
    arena_free(&inputs->paths);
}
