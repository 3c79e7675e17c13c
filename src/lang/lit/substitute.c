#include "llgrep/lang/lit/substitute.h"

enum {
    DEEPEST = 32,          /* Definitions may nest this deeply. */
    MOST_STEPS = 16 << 20, /* One file may expand to this many bytes and references. */
};

void substitutions_clear(struct substitutions *substitutions, const define_vec *defines) {
    substitutions->defines = defines;
    map_clear(&substitutions->names);
    substitutions->values.len = substitutions->value_text.len = 0;
    substitutions->expanded.len = substitutions->references.len = substitutions->steps = 0;
    substitutions->gave_up = false;
}

void substitutions_define(struct substitutions *substitutions, struct str definition) {
    struct str name;
    if (!str_take_field(&definition, '=', &name))
        return;
    size_t start = substitutions->value_text.len;
    buf_add(&substitutions->value_text, str_trim(definition));
    *map_put(&substitutions->names, str_trim(name)) = substitutions->values.len;
    VEC_PUSH(&substitutions->values, (struct span){start, substitutions->value_text.len});
}

/* name = "%{" { prefix-character | ":" } "}" | [ "%" ] word { ( "-" | "+" ) word } */
struct str substitution_name(struct str text) {
    size_t end = str_starts(text, "%") ? 1 : 0;
    if (str_starts(text, "%{")) {
        for (end++; char_is(str_peek(text, end), CHAR_PREFIX) || str_peek(text, end) == ':';)
            end++;
        return str_upto(text, str_peek(text, end) == '}' ? end + 1 : 1);
    }
    while (char_is(str_peek(text, end), CHAR_PREFIX) || str_peek(text, end) == '+')
        end++;
    while (end > 1 && text.ptr[end - 1] == '-')
        end--;
    return str_upto(text, end);
}

bool defines_add(define_vec *defines, struct str definition) {
    struct str name;
    if (!str_has_char(definition, '=') || !str_take_field(&definition, '=', &name))
        return false;
    name = str_trim(name);
    if (name.len == 0 || str_is(name, "%") || substitution_name(name).len < name.len)
        return false;
    size_t index = 0;
    while (index < defines->len && !str_equal(defines->items[index].name, name))
        index++;
    if (index == defines->len)
        VEC_PUSH(defines, (struct define){.name = name});
    defines->items[index].text = str_trim(definition);
    return true;
}

/* The -D for `name`, or NULL. One that has no `%` also stands for `%name` and `%{name}`. */
static const struct define *find_define(const define_vec *defines, struct str name) {
    struct str bare = name;
    if (str_take(&bare, "%") && str_take(&bare, "{"))
        str_drop(&bare, "}");
    const struct define *found = NULL;
    for (size_t i = 0; defines && i < defines->len; i++)
        if (str_equal(defines->items[i].name, name) ||
            (!found && str_equal(defines->items[i].name, bare)))
            found = &defines->items[i];
    return found;
}

/* One definition that is being expanded, within `outer`. */
struct expansion {
    const struct expansion *outer;
    size_t depth;
    const struct define *define; /* NULL for one of the test's own */
    struct str value;
};

/* Works out what `name` stands for within `expansion->outer`. A -D is not expanded within its own
 * text, so that `FileCheck=FileCheck --enable-var-scope` means what it says. */
static bool look_up(const struct substitutions *substitutions, struct str name,
                    struct expansion *expansion) {
    const size_t *index = map_get(&substitutions->names, name);
    expansion->define = index ? NULL : find_define(substitutions->defines, name);
    if (index)
        expansion->value =
            str_at(buf_str(&substitutions->value_text), substitutions->values.items[*index]);
    if (!expansion->define)
        return index != NULL;
    expansion->value = expansion->define->text;
    for (const struct expansion *outer = expansion->outer; outer; outer = outer->outer)
        if (outer->define == expansion->define)
            return false;
    return true;
}

/* Finds the next name that has a definition, from the end of `reference` on. A name without `%`
 * must be a word of its own, and not the end of a path or of an option. */
static bool next_reference(const struct substitutions *substitutions, struct str text,
                           struct span *reference, struct expansion *expansion) {
    for (size_t at = reference->end, len; at < text.len; at += MAX(len, 1)) {
        struct str rest = str_from(text, at);
        struct str name = substitution_name(rest);
        len = str_starts(rest, "%%") ? 2 : name.len;
        bool is_glued = !str_starts(name, "%") && at > 0 && char_in(text.ptr[at - 1], "%/.");
        if (len > 0 && !is_glued && look_up(substitutions, name, expansion)) {
            *reference = (struct span){at, at + len};
            return true;
        }
    }
    return false;
}

/* lit expands a definition within another only if its configuration or their order allows that. A
 * test that relies on it would fail otherwise, so llgrep always expands them. */
static void expand(struct substitutions *substitutions, struct str text, size_t start,
                   const struct expansion *outer) {
    struct buf *out = &substitutions->expanded;
    struct span written = {start, start};
    struct expansion expansion = {outer, .depth = outer ? outer->depth + 1 : 0};
    for (; next_reference(substitutions, text, &written, &expansion); start = written.end) {
        buf_add(out, str_slice(text, start, written.start));
        struct reference reference = {written, {out->len, out->len}};
        substitutions->steps += expansion.value.len + 1;
        substitutions->gave_up |= expansion.depth == DEEPEST || substitutions->steps > MOST_STEPS;
        if (!substitutions->gave_up)
            expand(substitutions, expansion.value, 0, &expansion);
        reference.expanded.end = out->len;
        if (!outer)
            VEC_PUSH(&substitutions->references, reference);
    }
    buf_add(out, str_from(text, start));
}

struct span substitutions_expand(struct substitutions *substitutions, struct str text,
                                 struct span command) {
    size_t start = substitutions->expanded.len;
    size_t references = substitutions->references.len;
    if (substitutions->values.len > 0 ||
        (substitutions->defines && substitutions->defines->len > 0))
        expand(substitutions, str_upto(text, command.end), command.start, NULL);
    if (substitutions->references.len == references)
        substitutions->expanded.len = start;
    return (struct span){start, substitutions->expanded.len};
}

void substitutions_free(struct substitutions *substitutions) {
    map_free(&substitutions->names);
    free(substitutions->values.items);
    free(substitutions->references.items);
    buf_free(&substitutions->value_text);
    buf_free(&substitutions->expanded);
}
