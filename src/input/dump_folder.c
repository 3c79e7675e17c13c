#include "llgrep/input/dump_folder.h"

#include "llgrep/base/path.h"

#include <fcntl.h>

struct dump_file {
    char *path;
    struct str numbers; /* The `12` or `1_0` that its name starts with. */
    /* The files of one log share a directory. LLVM's also share the hash of their module. */
    struct str directory, module;
};

typedef VEC(struct dump_file) dump_file_vec;

/* llvm-name = number "-" hash "-" ... ( "-before" | "-after" | "-invalidated" ) ".ll" */
static bool read_llvm_name(struct dump_file *file, struct str name) {
    file->numbers = str_upto(name, str_skip(name, 0, CHAR_DIGIT));
    struct str rest = str_from(name, file->numbers.len);
    file->directory = path_prefix(str_of(file->path));
    return file->numbers.len > 0 && str_take(&rest, "-") &&
           str_take_field(&rest, '-', &file->module) && str_all(file->module, CHAR_HEX) &&
           (str_ends(rest, "-before.ll") || str_ends(rest, "-after.ll") ||
            str_ends(rest, "-invalidated.ll"));
}

/* mlir-name = number "_" { number "_" } pass ".mlir"
 *
 * MLIR makes a directory for each nested operation, and adds a number to the name for each level.
 * So the top directory of the log is one level up for each number after the first. */
static bool read_mlir_name(struct dump_file *file, struct str name) {
    size_t end = 0;
    struct str directory = path_prefix(str_of(file->path));
    for (size_t next; (next = str_skip(name, end, CHAR_DIGIT)) > end && str_peek(name, next) == '_';
         end = next + 1)
        if (end > 0 && str_drop(&directory, "/"))
            directory = path_prefix(directory);
    *file = (struct dump_file){file->path, str_upto(name, end), directory, str_of("")};
    return end > 0 && str_ends(name, ".mlir");
}

/* Adds the files under the directory `name`, whose path is `prefix`. Fails if the filter takes a
 * file that is not a dump. It also fails if a directory cannot be read; the walk reports that. */
static bool find_dumps(dump_file_vec *files, int parent, const char *name, struct str prefix,
                       const struct filter *filter) {
    struct dir *dir = dir_open(parent, name, prefix, false);
    bool has_only_dumps = dir && !dir->error;
    for (size_t i = 0; has_only_dumps && i < dir->entries.len; i++) {
        const struct entry *entry = &dir->entries.items[i];
        struct buf path = {0};
        buf_printf(&path, "%.*s%s%s", STR_ARG(prefix), entry->name.ptr,
                   entry->type == ENTRY_DIRECTORY ? "/" : "");
        if (entry->type == ENTRY_DIRECTORY) {
            has_only_dumps = !filter_enters(filter, prefix, entry->name) ||
                             find_dumps(files, dir->fd, entry->name.ptr, buf_str(&path), filter);
        } else if (filter_takes_file(filter, prefix, entry->name)) {
            VEC_PUSH(files, (struct dump_file){.path = str_copy(buf_str(&path))});
            struct dump_file *file = VEC_LAST(files);
            struct str base = path_without_compression(path_base(str_of(file->path)));
            has_only_dumps = read_llvm_name(file, base) || read_mlir_name(file, base);
        }
        buf_free(&path);
    }
    dir_release(dir);
    return has_only_dumps;
}

static int compare_logs(const struct dump_file *a, const struct dump_file *b) {
    int order = str_compare(a->directory, b->directory);
    return order != 0 ? order : str_compare(a->module, b->module);
}

/* `1_` comes before `1_0_`: the first is a pass over the module, and the second is the pass after
 * it, over one of the module's functions. */
static int compare_numbers(struct str a, struct str b) {
    for (size_t x, y; str_take_number(&a, &x); str_take(&a, "_"), str_take(&b, "_")) {
        if (!str_take_number(&b, &y))
            return 1;
        if (x != y)
            return compare_sizes(x, y);
    }
    return b.len > 0 ? -1 : 0;
}

static bool is_before_pass(const struct dump_file *file) {
    return str_ends(path_without_compression(str_of(file->path)), "-before.ll");
}

static int compare_dump_files(const void *left, const void *right) {
    const struct dump_file *a = left;
    const struct dump_file *b = right;
    int order = compare_logs(a, b);
    if (order == 0)
        order = compare_numbers(a->numbers, b->numbers);
    if (order == 0)
        order = is_before_pass(b) - is_before_pass(a);
    return order != 0 ? order : strcmp(a->path, b->path);
}

void dump_folders_expand(struct inputs *inputs) {
    struct filter filter = *inputs->filter;
    filter.adds_mlir = true;
    root_vec given = inputs->roots;
    inputs->roots = (root_vec){0};
    for (const struct root *root = given.items; root != VEC_END(&given); root++) {
        dump_file_vec files = {0};
        char *prefix = path_join(str_of(root->path), str_of(""));
        bool is_folder = root->kind == ROOT_OPERAND &&
                         find_dumps(&files, AT_FDCWD, root->location, str_of(prefix), &filter) &&
                         files.len > 0;
        if (is_folder)
            VEC_SORT(&files, compare_dump_files);
        for (size_t i = 0; is_folder && i < files.len; i++)
            roots_add(&inputs->roots, ROOT_LISTED, str_copy(str_of(files.items[i].path)), NULL)
                ->continues_log = i > 0 && compare_logs(&files.items[i - 1], &files.items[i]) == 0;
        inputs->has_dump_folder |= is_folder;
        if (is_folder)
            free(root->path);
        else
            VEC_PUSH(&inputs->roots, *root);
        for (size_t i = 0; i < files.len; i++)
            free(files.items[i].path);
        free(files.items);
        free(prefix);
    }
    free(given.items);
}
