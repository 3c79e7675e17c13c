#include "llgrep/input/source.h"

#include "llgrep/os/diag.h"

int source_read_path(struct source *source, const char *path) {
    int error = file_read_path(&source->file, path);
    return error ? error : decode_marked(&source->decoded, source->file.bytes);
}

bool source_read_operand(struct source *source, const char *path) {
    int error = file_read_operand(&source->file, path);
    if (!error)
        error = decode_marked(&source->decoded, source->file.bytes);
    if (error)
        return diag_error("%s: %s", file_operand_name(path), file_explain(error));
    return true;
}

void source_free(struct source *source) {
    file_free(&source->file);
    decoded_free(&source->decoded);
}
