#include "llgrep/gate/ratchet.h"

#include "llgrep/base/path.h"
#include "llgrep/os/diag.h"
#include "llgrep/os/locate.h"
#include "llgrep/os/replace.h"

#include <errno.h>
#include <unistd.h>

static void render(const struct sink *sink, const struct file_rows *file, struct buf *out) {
    const struct sink *shown = ((const struct ratchet *)sink)->shown;
    shown->render(shown, file, out);
}

/* Gives a file's name in the baseline, which is the same whichever PATH led to it. */
static char *key_of(const struct ratchet *ratchet, const struct file_result *result) {
    const char *top = ratchet->locations.items[result->root];
    struct str below = str_from(result->path, strlen(ratchet->roots->items[result->root].path));
    str_take(&below, "/");
    char *location = path_resolve(str_of(top ? top : "/"), below);
    char *key = path_relative(str_of(ratchet->dir), str_of(location));
    free(location);
    return key;
}

static void accept_file(struct sink *sink, const struct file_result *result) {
    struct ratchet *ratchet = (struct ratchet *)sink;
    char *key = key_of(ratchet, result);
    size_t allowed = map_value(&ratchet->baseline.counts, str_of(key));
    size_t *rows = map_put(&ratchet->found, str_of(key));
    free(key);
    if (*rows > 0)
        return; /* Two PATHs have led to the same file. */
    *rows = result->matching_rows;
    VEC_PUSH(&ratchet->found_paths, str_copy(result->path));
    assert(ratchet->found_paths.len == ratchet->found.entries.len);
    if (*rows > allowed && ratchet->existed && !ratchet->gate->update)
        ratchet->shown->accept(ratchet->shown, result);
}

bool ratchet_open(struct ratchet *ratchet, const struct gate *gate, const root_vec *roots,
                  struct str query, struct str options, struct sink *shown) {
    *ratchet = (struct ratchet){
        .sink = {shown->wants, .render = render, .accept = accept_file},
        .shown = shown,
        .gate = gate,
        .roots = roots,
        .dir = locate_absolute(gate->file),
    };
    if (!ratchet->dir)
        return diag_error("%s: %s", gate->file, strerror(errno));
    ratchet->dir[path_prefix(str_of(ratchet->dir)).len] = '\0';
    for (size_t i = 0; i < roots->len; i++)
        VEC_PUSH(&ratchet->locations, locate_absolute(roots->items[i].location));
    struct baseline wanted = {0};
    buf_add(&wanted.query, query);
    buf_add(&wanted.options, options);
    bool loaded = baseline_load(&ratchet->baseline, gate->file, &wanted, &ratchet->existed);
    baseline_free(&wanted);
    return loaded;
}

/* A file that has more rows than the baseline allows. */
struct growth {
    struct str path; /* The path as it is printed. */
    struct str key;  /* The path as the baseline has it. */
    size_t allowed, rows;
};

/* A file that lies under a PATH, and has fewer rows than the baseline allows. */
struct shrinkage {
    size_t entry; /* Its index in the baseline's counts. */
    size_t rows;
    bool gone; /* The file no longer exists. */
};

struct differences {
    VEC(struct growth) grown;
    VEC(struct shrinkage) shrunk;
};

static void find_grown(const struct ratchet *ratchet, struct differences *differences) {
    for (size_t i = 0; i < ratchet->found.entries.len; i++) {
        struct str key = map_key(&ratchet->found, i);
        struct growth file = {str_of(ratchet->found_paths.items[i]), key,
                              map_value(&ratchet->baseline.counts, key),
                              ratchet->found.entries.items[i].value};
        if (file.rows > file.allowed)
            VEC_PUSH(&differences->grown, file);
    }
}

/* Whether `location`, or a directory above it, is among `searched`. */
static bool is_covered(const struct map *searched, struct str location) {
    while (!map_get(searched, location)) {
        if (location.len <= 1)
            return false;
        location = path_prefix(location);
        if (location.len > 1)
            location.len--; /* drop the slash */
    }
    return true;
}

static void find_shrunk(const struct ratchet *ratchet, struct differences *differences) {
    struct map searched = {0};
    for (size_t i = 0; i < ratchet->locations.len; i++)
        if (ratchet->locations.items[i])
            map_put(&searched, str_of(ratchet->locations.items[i]));
    const struct map *counts = &ratchet->baseline.counts;
    for (size_t i = 0; i < counts->entries.len; i++) {
        size_t rows = map_value(&ratchet->found, map_key(counts, i));
        if (rows >= counts->entries.items[i].value)
            continue;
        char *location = path_resolve(str_of(ratchet->dir), map_key(counts, i));
        if (is_covered(&searched, str_of(location)))
            VEC_PUSH(&differences->shrunk,
                     (struct shrinkage){i, rows, access(location, F_OK) != 0});
        free(location);
    }
    map_free(&searched);
}

static struct str bytes_of(const size_t *number) {
    return (struct str){(const char *)number, sizeof *number};
}

/* A file that is new to the baseline may have been renamed from one that is gone. This names a
 * likely one: with the same base name, or else with the same number of rows. */
static void point_out_renames(const struct ratchet *ratchet,
                              const struct differences *differences) {
    const struct map *counts = &ratchet->baseline.counts;
    struct map by_name = {0};
    struct map by_count = {0};
    for (size_t i = 0; i < differences->shrunk.len; i++) {
        size_t entry = differences->shrunk.items[i].entry;
        if (differences->shrunk.items[i].gone) {
            *map_put(&by_name, path_base(map_key(counts, entry))) = entry;
            *map_put(&by_count, bytes_of(&counts->entries.items[entry].value)) = entry;
        }
    }
    for (size_t i = 0; i < differences->grown.len; i++) {
        const struct growth *file = &differences->grown.items[i];
        const size_t *entry = map_get(&by_name, path_base(file->key));
        entry = entry ? entry : map_get(&by_count, bytes_of(&file->rows));
        if (entry && file->allowed == 0)
            report_remark(&ratchet->gate->report, REMARK_DETAIL, file->path,
                          "probably renamed from %.*s, which is gone",
                          STR_ARG(map_key(counts, *entry)));
    }
    map_free(&by_count);
    map_free(&by_name);
}

static void list_differences(const struct ratchet *ratchet, const struct differences *differences) {
    const struct gate *gate = ratchet->gate;
    const struct map *counts = &ratchet->baseline.counts;
    for (size_t i = 0; i < differences->grown.len; i++) {
        const struct growth *file = &differences->grown.items[i];
        report_remark(&gate->report, gate->update ? REMARK_DETAIL : REMARK_FAULT, file->path,
                      "grew from %zu row%s to %zu", file->allowed, plural(file->allowed),
                      file->rows);
    }
    for (size_t i = 0; i < differences->shrunk.len; i++) {
        const struct shrinkage *file = &differences->shrunk.items[i];
        size_t allowed = counts->entries.items[file->entry].value;
        char *path = path_resolve(path_prefix(str_of(gate->file)), map_key(counts, file->entry));
        report_remark(&gate->report, REMARK_DETAIL, str_of(path), "shrank from %zu row%s to %zu%s",
                      allowed, plural(allowed), file->rows,
                      file->gone ? " (the file is gone)" : "");
        free(path);
    }
    point_out_renames(ratchet, differences);
}

static enum status update(const struct ratchet *ratchet, const struct differences *differences) {
    const struct baseline *old = &ratchet->baseline;
    struct baseline updated = {.query = old->query, .options = old->options};
    for (size_t i = 0; i < old->counts.entries.len; i++)
        *map_put(&updated.counts, map_key(&old->counts, i)) = old->counts.entries.items[i].value;
    for (size_t i = 0; i < differences->shrunk.len; i++) {
        const struct shrinkage *file = &differences->shrunk.items[i];
        updated.counts.entries.items[file->entry].value = file->rows;
    }
    for (size_t i = 0; i < differences->grown.len; i++)
        *map_put(&updated.counts, differences->grown.items[i].key) =
            differences->grown.items[i].rows;

    struct buf text = {0};
    baseline_print(&text, &updated);
    bool replaced = replace_file(ratchet->gate->file, buf_str(&text));
    buf_free(&text);
    map_free(&updated.counts);
    if (!replaced)
        return STATUS_ERROR;
    size_t changed = differences->grown.len + differences->shrunk.len;
    if (ratchet->existed)
        list_differences(ratchet, differences);
    report_remark(&ratchet->gate->report, REMARK_SUMMARY, str_of(ratchet->gate->file),
                  "%s, for %zu file%s", ratchet->existed ? "updated" : "created", changed,
                  plural(changed));
    return STATUS_SUCCESS;
}

static enum status compare(const struct ratchet *ratchet) {
    const struct gate *gate = ratchet->gate;
    struct differences differences = {0};
    find_grown(ratchet, &differences);
    find_shrunk(ratchet, &differences);
    bool grew = differences.grown.len > 0;
    bool differs = !ratchet->existed || grew || differences.shrunk.len > 0;
    enum status status = grew ? STATUS_FAILURE : STATUS_SUCCESS;
    if (differs && gate->update) {
        status = update(ratchet, &differences);
    } else if (differs) {
        list_differences(ratchet, &differences);
        report_remark(&gate->report, REMARK_SUMMARY, str_of(gate->file), "to %s, run: %s",
                      grew ? "allow the new rows" : "keep the gain", gate->update_command);
    }
    free(differences.shrunk.items);
    free(differences.grown.items);
    return status;
}

enum status ratchet_judge(struct ratchet *ratchet) {
    const struct gate *gate = ratchet->gate;
    if (!gate->update)
        return ratchet->existed ? compare(ratchet) : gate_fail_missing(gate, "baseline");

    /* Another update may have written the baseline during the search, so it is read again. */
    int lock = replace_lock(gate->file);
    struct baseline stale = ratchet->baseline;
    ratchet->baseline = (struct baseline){0};
    bool loaded = baseline_load(&ratchet->baseline, gate->file, &stale, &ratchet->existed);
    baseline_free(&stale);
    enum status status = loaded ? compare(ratchet) : STATUS_ERROR;
    replace_unlock(lock);
    return status;
}

void ratchet_free(struct ratchet *ratchet) {
    string_vec_free(&ratchet->found_paths);
    map_free(&ratchet->found);
    baseline_free(&ratchet->baseline);
    string_vec_free(&ratchet->locations);
    free(ratchet->dir);
}
