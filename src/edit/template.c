#include "llgrep/edit/template.h"

#include "llgrep/os/diag.h"

/* reference = digits | "{" name "}"
 *
 * Removes the reference after a `$` from `rest`, and gives its name or number. */
static bool take_reference(struct str *rest, struct str *name) {
    bool braced = str_take(rest, "{");
    *name = str_upto(*rest, str_skip(*rest, 0, braced ? CHAR_WORD : CHAR_DIGIT));
    *rest = str_from(*rest, name->len);
    return name->len > 0 && (!braced || str_take(rest, "}"));
}

static size_t group_number(const struct term *term, struct str name) {
    size_t number;
    if (str_all(name, CHAR_DIGIT))
        return str_take_number(&name, &number) ? number : NO_INDEX;
    char *copy = str_copy(name);
    number = term_group_named(term, copy);
    free(copy);
    return number > 0 ? number : NO_INDEX;
}

static bool check_reference(const char *option, struct str name, const struct plan *plan) {
    for (size_t i = 0; i < plan->row_terms.len; i++) {
        const struct term *term = plan->row_terms.items[i];
        size_t count = term_group_count(term);
        if (group_number(term, name) > count)
            return diag_error(
                "%s asks for the group '%.*s', but a %s: term has %zu group%s or wildcard%s. Put a "
                "term that is only a condition into has(...), and write ${1}0 for $1 and a digit",
                option, STR_ARG(name), fields[term->field].name, count, plural(count),
                plural(count));
    }
    return true;
}

bool template_check(const char *option, const char *template, const struct plan *plan) {
    struct str rest = str_of(template);
    for (size_t dollar; (dollar = str_find_char(rest, 0, '$')) < rest.len;) {
        struct str name;
        rest = str_from(rest, dollar + 1);
        if (str_take(&rest, "$"))
            continue;
        if (!take_reference(&rest, &name))
            return diag_error(
                "%s: in '%s', a $ is not followed by a number or {name}; for a dollar, write $$",
                option, template);
        if (!check_reference(option, name, plan))
            return false;
    }
    return true;
}

void template_expand(struct buf *out, const char *template, const struct match *match,
                     struct str whole) {
    struct str rest = str_of(template);
    for (size_t dollar; (dollar = str_find_char(rest, 0, '$')) < rest.len;) {
        struct str name;
        buf_add(out, str_upto(rest, dollar));
        rest = str_from(rest, dollar + 1);
        if (str_take(&rest, "$") || !take_reference(&rest, &name)) {
            buf_add_char(out, '$');
            continue;
        }
        size_t number = group_number(match->term, name);
        if (number == 0)
            buf_add(out, whole);
        else if (match->details && number <= match->details->capture_count)
            buf_add(out, match->details->captures[number - 1].text);
    }
    buf_add(out, rest);
}
