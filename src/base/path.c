#include "llgrep/base/path.h"

struct str path_prefix(struct str path) {
    while (path.len > 0 && path.ptr[path.len - 1] != '/')
        path.len--;
    return path;
}

struct str path_base(struct str path) {
    return str_from(path, path_prefix(path).len);
}

char *path_join(struct str dir, struct str name) {
    struct buf path = {0};
    if (!str_starts(name, "/"))
        buf_add(&path, dir);
    if (path.len > 0 && !str_ends(dir, "/"))
        buf_add_char(&path, '/');
    buf_add(&path, name);
    return buf_string(&path);
}

char *path_resolve(struct str dir, struct str name) {
    char *joined = path_join(dir, name);
    struct str whole = str_of(joined);
    struct buf path = {0}; /* each component is followed by a slash */
    if (str_starts(whole, "/"))
        buf_add_char(&path, '/');
    size_t fixed = path.len; /* `..` cannot remove this much */
    for (size_t start = 0, end; start < whole.len; start = end + 1) {
        end = str_find_char(whole, start, '/');
        struct str component = str_slice(whole, start, end);
        if (str_is(component, "..") && path.len > fixed) {
            path.len = path_prefix(str_upto(buf_str(&path), path.len - 1)).len;
        } else if (component.len > 0 && !str_is(component, ".")) {
            buf_printf(&path, "%.*s/", STR_ARG(component));
            fixed = str_is(component, "..") ? path.len : fixed;
        }
    }
    if (path.len > 1)
        path.len--; /* drop the last slash */
    free(joined);
    return buf_string(&path);
}

bool path_below(struct str dir, struct str path, struct str *rest) {
    str_drop(&dir, "/");
    if (path.len < dir.len || !str_equal(str_upto(path, dir.len), dir))
        return false;
    *rest = str_from(path, dir.len);
    return rest->len == 0 || str_take(rest, "/");
}

char *path_relative(struct str dir, struct str path) {
    struct buf way = {0};
    struct str rest = path;
    while (!path_below(dir, path, &rest) && dir.len > 1) {
        dir = path_prefix(str_upto(dir, dir.len - 1));
        buf_add_string(&way, "../");
    }
    buf_add(&way, rest);
    return buf_string(&way);
}
