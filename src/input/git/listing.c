#include "llgrep/input/git/listing.h"

#include "llgrep/input/git/command.h"

static bool read_object(struct git_object *object, struct str mode, struct str id) {
    static const struct {
        const char *mode;
        enum git_type type;
    } types[] = {
        {"000", GIT_ABSENT}, {"100", GIT_FILE}, {"120", GIT_LINK}, {"160", GIT_REPOSITORY}};
    struct str digits = id;
    while (str_take(&digits, "0"))
        continue;
    object->id = digits.len > 0 ? id : digits;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        object->type = types[i].type;
        if (str_starts(mode, types[i].mode))
            return str_all(id, CHAR_HEX) && id.len < sizeof(struct object_id);
    }
    return false;
}

/* entry = ":" old-mode " " new-mode " " old-id " " new-id " " status NUL path NUL */
bool listing_add_differences(git_listing *listing, struct str output) {
    if (output.len > 0 && output.ptr[output.len - 1] != '\0')
        return false;
    for (struct str header; str_take_field(&output, '\0', &header);) {
        struct git_entry entry = {0};
        struct str words[4];
        bool ok = str_take(&header, ":") && str_take_field(&output, '\0', &entry.path) &&
                  entry.path.len > 0;
        for (size_t i = 0; i < COUNT_OF(words); i++)
            ok = ok && str_take_field(&header, ' ', &words[i]);
        if (!ok || !read_object(&entry.old, words[0], words[2]) ||
            !read_object(&entry.new, words[1], words[3]))
            return false;
        if (str_is(header, "U"))
            entry.new.type = GIT_CONFLICT;
        VEC_PUSH(listing, entry);
    }
    return true;
}

/* entry = "? " path NUL | tag " " mode " " id " " stage TAB path NUL */
bool listing_add_files(git_listing *tracked, git_listing *untracked, struct str output) {
    if (output.len > 0 && output.ptr[output.len - 1] != '\0')
        return false;
    for (struct str rest; str_take_field(&output, '\0', &rest);) {
        struct git_entry entry = {.old.id = str_of(""), .new.id = str_of("")};
        if (str_take(&rest, "? ")) {
            entry.new.type = str_drop(&rest, "/") ? GIT_REPOSITORY : GIT_FILE;
            entry.path = rest;
            VEC_PUSH(untracked, entry);
            continue;
        }
        struct str words[4];
        for (size_t i = 0; i < COUNT_OF(words); i++)
            if (!str_take_field(&rest, i + 1 < COUNT_OF(words) ? ' ' : '\t', &words[i]))
                return false;
        if (rest.len == 0 || !read_object(&entry.new, words[1], words[2]))
            return false;
        entry.path = rest;
        if (str_is(words[0], "h"))
            entry.watch = GIT_ASSUMED;
        else if (str_equal_caseless(words[0], str_of("s")))
            entry.watch = GIT_SKIPPED;
        VEC_PUSH(tracked, entry);
    }
    return true;
}

static int compare_entries(const void *left, const void *right) {
    const struct git_entry *a = left;
    const struct git_entry *b = right;
    int order = str_compare(a->path, b->path);
    return order != 0 ? order : compare_sizes(b->old.type, a->old.type);
}

void listing_sort(git_listing *listing) {
    VEC_SORT(listing, compare_entries);
    size_t count = listing->len;
    listing->len = MIN(count, 1);
    for (size_t i = 1; i < count; i++) {
        if (str_equal(VEC_LAST(listing)->path, listing->items[i].path))
            VEC_LAST(listing)->new = listing->items[i].new;
        else
            listing->items[listing->len++] = listing->items[i];
    }
}

/* Counts the paths that sort before the concatenation of `stem` and `ending`. */
static size_t count_before(const git_listing *listing, struct str stem, const char *ending) {
    struct buf limit = {0};
    buf_add(&limit, stem);
    buf_add_string(&limit, ending);
    size_t low = 0;
    for (size_t high = listing->len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (str_compare(listing->items[middle].path, buf_str(&limit)) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    buf_free(&limit);
    return low;
}

const struct git_entry *listing_find(const git_listing *listing, struct str path) {
    size_t index = count_before(listing, path, "");
    return index < listing->len && str_equal(listing->items[index].path, path)
               ? &listing->items[index]
               : NULL;
}

struct range listing_under(const git_listing *listing, struct str dir) {
    if (dir.len == 0)
        return (struct range){0, listing->len};
    /* `0` is the byte after `/`. */
    return (struct range){count_before(listing, dir, "/"), count_before(listing, dir, "0")};
}
