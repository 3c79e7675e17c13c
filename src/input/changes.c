#include "llgrep/input/changes.h"

#include "llgrep/base/path.h"
#include "llgrep/os/diag.h"
#include "llgrep/os/locate.h"

#include <unistd.h>

/* The directories that a patch's paths may be relative to. Each is absolute, or NULL. */
struct bases {
    char *here, *repository;
};

/* Whether the file on disk has the lines that the patch adds, where the patch puts them. */
static bool holds_text(const struct change *change, bool context_too) {
    struct source source = {0};
    bool holds = change->location && file_read_path(&source.file, change->location) == 0 &&
                 decode_source(&source.decoded, source.file.bytes) == 0 &&
                 patched_find_mismatch(change->file, source.decoded.text, context_too) == 0;
    source_free(&source);
    return holds;
}

static void free_change(struct change *change) {
    free(change->location);
    free(change->former_location);
}

/* Tries the file `path` in the directory `base` as the one that `change` is about. It replaces an
 * earlier choice only if it holds the added lines and that one does not. If the path `is_guess`,
 * the file must hold the lines of context too. */
static void consider(struct change *change, const char *base, struct str path, bool is_guess) {
    if (!base)
        return;
    char *joined = path_join(str_of(base), path);
    struct change other = {.file = change->file, .path = path};
    other.location = access(joined, F_OK) == 0 ? locate_absolute(joined) : NULL;
    free(joined);
    if (!other.location)
        return;
    bool is_better;
    if (change->location)
        is_better = strcmp(change->location, other.location) != 0 && !holds_text(change, false) &&
                    holds_text(&other, is_guess);
    else
        is_better = !is_guess || (change->file->lines.len > 0 && holds_text(&other, true));
    if (!is_better) {
        free_change(&other);
        return;
    }
    if (change->file->former_path)
        other.former_location = path_resolve(str_of(base), str_of(change->file->former_path));
    free_change(change);
    *change = other;
}

static void consider_both(struct change *change, const struct bases *bases, struct str path,
                          bool is_guess) {
    consider(change, bases->here, path, is_guess);
    consider(change, bases->repository, path, is_guess);
}

static struct change locate(const struct patched_file *file, const struct bases *bases) {
    const struct patch_entry *entry = file->entry;
    struct str whole = str_of(entry->path);
    struct change change = {.file = file, .path = patch_entry_path(entry)};
    /* What looks like a long prefix may be a directory, as in `git diff --no-index old new`. */
    if (entry->prefix_len > strlen("b/"))
        consider_both(&change, bases, whole, false);
    consider_both(&change, bases, patch_entry_path(entry), false);
    if (entry->prefix_len > 0)
        consider(&change, bases->here, whole, false); /* from `diff -ru a b` */

    /* git's --dst-prefix need not end in a slash, and may equal --src-prefix. Such a prefix cannot
     * be seen in the patch, so each length is tried. */
    bool may_have_other_prefix = !entry->source_path && entry->prefix_len != strlen("b/");
    size_t most = MIN(path_prefix(whole).len + strlen("prefix"), MIN(whole.len, 256));
    for (size_t len = 1; may_have_other_prefix && !change.location && len < most; len++)
        if (whole.ptr[len] != '/')
            consider_both(&change, bases, str_from(whole, len), true);
    return change;
}

/* One way to read the entries as a series. */
struct reading {
    struct series series;
    change_vec list;
    size_t faults; /* How many entries and files do not fit this reading. */
    size_t added_lines;
};

static struct reading read_series(const patch_vec *entries, enum series_order order,
                                  const struct bases *bases) {
    struct reading reading = {.series = series_apply(entries, order)};
    reading.faults = reading.series.conflicts;
    for (size_t i = 0; i < reading.series.files.len; i++) {
        const struct patched_file *file = &reading.series.files.items[i];
        VEC_PUSH(&reading.list, locate(file, bases));
        reading.added_lines += patched_added_count(file);
    }
    return reading;
}

static void count_misfits(struct reading *reading) {
    for (size_t i = 0; i < reading->list.len; i++)
        if (!holds_text(&reading->list.items[i], true))
            reading->faults++;
}

static void free_reading(struct reading *reading) {
    for (size_t i = 0; i < reading->list.len; i++)
        free_change(&reading->list.items[i]);
    free(reading->list.items);
    series_free(&reading->series);
}

/* Nothing in a series says whether its oldest commit comes first, so each order is tried against
 * the files on disk. If two fit equally well, a gate is safer with the one that adds more lines. */
static struct reading choose_reading(const patch_vec *entries, const struct bases *bases) {
    static const enum series_order others[] = {NEWEST_FIRST, SIDE_BY_SIDE};
    struct reading best = read_series(entries, OLDEST_FIRST, bases);
    if (!best.series.order_matters)
        return best;
    count_misfits(&best);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        struct reading other = read_series(entries, others[i], bases);
        count_misfits(&other);
        bool wins_tie = others[i] != SIDE_BY_SIDE && other.added_lines > best.added_lines;
        if (other.faults < best.faults || (other.faults == best.faults && wins_tie)) {
            free_reading(&best);
            best = other;
        } else {
            free_reading(&other);
        }
    }
    return best;
}

static int compare_changes(const void *left, const void *right) {
    const struct change *a = left;
    const struct change *b = right;
    return str_compare(a->path, b->path);
}

bool changes_load(struct changes *changes, const char *path) {
    if (!source_read_operand(&changes->source, path))
        return false;
    size_t line;
    const char *cause = patch_parse(&changes->entries, changes->source.decoded.text, &line);
    if (cause && line)
        return diag_error("%s:%zu: %s", file_operand_name(path), line, cause);
    if (cause)
        return diag_error("%s: %s", file_operand_name(path), cause);

    struct bases bases = {locate_absolute("."), locate_repository()};
    struct str below;
    if (bases.here && bases.repository &&
        path_below(str_of(bases.repository), str_of(bases.here), &below) && below.len == 0) {
        free(bases.repository); /* It is the current directory, which is tried anyway. */
        bases.repository = NULL;
    }
    struct reading reading = choose_reading(&changes->entries, &bases);
    free(bases.repository);
    free(bases.here);
    changes->series = reading.series;
    changes->list = reading.list;
    VEC_SORT(&changes->list, compare_changes);
    return true;
}

void changes_free(struct changes *changes) {
    free_reading(&(struct reading){.series = changes->series, .list = changes->list});
    patch_free(&changes->entries);
    source_free(&changes->source);
}
