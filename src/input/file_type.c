#include "llgrep/input/file_type.h"

static const char *const endings[LANGUAGE_COUNT] = {
    [LANGUAGE_IR] = ".ll",
    [LANGUAGE_MIR] = ".mir",
    [LANGUAGE_MLIR] = ".mlir",
};

const char *file_type_name(enum language_id type) {
    assert(type < LANGUAGE_COUNT && endings[type]);
    return endings[type] + strlen(".");
}

enum language_id file_type_of(struct str path) {
    for (enum language_id type = LANGUAGE_IR; type < LANGUAGE_COUNT; type++)
        if (str_ends_caseless(path, endings[type]))
            return type;
    return LANGUAGE_OTHER;
}

struct str path_without_compression(struct str path) {
    static const char *const compressions[] = {".gz", ".xz", ".zst", ".bz2"};
    for (size_t i = 0; i < COUNT_OF(compressions); i++)
        if (str_ends_caseless(path, compressions[i]))
            return str_upto(path, path.len - strlen(compressions[i]));
    return path;
}

static bool names_bitcode(struct str path) {
    return str_ends_caseless(path_without_compression(path), ".bc");
}

bool path_looks_packed(struct str path) {
    return names_bitcode(path) || path_without_compression(path).len < path.len;
}

enum language_id file_type_of_packed(struct str path) {
    if (!path_looks_packed(path))
        return LANGUAGE_OTHER;
    return names_bitcode(path) ? LANGUAGE_IR : file_type_of(path_without_compression(path));
}

const struct host *host_of_unpacked(struct str path) {
    return names_bitcode(path) ? host_named(str_of("ll"))
                               : host_of_path(path_without_compression(path));
}
