#include "llgrep/gate/ratchet.h"

#include "llgrep/base/diag.h"
#include "llgrep/base/path.h"
#include "llgrep/base/replace.h"
#include "llgrep/base/source.h"

#include <errno.h>
#include <unistd.h>

static void render(const struct sink *sink, const struct file_rows *file, struct buf *out) {
    const struct sink *shown = ((const struct ratchet *)sink)->shown;
    shown->render(shown, file, out);
}

/* The baseline's name for a file, however an operand spelled the way to it. */
static char *key_of(const struct ratchet *ratchet, const struct finding *finding) {
    const char *top = ratchet->locations.items[finding->root];
    struct str below = str_from(finding->path, strlen(ratchet->roots->items[finding->root].path));
    str_take(&below, "/");
    char *location = path_resolve(str_of(top ? top : "/"), below);
    char *key = path_relative(str_of(ratchet->dir), str_of(location));
    free(location);
    return key;
}

static void accept_finding(struct sink *sink, const struct finding *finding) {
    struct ratchet *ratchet = (struct ratchet *)sink;
    char *key = key_of(ratchet, finding);
    size_t allowed = map_value(&ratchet->baseline.counts, str_of(key));
    size_t *rows = map_put(&ratchet->found, str_of(key));
    bool newly_grown = *rows <= allowed && finding->matching_rows > allowed;
    *rows = MAX(*rows, finding->matching_rows); /* operands may overlap */
    if (!newly_grown) {
        free(key);
        return;
    }
    VEC_PUSH(&ratchet->grown, (struct growth){str_copy(finding->path), key, allowed, *rows});
    if (ratchet->existed && !ratchet->gate->update)
        ratchet->shown->accept(ratchet->shown, finding);
}

static bool check_same(const struct gate *gate, const char *what, const struct buf *stored,
                       struct str given) {
    return str_equal(buf_str(stored), given) ||
           diag_error("%s: the baseline was made with the %s '%.*s', not '%.*s'. To start it "
                      "afresh, delete it and use --update",
                      gate->file, what, STR_ARG(buf_str(stored)), STR_ARG(given));
}

static bool read_baseline(struct ratchet *ratchet, struct str query, struct str options) {
    const struct gate *gate = ratchet->gate;
    struct baseline *baseline = &ratchet->baseline;
    struct source source = {0};
    int error = source_read_path(&source, gate->file);
    size_t line = 0;
    const char *fault = error ? NULL : baseline_parse(baseline, source.text, &line);
    source_free(&source);
    ratchet->existed = error != ENOENT;
    if (!ratchet->existed) {
        buf_add(&baseline->query, query);
        buf_add(&baseline->options, options);
        return true;
    }
    if (error)
        return diag_error("%s: %s", gate->file, source_explain(error));
    if (fault)
        return diag_error("%s:%zu: %s", gate->file, line, fault);
    return check_same(gate, "query", &baseline->query, query) &&
           check_same(gate, "options", &baseline->options, options);
}

bool ratchet_open(struct ratchet *ratchet, const struct gate *gate, const root_vec *roots,
                  struct str query, struct str options, struct sink *shown) {
    *ratchet = (struct ratchet){
        .sink = {shown->wants, false, render, accept_finding},
        .shown = shown,
        .gate = gate,
        .roots = roots,
        .dir = path_absolute(gate->file),
    };
    if (!ratchet->dir)
        return diag_error("%s: %s", gate->file, strerror(errno));
    ratchet->dir[path_prefix(str_of(ratchet->dir)).len] = '\0';
    for (size_t i = 0; i < roots->len; i++)
        VEC_PUSH(&ratchet->locations, path_absolute(roots->items[i].location));
    return read_baseline(ratchet, query, options);
}

/* An entry of the baseline that the search covered, and found fewer rows for. */
struct shrinkage {
    size_t entry;
    size_t rows;
    bool gone; /* there is no such file */
};

typedef VEC(struct shrinkage) shrinkage_vec;

/* Whether `location`, or a directory above it, is among `searched`. */
static bool is_covered(const struct map *searched, struct str location) {
    while (!map_get(searched, location)) {
        if (location.len <= 1)
            return false;
        location = path_prefix(location);
        location.len -= location.len > 1;
    }
    return true;
}

static shrinkage_vec find_shrunk(const struct ratchet *ratchet) {
    struct map searched = {0};
    for (size_t i = 0; i < ratchet->locations.len; i++)
        if (ratchet->locations.items[i])
            map_put(&searched, str_of(ratchet->locations.items[i]));
    shrinkage_vec shrunk = {0};
    const struct map *counts = &ratchet->baseline.counts;
    for (size_t i = 0; i < counts->entries.len; i++) {
        size_t rows = map_value(&ratchet->found, map_key(counts, i));
        if (rows >= counts->entries.items[i].value)
            continue;
        char *location = path_resolve(str_of(ratchet->dir), map_key(counts, i));
        if (is_covered(&searched, str_of(location)))
            VEC_PUSH(&shrunk, (struct shrinkage){i, rows, access(location, F_OK) != 0});
        free(location);
    }
    map_free(&searched);
    return shrunk;
}

static struct str bytes_of(const size_t *number) {
    return (struct str){(const char *)number, sizeof *number};
}

/* A new file was likely renamed from one that is gone and had its name, or else its count. */
static void point_out_renames(const struct ratchet *ratchet, const shrinkage_vec *shrunk) {
    const struct map *counts = &ratchet->baseline.counts;
    struct map by_name = {0};
    struct map by_count = {0};
    for (size_t i = 0; i < shrunk->len; i++) {
        size_t entry = shrunk->items[i].entry;
        if (shrunk->items[i].gone) {
            *map_put(&by_name, path_base(map_key(counts, entry))) = entry;
            *map_put(&by_count, bytes_of(&counts->entries.items[entry].value)) = entry;
        }
    }
    for (size_t i = 0; i < ratchet->grown.len; i++) {
        const struct growth *file = &ratchet->grown.items[i];
        const size_t *entry = map_get(&by_name, path_base(str_of(file->key)));
        entry = entry ? entry : map_get(&by_count, bytes_of(&file->rows));
        if (entry && file->allowed == 0)
            gate_say(ratchet->gate, REMARK_PLAIN, str_of(file->path),
                     "probably renamed from %.*s, which is gone", STR_ARG(map_key(counts, *entry)));
    }
    map_free(&by_count);
    map_free(&by_name);
}

static void report(const struct ratchet *ratchet, const shrinkage_vec *shrunk) {
    const struct gate *gate = ratchet->gate;
    const struct map *counts = &ratchet->baseline.counts;
    for (size_t i = 0; i < ratchet->grown.len; i++) {
        const struct growth *file = &ratchet->grown.items[i];
        gate_say(gate, gate->update ? REMARK_PLAIN : REMARK_FAULT, str_of(file->path),
                 "grew from %zu row%s to %zu", file->allowed, plural(file->allowed), file->rows);
    }
    for (size_t i = 0; i < shrunk->len; i++) {
        const struct shrinkage *file = &shrunk->items[i];
        size_t allowed = counts->entries.items[file->entry].value;
        char *path = path_resolve(path_prefix(str_of(gate->file)), map_key(counts, file->entry));
        gate_say(gate, REMARK_PLAIN, str_of(path), "shrank from %zu row%s to %zu%s", allowed,
                 plural(allowed), file->rows, file->gone ? " (the file is gone)" : "");
        free(path);
    }
    point_out_renames(ratchet, shrunk);
}

static enum status update(const struct ratchet *ratchet, const shrinkage_vec *shrunk) {
    const struct baseline *old = &ratchet->baseline;
    struct baseline updated = {.query = old->query, .options = old->options};
    for (size_t i = 0; i < old->counts.entries.len; i++)
        *map_put(&updated.counts, map_key(&old->counts, i)) = old->counts.entries.items[i].value;
    for (size_t i = 0; i < shrunk->len; i++)
        updated.counts.entries.items[shrunk->items[i].entry].value = shrunk->items[i].rows;
    for (size_t i = 0; i < ratchet->grown.len; i++)
        *map_put(&updated.counts, str_of(ratchet->grown.items[i].key)) =
            ratchet->grown.items[i].rows;

    struct buf text = {0};
    baseline_print(&text, &updated);
    bool replaced = replace_file(ratchet->gate->file, buf_str(&text));
    buf_free(&text);
    map_free(&updated.counts);
    if (!replaced)
        return STATUS_ERROR;
    size_t changed = ratchet->grown.len + shrunk->len;
    if (ratchet->existed)
        report(ratchet, shrunk);
    gate_say(ratchet->gate, REMARK_PLAIN, str_of(ratchet->gate->file), "%s, for %zu file%s",
             ratchet->existed ? "updated" : "created", changed, plural(changed));
    return STATUS_SUCCESS;
}

enum status ratchet_judge(struct ratchet *ratchet) {
    const struct gate *gate = ratchet->gate;
    if (!ratchet->existed && !gate->update)
        return gate_fail_missing(gate, "baseline");
    shrinkage_vec shrunk = find_shrunk(ratchet);
    size_t grown = ratchet->grown.len;
    bool differs = !ratchet->existed || grown > 0 || shrunk.len > 0;
    enum status status = grown > 0 ? STATUS_FAILURE : STATUS_SUCCESS;
    if (differs && gate->update) {
        status = update(ratchet, &shrunk);
    } else if (differs) {
        report(ratchet, &shrunk);
        gate_say(gate, REMARK_PLAIN, str_of(gate->file), "to %s, run: %s",
                 grown > 0 ? "allow the new rows" : "keep the gain", gate->update_command);
    }
    free(shrunk.items);
    return status;
}

void ratchet_free(struct ratchet *ratchet) {
    for (size_t i = 0; i < ratchet->grown.len; i++) {
        free(ratchet->grown.items[i].path);
        free(ratchet->grown.items[i].key);
    }
    free(ratchet->grown.items);
    map_free(&ratchet->found);
    baseline_free(&ratchet->baseline);
    string_vec_free(&ratchet->locations);
    free(ratchet->dir);
}
