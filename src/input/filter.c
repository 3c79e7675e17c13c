#include "llgrep/input/filter.h"

#include "llgrep/base/path.h"
#include "llgrep/input/glob.h"

enum {
    MOST_EXPANSIONS = 1024
};

bool filter_add_glob(string_vec *globs, struct str glob) {
    size_t budget = MOST_EXPANSIONS;
    return glob_expand(globs, glob, &budget);
}

/* A patch to a test contains RUN lines, but it is not a test. */
static bool is_patch(struct str name) {
    return str_ends_caseless(name, ".patch") || str_ends_caseless(name, ".diff") ||
           str_ends_caseless(name, ".rej");
}

unsigned filter_types(const struct filter *filter) {
    if (filter->types)
        return filter->types;
    return filter->adds_mlir ? STRUCTURED_LANGUAGES : LLVM_LANGUAGES;
}

enum language_id filter_type_of(const struct filter *filter, struct str name) {
    enum language_id type = file_type_of(name);
    return type == LANGUAGE_OTHER && filter->unpacks ? file_type_of_packed(name) : type;
}

static bool takes_type(const struct filter *filter, enum language_id type) {
    return (filter_types(filter) >> type & 1) != 0;
}

bool filter_takes_file(const struct filter *filter, struct str prefix, struct str name) {
    bool included = filter->includes.len > 0 ? glob_any_matches(&filter->includes, prefix, name, "")
                                             : takes_type(filter, filter_type_of(filter, name)) ||
                                                   (filter->lit && !is_patch(name));
    return included && !glob_any_matches(&filter->excludes, prefix, name, "");
}

bool filter_wants_proof(const struct filter *filter, struct str name) {
    return filter->lit && filter->includes.len == 0 &&
           !takes_type(filter, filter_type_of(filter, name));
}

static bool is_pruned(const struct filter *filter, struct str prefix, struct str name) {
    return glob_any_matches(&filter->excludes, prefix, name, "") ||
           glob_any_matches(&filter->excludes, prefix, name, "/");
}

bool filter_enters(const struct filter *filter, struct str prefix, struct str name) {
    return (filter->hidden || !str_starts(name, ".")) && !is_pruned(filter, prefix, name);
}

bool filter_reaches(const struct filter *filter, struct str path, size_t reached) {
    /* An absolute path has no point at which a walk began, so nothing in it counts as hidden. */
    bool unanchored = reached == 0 && str_starts(path, "/");
    for (size_t end; (end = str_find_char(path, reached, '/')) < path.len; reached = end + 1) {
        struct str prefix = str_upto(path, reached);
        struct str name = str_slice(path, reached, end);
        if (name.len == 0 || str_is(name, ".") || str_is(name, ".."))
            continue;
        if (unanchored ? is_pruned(filter, prefix, name) : !filter_enters(filter, prefix, name))
            return false;
    }
    return true;
}

bool filter_takes_path(const struct filter *filter, struct str path, size_t reached) {
    return filter_reaches(filter, path, reached) &&
           filter_takes_file(filter, path_prefix(path), path_base(path));
}

void filter_note_file(const struct filter *filter, struct passed_over *passed, struct str prefix,
                      struct str name) {
    bool is_mlir =
        filter_type_of(filter, name) == LANGUAGE_MLIR && !takes_type(filter, LANGUAGE_MLIR);
    bool is_packed = !filter->unpacks && takes_type(filter, file_type_of_packed(name));
    if ((is_mlir || is_packed) && filter->includes.len == 0 &&
        !glob_any_matches(&filter->excludes, prefix, name, "")) {
        passed->mlir |= is_mlir;
        passed->packed |= is_packed;
    }
}

void filter_note_path(const struct filter *filter, struct passed_over *passed, struct str path,
                      size_t reached) {
    if (filter_reaches(filter, path, reached))
        filter_note_file(filter, passed, path_prefix(path), path_base(path));
}

const char *passed_over_advice(struct passed_over passed) {
    if (passed.mlir && passed.packed)
        return "; for the .mlir files, use -t mlir, and for the packed ones, -z";
    if (passed.mlir)
        return "; for the .mlir files, use -t mlir";
    return passed.packed ? "; for the packed files, use -z" : "";
}

void filter_describe(struct buf *out, const struct filter *filter) {
    if (filter->includes.len + filter->excludes.len > 0) {
        buf_add_string(out, "files that the globs select");
        return;
    }
    unsigned left = filter_types(filter);
    for (enum language_id type = LANGUAGE_IR; left != 0; type++) {
        if (!takes_type(filter, type))
            continue;
        bool is_first = left == filter_types(filter);
        left &= ~(1U << type);
        if (!is_first)
            buf_add_string(out, left ? ", " : " or ");
        buf_printf(out, ".%s", file_type_name(type));
    }
    buf_add_string(out, filter->unpacks ? " files, plain or packed," : " files");
    if (filter->lit)
        buf_add_string(out, filter->unpacks ? " and no lit tests," : ", and no lit tests,");
}

void filter_free(struct filter *filter) {
    string_vec_free(&filter->includes);
    string_vec_free(&filter->excludes);
}
