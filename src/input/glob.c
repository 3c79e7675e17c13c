#include "llgrep/input/glob.h"

#include <fnmatch.h>

/* Expands `glob` with `middle` in place of the bytes of `gap`. */
static bool expand_with(string_vec *globs, struct str glob, struct span gap, struct str middle,
                        size_t *budget) {
    struct buf variant = {0};
    buf_add(&variant, str_upto(glob, gap.start));
    buf_add(&variant, middle);
    buf_add(&variant, str_from(glob, gap.end));
    bool fits = glob_expand(globs, buf_str(&variant), budget);
    buf_free(&variant);
    return fits;
}

/* fnmatch knows neither `{a,b}` nor a `**` that stands for no directory, so each form that they
 * can take becomes a glob of its own. */
bool glob_expand(string_vec *globs, struct str glob, size_t *budget) {
    if (*budget == 0)
        return false;
    --*budget;
    size_t stars = str_find(glob, 0, "/**/");
    if (stars < glob.len) {
        struct span gap = {stars, stars + strlen("/**/")};
        return expand_with(globs, glob, gap, str_of("/"), budget) &&
               expand_with(globs, glob, gap, str_of("/*/"), budget);
    }
    size_t close = str_find_char(glob, str_find_char(glob, 0, '{'), '}');
    if (close == glob.len) {
        str_take(&glob, "**/");
        VEC_PUSH(globs, str_copy(glob));
        return true;
    }
    struct span gap = {close, close + 1};
    while (glob.ptr[gap.start] != '{')
        gap.start--;
    for (size_t start = gap.start + 1, end; start <= close; start = end + 1) {
        end = str_find_char(str_upto(glob, close), start, ',');
        if (!expand_with(globs, glob, gap, str_slice(glob, start, end), budget))
            return false;
    }
    return true;
}

/* A glob with a slash is matched against the path from any component on, or only from the first
 * if it starts with `/` or `./`. Any other is matched against the last component. */
static bool glob_matches(const char *glob, const char *path, const char *name) {
    const char *slash = strchr(glob, '/');
    if (!slash || slash[1] == '\0')
        return fnmatch(glob, name, 0) == 0;
    struct str anchored = str_of(glob);
    if (str_take(&anchored, "./") || str_take(&anchored, "/"))
        return fnmatch(glob, path, 0) == 0 ||
               fnmatch(anchored.ptr, path + (str_starts(str_of(path), "./") ? 2 : 0), 0) == 0;
    while (fnmatch(glob, path, 0) != 0) {
        const char *next = strchr(path, '/');
        if (!next)
            return false;
        path = next + 1;
    }
    return true;
}

bool glob_any_matches(const string_vec *globs, struct str prefix, struct str name,
                      const char *ending) {
    if (globs->len == 0)
        return false;
    struct buf path = {0};
    buf_add(&path, prefix);
    buf_add(&path, name);
    buf_add_string(&path, ending);
    const char *whole = buf_string(&path);
    bool matches = false;
    for (size_t i = 0; i < globs->len && !matches; i++)
        matches = str_ends(str_of(globs->items[i]), "/") == (*ending == '/') &&
                  glob_matches(globs->items[i], whole, whole + prefix.len);
    buf_free(&path);
    return matches;
}
