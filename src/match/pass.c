#include "llgrep/match/pass.h"

#include "llgrep/lang/log/pass_names.h"

static bool passes(const struct finder *finder, const struct dump *dump, struct str name) {
    return name.len > 0 &&
           pattern_matches(&finder->term->pattern, finder_engine(finder, dump->banner.start), name);
}

static bool alias_passes(const struct finder *finder, const struct dump *dump) {
    struct buf *aliases = &finder->matcher->subject;
    aliases->len = 0;
    pass_aliases(aliases, str_at(finder->text, dump->pass));
    struct str rest = buf_str(aliases);
    for (struct str alias; str_take_field(&rest, ' ', &alias);)
        if (passes(finder, dump, alias))
            return true;
    return false;
}

void find_pass(struct finder *finder) {
    const dump_vec *dumps = &document_layout(finder->document)->dumps;
    for (size_t i = 0; i < dumps->len; i++) {
        const struct dump *dump = &dumps->items[i];
        if (passes(finder, dump, str_at(finder->text, dump->pass)) || alias_passes(finder, dump))
            finder_add(finder, dump->pass);
        else if (passes(finder, dump, str_at(finder->text, dump->argument)))
            finder_add(finder, dump->argument);
    }
}

void pass_add_names(struct map *names, struct str text, const struct dump *dump) {
    struct str pass = str_at(text, dump->pass);
    if (dump->argument.start < dump->argument.end)
        map_intern(names, str_at(text, dump->argument));
    if (pass.len == 0 || map_get(names, pass))
        return;
    map_intern(names, pass);
    struct buf aliases = {0};
    pass_aliases(&aliases, pass);
    struct str rest = buf_str(&aliases);
    for (struct str alias; str_take_field(&rest, ' ', &alias);)
        map_intern(names, alias);
    buf_free(&aliases);
}
