#include "llgrep/lang/lit/variant.h"

enum {
    DEEPEST = 32 /* Each `%if` that is open needs a bit of a uint32_t. */
};

static bool condition_holds(struct if_conditions *conditions, struct str condition,
                            unsigned truths) {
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
void variant_make(struct variant *variant, struct str command, struct if_conditions *conditions,
                  unsigned truths) {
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
