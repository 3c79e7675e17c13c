#include "llgrep/input/patch_header.h"

#include "llgrep/base/quote.h"

/* path = quoted | { byte } [ tab time ] */
void header_read_path(struct buf *path, struct str text) {
    struct str quoted = text;
    path->len = 0;
    if (unquote_git(path, &quoted))
        return;
    path->len = 0;
    /* diff puts a tab after a path that ends in blanks. Without that tab the blanks are stray, and
     * would hide an ending such as `.ll`. */
    size_t tab = str_find_char(text, 0, '\t');
    buf_add(path, str_upto(text, tab < text.len ? tab : str_skip_back(text, tab, CHAR_BLANK)));
}

static size_t common_suffix_length(struct str a, struct str b) {
    size_t len = 0;
    while (len < MIN(a.len, b.len) && a.ptr[a.len - len - 1] == b.ptr[b.len - len - 1])
        len++;
    return len;
}

/* Paths may hold spaces, as in `a/x y.ll b/x y.ll`. The two name the same file, so the line is
 * split at the space that gives them the longest common end. For a rename, later lines give the
 * paths. */
void header_read_git_paths(struct buf *old_path, struct buf *new_path, struct str text) {
    enum {
        LONGEST_PATH = 8192 /* This limit keeps the search below from taking long. */
    };
    size_t best = text.len;
    size_t best_len = 0;
    struct str front = str_upto(text, MIN(text.len, LONGEST_PATH));
    for (size_t i = 0; (i = str_find_char(front, i, ' ')) < front.len; i++) {
        size_t len = common_suffix_length(str_upto(text, i), str_from(text, i + 1));
        if (best == text.len || len > best_len) {
            best = i;
            best_len = len;
        }
    }
    header_read_path(old_path, str_upto(text, best));
    header_read_path(new_path, str_from(text, MIN(best + 1, text.len)));
}

static bool has_letter_prefix(struct str path) {
    return str_peek(path, 1) == '/' && char_is(path.ptr[0], CHAR_WORD);
}

size_t header_prefix_length(struct str old_path, struct str new_path, bool is_git) {
    if (is_git && str_equal(old_path, new_path))
        return 0;
    if (has_letter_prefix(new_path) && (!is_git || has_letter_prefix(old_path)))
        return 2;
    if (!is_git)
        return 0;
    /* The user has chosen the prefixes. The path is the whole components that both end with. */
    size_t start = new_path.len - common_suffix_length(old_path, new_path);
    if (start > 0 && new_path.ptr[start - 1] != '/')
        start = str_find_char(new_path, start, '/') + 1;
    return start < new_path.len ? start : 0;
}
