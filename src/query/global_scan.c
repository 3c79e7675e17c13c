#include "llgrep/query/global_scan.h"

#include "llgrep/base/find.h"

#include <pthread.h>

/* A global has its sigil, is the `name:` of a machine function, or follows `on` or `function` in a
 * log. */
static const struct {
    const char *lead;
    const char *filler; /* The bytes that may lie between the lead and the name. */
} forms[GLOBAL_SCANS] = {{"@", "\""}, {"name", "'\" \t:"}, {"on ", "( \t"}};

static struct needle needles[GLOBAL_SCANS];

static void prepare_needles(void) {
    for (size_t i = 0; i < GLOBAL_SCANS; i++)
        needles[i] = needle_make(str_of(forms[i].lead), false, '\0');
}

/* Outside IR, a name may end at any `.`, `-` or `$`, so each such prefix is looked up. */
static bool starts_with_name(const struct map *names, struct str text) {
    for (size_t end = 0; char_is(str_peek(text, end), CHAR_NAME);) {
        end = str_skip(text, end + 1, CHAR_WORD);
        if (map_get(names, str_upto(text, end)))
            return true;
    }
    return false;
}

size_t global_scan(size_t scan, const struct map *names, struct str text, size_t offset) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_needles);
    assert(scan < GLOBAL_SCANS && offset <= text.len);
    size_t lead_len = strlen(forms[scan].lead);
    /* `offset` may lie between a lead and its name, so the search starts a little earlier. */
    size_t from = offset;
    while (from > 0 && char_in(text.ptr[from - 1], forms[scan].filler))
        from--;
    from -= MIN(from, lead_len);
    while ((from = needle_find(&needles[scan], text, from)) < text.len) {
        for (from += lead_len; char_in(str_peek(text, from), forms[scan].filler);)
            from++;
        if (from >= offset && starts_with_name(names, str_from(text, from)))
            return from;
    }
    return text.len;
}
