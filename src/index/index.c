/* The index of a directory is a large main table, and a small table of the files that have changed
 * since the main one was written. A record describes one state of one file, so it stays true
 * whichever tables it is read with. Searches that run at the same time therefore need no lock. At
 * worst, the records that one of them adds are lost. */
#include "llgrep/index/index.h"

#include "llgrep/base/path.h"
#include "llgrep/index/cache.h"
#include "llgrep/os/diag.h"
#include "llgrep/os/locate.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

enum layer {
    LAYER_RECENT,
    LAYER_MAIN,
    LAYER_COUNT
};

static const char *const endings[LAYER_COUNT] = {".recent", ".index"};

enum {
    SECOND = 1000000000,
    /* The tables are merged once the main one is less than this many times the recent one. */
    MAIN_PER_RECENT = 16,
    /* A record is dropped once it has gone unused through this many merges. */
    OLDEST = 3,
};

struct tree_index {
    char *root;
    bool is_searched_whole; /* A PATH is the root itself, and not a directory under it. */
    struct str bytes[LAYER_COUNT];
    struct table tables[LAYER_COUNT];
    atomic_bool *used[LAYER_COUNT]; /* Whether this search has used each record. */
    pthread_mutex_t lock;
    struct table_builder added;
};

static char *path_of_table(const struct index *index, struct str root, enum layer layer) {
    struct buf key = {0};
    buf_add(&key, buf_str(&index->reading));
    buf_add(&key, root);
    char *path = cache_path(index->cache, buf_str(&key), endings[layer]);
    buf_free(&key);
    return path;
}

/* Without -z a packed file is an error, and each release of llvm-dis prints bitcode in its own way.
 * So -z has indexes of its own, for each llvm-dis. The other programs all give the same bytes. */
static void describe_reading(struct buf *out, const struct converter *converter) {
    assert(!converter->command);
    struct stat info;
    struct stamp stamp = {0};
    if (converter->disassembler && stat(converter->disassembler, &info) == 0)
        stamp = stamp_of(&info);
    buf_add(out, (struct str){(const char *)&stamp, sizeof stamp});
}

/* Returns the outermost directory that holds `path` and has an index, or else `path` itself. */
static struct str indexed_root(const struct index *index, struct str path) {
    for (size_t end = 0; end < path.len;) {
        end = str_find_char(path, end + 1, '/');
        char *file = path_of_table(index, str_upto(path, end), LAYER_MAIN);
        bool exists = access(file, F_OK) == 0;
        free(file);
        if (exists)
            return str_upto(path, end);
    }
    return path;
}

static struct tree_index *tree_of(struct index *index, struct str root) {
    for (size_t i = 0; i < index->trees.len; i++)
        if (str_is(root, index->trees.items[i]->root))
            return index->trees.items[i];
    struct tree_index *tree = mem_alloc(1, sizeof *tree);
    tree->root = str_copy(root);
    pthread_mutex_init(&tree->lock, NULL);
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++) {
        char *path = path_of_table(index, root, layer);
        tree->bytes[layer] = cache_map(path);
        tree->tables[layer] = table_parse(tree->bytes[layer]);
        tree->used[layer] = mem_alloc(tree->tables[layer].count, sizeof(atomic_bool));
        free(path);
    }
    VEC_PUSH(&index->trees, tree);
    return tree;
}

void index_open(struct index *index, const struct inputs *inputs) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    *index = (struct index){cache_locate(), .started = (int64_t)now.tv_sec * SECOND + now.tv_nsec};
    if (inputs->converter)
        describe_reading(&index->reading, inputs->converter);
    if (!index->cache)
        diag_note("no index is used, because neither XDG_CACHE_HOME nor HOME is an absolute path");
    for (size_t i = 0; i < inputs->roots.len; i++) {
        const struct root *root = &inputs->roots.items[i];
        char *real = index->cache && root->kind == ROOT_OPERAND && is_directory(root->location)
                         ? realpath(root->location, NULL)
                         : NULL;
        struct tree_index *tree = real ? tree_of(index, indexed_root(index, str_of(real))) : NULL;
        if (tree && strcmp(real, tree->root) == 0)
            tree->is_searched_whole = true;
        VEC_PUSH(&index->by_root, tree);
        free(real);
    }
}

bool index_find(const struct index *index, size_t root, const struct stamp *stamp,
                struct summary *summary) {
    const struct tree_index *tree = index->by_root.items[root];
    for (enum layer layer = 0; tree && layer < LAYER_COUNT; layer++) {
        const struct table *table = &tree->tables[layer];
        size_t found;
        if (table_find(table, stamp, &found) &&
            memcmp(&table->records[found].stamp, stamp, sizeof *stamp) == 0 &&
            table_summary(table, found, summary)) {
            atomic_store_explicit(&tree->used[layer][found], true, memory_order_relaxed);
            return true;
        }
    }
    return false;
}

/* If a file changes twice within one tick of the file system's clock, its stamp stays the same. So
 * a file that has only just changed is not indexed. A time without a fraction of a second may come
 * from a clock that ticks every two seconds. */
bool index_can_take(const struct index *index, size_t root, const struct stamp *stamp) {
    int64_t tick = stamp->changed % SECOND == 0 ? (int64_t)3 * SECOND : SECOND / 10;
    bool is_just_modified =
        stamp->modified > index->started - tick && stamp->modified < index->started + tick;
    return index->by_root.items[root] && stamp->changed < index->started - tick &&
           !is_just_modified;
}

void index_add(const struct index *index, size_t root, const struct stamp *stamp,
               const struct summary *summary) {
    assert(index_can_take(index, root, stamp));
    struct tree_index *tree = index->by_root.items[root];
    pthread_mutex_lock(&tree->lock);
    table_add(&tree->added, stamp, summary, 0);
    pthread_mutex_unlock(&tree->lock);
}

/* Whether the search would have used the record, if its file were still there and unchanged. */
static bool is_gone(const struct tree_index *tree, enum layer layer, size_t record,
                    unsigned whole_types) {
    unsigned type = tree->tables[layer].records[record].read_as;
    return tree->is_searched_whole && !tree->used[layer][record] &&
           (type >= LANGUAGE_COUNT || (whole_types >> type & 1) != 0);
}

/* Adds the records of one table that are worth keeping. Those that were not used grow older by
 * `step`. */
static void keep_records(struct tree_index *tree, enum layer layer, unsigned whole_types,
                         uint32_t step) {
    const struct table *table = &tree->tables[layer];
    for (size_t i = 0; i < table->count; i++) {
        uint32_t age = tree->used[layer][i] ? 0 : table->records[i].age + step;
        struct summary summary;
        if (age < OLDEST && !is_gone(tree, layer, i, whole_types) &&
            table_summary(table, i, &summary))
            table_add(&tree->added, &table->records[i].stamp, &summary, age);
    }
}

/* Writes the new records to the recent table, or merges all into the main one if much has changed.
 * Returns 0 or an errno value. */
static int store(const struct index *index, struct tree_index *tree, unsigned whole_types) {
    size_t changes = tree->added.records.len + tree->tables[LAYER_RECENT].count;
    size_t gone = 0;
    for (size_t i = 0; i < tree->tables[LAYER_MAIN].count; i++)
        gone += is_gone(tree, LAYER_MAIN, i, whole_types) ? 1 : 0;
    size_t allowed = tree->tables[LAYER_MAIN].count / MAIN_PER_RECENT;
    bool merges = changes > allowed || gone > allowed;
    if (tree->added.records.len == 0 && gone <= allowed)
        return 0;

    keep_records(tree, LAYER_RECENT, whole_types, merges ? 1 : 0);
    if (merges)
        keep_records(tree, LAYER_MAIN, whole_types, 1);
    struct buf bytes = {0};
    table_print(&bytes, &tree->added);
    char *main_path = path_of_table(index, str_of(tree->root), LAYER_MAIN);
    char *recent_path = path_of_table(index, str_of(tree->root), LAYER_RECENT);
    int error = cache_write(merges ? main_path : recent_path, buf_str(&bytes));
    if (!error && merges) {
        unlink(recent_path);
        cache_tidy(index->cache);
    }
    free(main_path);
    free(recent_path);
    buf_free(&bytes);
    return error;
}

void index_close(struct index *index, unsigned whole_types) {
    int first_error = 0;
    for (size_t i = 0; i < index->trees.len; i++) {
        struct tree_index *tree = index->trees.items[i];
        int error = store(index, tree, whole_types);
        first_error = first_error ? first_error : error;
        for (enum layer layer = 0; layer < LAYER_COUNT; layer++) {
            cache_unmap(tree->bytes[layer]);
            free(tree->used[layer]);
        }
        table_builder_free(&tree->added);
        pthread_mutex_destroy(&tree->lock);
        free(tree->root);
        free(tree);
    }
    if (first_error)
        diag_note("%s: the index cannot be written: %s", index->cache, strerror(first_error));
    free(index->trees.items);
    free(index->by_root.items);
    free(index->cache);
    buf_free(&index->reading);
}
