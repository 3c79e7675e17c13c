#include "llgrep/lang/lit/prefixes.h"

#include "llgrep/lang/lit/programs.h"

bool checker_enables(const struct checker *checker, const struct prefixes *prefixes, size_t index) {
    for (size_t i = checker->prefixes.start; i < checker->prefixes.end; i++)
        if (prefixes->enabled.items[i].index == index)
            return true;
    return false;
}

void prefixes_clear(struct prefixes *prefixes) {
    map_clear(&prefixes->uses);
    map_clear(&prefixes->unknown);
    map_clear(&prefixes->opaque);
    map_clear(&prefixes->partial);
    prefixes->checkers.len = prefixes->enabled.len = prefixes->strays.len = 0;
    prefixes->variables.len = prefixes->variable_text.len = prefixes->implicit_nots.len = 0;
    prefixes->rust_headers.len = 0;
}

void prefixes_enable(struct prefixes *prefixes, struct str prefix, struct span span) {
    VEC_PUSH(&prefixes->enabled,
             (struct enabled_prefix){map_intern(&prefixes->uses, prefix), span});
}

void prefixes_add_comments(struct prefixes *prefixes, struct str list) {
    for (struct str prefix; str_take_field(&list, ',', &prefix);)
        if (str_all(prefix, CHAR_PREFIX))
            *map_put(&prefixes->uses, prefix) |= PREFIX_COMMENTS;
}

void prefixes_blame(struct prefixes *prefixes, struct str text) {
    prefixes->certain = false;
    if (lit_is_bare_substitution(text))
        map_put(&prefixes->unknown, text);
    for (size_t at = 0; (at = str_find_char(text, at, '%')) < text.len; at++) {
        struct str name = substitution_name(str_from(text, at));
        if (name.len > 1 && lit_is_configured(name))
            map_put(&prefixes->unknown, name);
    }
}

void prefixes_give_up(struct prefixes *prefixes, struct str text) {
    prefixes->complete = false;
    prefixes_blame(prefixes, text);
}

void prefixes_free(struct prefixes *prefixes) {
    map_free(&prefixes->uses);
    map_free(&prefixes->unknown);
    map_free(&prefixes->opaque);
    map_free(&prefixes->partial);
    free(prefixes->variables.items);
    buf_free(&prefixes->variable_text);
    free(prefixes->implicit_nots.items);
    free(prefixes->strays.items);
    free(prefixes->rust_headers.items);
    free(prefixes->checkers.items);
    free(prefixes->enabled.items);
    buf_free(&prefixes->word);
    buf_free(&prefixes->variant.text);
    free(prefixes->variant.origins.items);
}
