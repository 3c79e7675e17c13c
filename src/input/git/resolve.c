#include "llgrep/input/git/select.h"

#include "llgrep/base/path.h"

#include <unistd.h>

enum {
    MOST_LINKS = 40
};

/* The first link among the directories of `path` and its last component, or NULL. */
static const struct git_entry *first_link(const git_listing *tree, struct str path) {
    for (size_t end = 0; end < path.len;) {
        end = str_find_char(path, end + 1, '/');
        const struct git_entry *entry = listing_find(tree, str_upto(path, end));
        if (entry && entry->new.type == GIT_LINK)
            return entry;
    }
    return NULL;
}

/* `path` starts with `link`. Returns the path with the link replaced by its target, or NULL. */
static char *follow(const struct history *history, const struct git_entry *link, struct str path) {
    struct file target = {0};
    char *followed = NULL;
    if (!blobs_read(history->blobs, link->new.id, &target) && !str_starts(target.bytes, "/")) {
        struct buf whole = {0};
        buf_add(&whole, target.bytes);
        buf_add(&whole, str_from(path, link->path.len));
        followed = path_resolve(path_prefix(link->path), buf_str(&whole));
        buf_free(&whole);
    }
    file_free(&target);
    return followed;
}

char *resolve_links(const struct history *history, struct str path) {
    char *current = str_copy(path);
    for (size_t links = 0; current; links++) {
        path = str_of(current);
        bool is_outside = str_is(path, "..") || str_starts(path, "../");
        const struct git_entry *link = first_link(&history->tree, path);
        if (!link && !is_outside)
            return current;
        char *next = is_outside || links == MOST_LINKS ? NULL : follow(history, link, path);
        free(current);
        current = next;
    }
    return NULL;
}

static char *from_top(const struct history *history, char *absolute) {
    struct str rest;
    bool inside = absolute && path_below(str_of(history->repository.top), str_of(absolute), &rest);
    char *path = inside ? str_copy(rest) : NULL;
    free(absolute);
    return path;
}

/* Resolves the operand as text, without following links, so it need not exist on disk. */
static char *as_written(const struct history *history, const char *operand) {
    if (!history->repository.top)
        return *operand == '/' ? NULL : path_resolve(str_of(""), str_of(operand));
    char *here = realpath(".", NULL);
    char *path = here ? from_top(history, path_resolve(str_of(here), str_of(operand))) : NULL;
    free(here);
    return path;
}

char *resolve_operand(const struct history *history, const char *operand) {
    if (!history->revisions.rev) {
        char *real = realpath(operand, NULL);
        return real ? from_top(history, real) : as_written(history, operand);
    }
    char *written = as_written(history, operand);
    if (!written && history->repository.top)
        written = from_top(history, realpath(operand, NULL));
    char *path = written ? resolve_links(history, str_of(written)) : NULL;
    free(written);
    return path;
}

bool resolve_in_submodule(const struct history *history, struct str path) {
    const char *top = history->repository.top;
    bool found = false;
    for (size_t end = 0; end < path.len && !found;) {
        end = str_find_char(path, end + 1, '/');
        const struct git_entry *entry = listing_find(&history->tree, str_upto(path, end));
        struct buf marker = {0};
        buf_printf(&marker, "%s/%.*s/.git", top ? top : "", STR_ARG(str_upto(path, end)));
        found = history->revisions.rev ? entry && entry->new.type == GIT_REPOSITORY
                                       : access(buf_string(&marker), F_OK) == 0;
        buf_free(&marker);
    }
    return found;
}

static bool has_any(const git_listing *listing, struct str path) {
    struct range under = listing_under(listing, path);
    return under.start < under.end || listing_find(listing, path);
}

bool resolve_is_ignored(const struct history *history, struct str path) {
    return !history->revisions.rev && !history->revisions.staged && path.len > 0 &&
           !has_any(&history->tree, path) && !has_any(&history->changes, path) &&
           repository_has_on_disk(&history->repository, path);
}
