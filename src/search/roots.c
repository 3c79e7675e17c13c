#include "llgrep/search/search.h"

#include "llgrep/base/diag.h"
#include "llgrep/base/lines.h"
#include "llgrep/base/quote.h"
#include "llgrep/base/source.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): the root takes the path over */
void roots_add(root_vec *roots, enum root_kind kind, char *path, const char *location) {
    VEC_PUSH(roots, (struct root){kind, path, location ? location : path, NULL});
}

static bool take_entry(struct str *rest, bool nul_separated, struct str *entry) {
    if (!nul_separated || rest->len == 0)
        return line_take(rest, entry);
    *entry = str_upto(*rest, str_find_char(*rest, 0, '\0'));
    *rest = str_from(*rest, MIN(entry->len + 1, rest->len));
    return true;
}

bool roots_add_list(root_vec *roots, const char *list, const struct filter *filter) {
    struct source source = {0};
    int error = source_read_operand(&source, list);
    struct str rest = error ? str_of("") : source.text;
    bool nul_separated = str_has_char(rest, '\0');
    struct buf unquoted = {0};
    for (struct str path; take_entry(&rest, nul_separated, &path);) {
        /* Without -z, git quotes an unusual path, and so does `llgrep -l`. */
        struct str quoted = path;
        unquoted.len = 0;
        if (!nul_separated && unquote_git(&unquoted, &quoted) && quoted.len == 0)
            path = buf_str(&unquoted);
        if (path.len > 0 && filter_takes_path(filter, path, 0))
            roots_add(roots, ROOT_LISTED, str_copy(path), NULL);
    }
    buf_free(&unquoted);
    source_free(&source);
    return !error || diag_error("%s: %s", source_name(list), source_explain(error));
}

void roots_free(root_vec *roots) {
    for (size_t i = 0; i < roots->len; i++)
        free(roots->items[i].path);
    free(roots->items);
}
