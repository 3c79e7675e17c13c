#include "llgrep/input/series.h"

#include "llgrep/base/lines.h"
#include "llgrep/base/map.h"
#include "llgrep/base/utf8.h"

/* The state of the tree, as far as the entries so far show it. */
struct replay {
    struct series series; /* A file without an entry has been deleted or moved away. */
    struct map paths;     /* The path of each of those files, in the same order. */
    enum series_order order;
};

/* Returns the file at `path`, and adds an empty one if no entry has named that path yet. */
static struct patched_file *file_at(struct replay *replay, struct str path, bool *is_known) {
    size_t index = map_intern(&replay->paths, path);
    *is_known = index < replay->series.files.len;
    if (!*is_known)
        VEC_PUSH(&replay->series.files, (struct patched_file){0});
    return &replay->series.files.items[index];
}

/* git abbreviates hashes, not always to one length. */
static bool hashes_differ(struct str a, struct str b) {
    size_t len = MIN(a.len, b.len);
    return !str_equal(str_upto(a, len), str_upto(b, len));
}

/* Moves `lines` to where they stand once `entry` is applied, and drops those that it removes.
 * Returns false if the entry shows different text for one of them. */
static bool renumber(patch_line_vec *lines, const struct patch_entry *entry) {
    const patch_line_vec *before = &entry->old_lines;
    const patch_line_vec *after = &entry->new_lines;
    size_t in_before = 0;
    size_t in_after = 0;
    size_t removed = 0;
    size_t added = 0;
    bool agrees = true;
    size_t count = lines->len;
    lines->len = 0;
    for (size_t i = 0; i < count; i++) {
        struct patch_line line = lines->items[i];
        for (; in_before < before->len && before->items[in_before].number < line.number;
             in_before++)
            removed += before->items[in_before].changed ? 1 : 0;
        bool is_shown = in_before < before->len && before->items[in_before].number == line.number;
        if (is_shown && !str_equal(before->items[in_before].text, line.text))
            agrees = false;
        if (is_shown && before->items[in_before].changed)
            continue;
        size_t among_kept = line.number - MIN(removed, line.number - 1);
        for (; in_after < after->len && after->items[in_after].number <= among_kept + added;
             in_after++)
            added += after->items[in_after].changed ? 1 : 0;
        line.number = among_kept + added;
        lines->items[lines->len++] = line;
    }
    return agrees;
}

/* Lines sort by number, and an added line comes before a line of context. */
static int compare_lines(const void *left, const void *right) {
    const struct patch_line *a = left;
    const struct patch_line *b = right;
    return a->number != b->number ? compare_sizes(a->number, b->number)
                                  : compare_sizes(b->changed, a->changed);
}

static void add_lines(patch_line_vec *lines, const patch_line_vec *more) {
    bool had_some = lines->len > 0;
    for (size_t i = 0; i < more->len; i++)
        VEC_PUSH(lines, more->items[i]);
    if (!had_some)
        return;
    VEC_SORT(lines, compare_lines);
    size_t count = lines->len;
    lines->len = 1;
    for (size_t i = 1; i < count; i++)
        if (lines->items[i].number != VEC_LAST(lines)->number ||
            !str_equal(lines->items[i].text, VEC_LAST(lines)->text))
            lines->items[lines->len++] = lines->items[i];
}

/* Takes the file that `entry` changes out of the tree, and returns it. */
static struct patched_file take_predecessor(struct replay *replay,
                                            const struct patch_entry *entry) {
    bool moves = entry->action == PATCH_RENAMES && replay->order != SIDE_BY_SIDE;
    bool is_known;
    struct patched_file *place =
        file_at(replay, moves ? str_of(entry->source_path) : patch_entry_path(entry), &is_known);
    replay->series.order_matters |= is_known;
    struct patched_file file = *place;
    *place = (struct patched_file){0};
    if (replay->order == SIDE_BY_SIDE || !is_known)
        return file;

    bool needs_file = entry->action != PATCH_CREATES && entry->action != PATCH_COPIES;
    bool follows = needs_file == (file.entry != NULL);
    if (follows && file.entry)
        follows =
            renumber(&file.lines, entry) && !hashes_differ(file.entry->new_hash, entry->old_hash);
    if (!follows)
        replay->series.conflicts++;
    return file;
}

static void apply(struct replay *replay, const struct patch_entry *entry) {
    struct patched_file file = take_predecessor(replay, entry);
    if (entry->action == PATCH_DELETES) {
        free(file.lines.items);
        return;
    }
    file.entry = entry;
    file.is_copy |= entry->action == PATCH_COPIES;
    if (entry->action == PATCH_RENAMES && !file.former_path)
        file.former_path = entry->source_path;
    if (entry->content != PATCH_TEXT)
        file.content = entry->content;
    add_lines(&file.lines, &entry->new_lines);

    bool is_known;
    struct patched_file *place = file_at(replay, patch_entry_path(entry), &is_known);
    /* Only a rename comes to a new path here. Any other entry has just taken its file from it. */
    if (entry->action == PATCH_RENAMES)
        replay->series.order_matters |= is_known;
    if (place->entry) {
        replay->series.conflicts++;
        free(place->lines.items);
    }
    *place = file;
}

struct series series_apply(const patch_vec *entries, enum series_order order) {
    struct replay replay = {.order = order};
    for (size_t i = 0; i < entries->len; i++)
        apply(&replay, &entries->items[order == NEWEST_FIRST ? entries->len - 1 - i : i]);
    map_free(&replay.paths);

    struct series series = replay.series;
    size_t count = series.files.len;
    series.files.len = 0;
    for (size_t i = 0; i < count; i++)
        if (series.files.items[i].entry)
            series.files.items[series.files.len++] = series.files.items[i];
    return series;
}

void series_free(struct series *series) {
    for (size_t i = 0; i < series->files.len; i++)
        free(series->files.items[i].lines.items);
    free(series->files.items);
}

size_t patched_added_count(const struct patched_file *file) {
    size_t count = 0;
    for (size_t i = 0; i < file->lines.len; i++)
        if (file->lines.items[i].changed)
            count++;
    return count;
}

bool patched_adds_line(const struct patched_file *file, size_t number) {
    size_t index = VEC_COUNT_BELOW(&file->lines, number, number);
    return index < file->lines.len && file->lines.items[index].number == number &&
           file->lines.items[index].changed;
}

size_t patched_find_mismatch(const struct patched_file *file, struct str text, bool context_too) {
    struct str line = str_of("");
    size_t number = 0;
    for (size_t i = 0; i < file->lines.len; i++) {
        const struct patch_line *expected = &file->lines.items[i];
        /* Only the file can show whether the patch's last line was cut. */
        if (!expected->changed && !expected->may_be_cut && !context_too)
            continue;
        while (number < expected->number && line_take(&text, &line))
            number++;
        struct str wanted = expected->text;
        if (expected->number == 1)
            str_take(&wanted, UTF8_MARK); /* Decoding has dropped it from the file. */
        if (number < expected->number || !str_equal(line, wanted))
            return expected->number;
    }
    return 0;
}
