#include "llgrep/lang/lit/substitute.h"

enum {
    DEEPEST = 32,          /* nesting of definitions, and of %if */
    MOST_STEPS = 16 << 20, /* bytes and references that the definitions of one file expand to */
};

void substitutions_clear(struct substitutions *substitutions) {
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

/* Finds the next `%{name}` that has a definition, from the end of `reference` on. */
static bool next_reference(const struct substitutions *substitutions, struct str text,
                           struct span *reference, struct str *value) {
    for (size_t at = reference->end; (at = str_find_char(text, at, '%')) + 2 < text.len; at++) {
        if (text.ptr[at + 1] == '%')
            at++;
        if (text.ptr[at + 1] != '{' || (at > reference->end && text.ptr[at - 1] == '%'))
            continue;
        size_t end = at + 2;
        while (char_is(str_peek(text, end), CHAR_PREFIX) || str_peek(text, end) == ':')
            end++;
        const size_t *index =
            end < text.len ? map_get(&substitutions->names, str_slice(text, at, end + 1)) : NULL;
        if (index) {
            *reference = (struct span){at, end + 1};
            *value =
                str_at(buf_str(&substitutions->value_text), substitutions->values.items[*index]);
            return true;
        }
    }
    return false;
}

/* lit expands a definition within another only if its configuration asks for that or their order
 * suits. A test that needs neither would not run, so this always does. */
static void expand(struct substitutions *substitutions, struct str text, size_t start,
                   size_t depth) {
    struct buf *out = &substitutions->expanded;
    struct span written = {start, start};
    struct str value;
    for (; next_reference(substitutions, text, &written, &value); start = written.end) {
        buf_add(out, str_slice(text, start, written.start));
        struct reference reference = {written, {out->len, out->len}};
        substitutions->steps += value.len + 1;
        substitutions->gave_up |= depth == DEEPEST || substitutions->steps > MOST_STEPS;
        if (!substitutions->gave_up)
            expand(substitutions, value, 0, depth + 1);
        reference.expanded.end = out->len;
        if (depth == 0)
            VEC_PUSH(&substitutions->references, reference);
    }
    buf_add(out, str_from(text, start));
}

struct span substitutions_expand(struct substitutions *substitutions, struct str text,
                                 struct span command) {
    size_t start = substitutions->expanded.len;
    size_t references = substitutions->references.len;
    if (substitutions->values.len > 0)
        expand(substitutions, str_upto(text, command.end), command.start, 0);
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

static bool condition_holds(struct conditions *conditions, struct str condition, unsigned truths) {
    condition = str_trim(condition);
    bool negated = !str_has_char(condition, ' ') && str_take(&condition, "!");
    size_t index = 0;
    while (index < conditions->count && !str_equal(conditions->items[index], condition))
        index++;
    if (index == MOST_CONDITIONS) {
        conditions->too_many = true;
        index--;
    } else if (index == conditions->count) {
        conditions->items[conditions->count++] = condition;
    }
    return (truths >> index & 1) != negated;
}

static bool take_else(struct str *rest) {
    struct str after = str_trim(*rest);
    if (!str_take(&after, "%else"))
        return false;
    after = str_trim(after);
    if (!str_take(&after, "%{"))
        return false;
    *rest = after;
    return true;
}

/* text = { "%if " condition "%{" text "%}" [ "%else" "%{" text "%}" ] | any other byte } */
void substitute_conditions(struct variant *variant, struct str command,
                           struct conditions *conditions, unsigned truths) {
    const char *origin = command.ptr;
    /* Each open branch has a bit, which is set if it is not taken. The innermost is the lowest. */
    uint32_t skipped = 0;
    size_t depth = 0;
    variant->text.len = variant->origins.len = 0;
    while (command.len > 0) {
        size_t brace = str_starts(command, "%if ") ? str_find(command, 0, "%{") : 0;
        if (brace > 0 && (brace == command.len || depth == DEEPEST)) {
            conditions->too_many = true;
            return;
        }
        if (brace > 0) {
            struct str condition = str_slice(command, strlen("%if "), brace);
            skipped = skipped << 1 | !condition_holds(conditions, condition, truths);
            depth++;
            command = str_from(command, brace + strlen("%{"));
        } else if (depth > 0 && str_take(&command, "%}")) {
            if (take_else(&command)) {
                skipped ^= 1;
            } else {
                skipped >>= 1;
                depth--;
            }
        } else {
            size_t len = str_find_char(command, str_starts(command, "%%") ? 2 : 1, '%');
            for (size_t i = 0; i < len && !skipped; i++) {
                buf_add_char(&variant->text, command.ptr[i]);
                VEC_PUSH(&variant->origins, (size_t)(command.ptr - origin) + i);
            }
            command = str_from(command, len);
        }
    }
}
