#include "llgrep/edit/template.h"

#include "llgrep/lang/lit/parts.h"

/* Some text, and the reference after it. */
struct item {
    struct str text;
    const char *dollar; /* This is NULL if the item has no reference. */
    struct str name;    /* This is empty if the reference is malformed. */
    struct str member;  /* This is the `.type` of `${x.type}`, or is empty. */
};

/* template = { text | "$$" | "$" digits | "${" name [ ".type" ] "}" }
 *
 * Removes the next item from `rest`. Returns false at the end. */
static bool take_item(struct str *rest, struct item *item) {
    if (rest->len == 0)
        return false;
    *item =
        (struct item){str_upto(*rest, str_find_char(*rest, 0, '$')), NULL, str_of(""), str_of("")};
    *rest = str_from(*rest, item->text.len);
    if (str_take(rest, "$$")) {
        item->text.len++;
    } else if (str_take(rest, "$")) {
        item->dollar = rest->ptr - 1;
        bool braced = str_take(rest, "{");
        item->name = str_upto(*rest, str_skip(*rest, 0, braced ? CHAR_NAME : CHAR_DIGIT));
        *rest = str_from(*rest, item->name.len);
        if (braced && !str_take(rest, "}"))
            item->name.len = 0;
        if (str_drop(&item->name, ".type"))
            item->member = str_of(".type");
    }
    return true;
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

/* The pattern's `%x` is the template's `${x}`. */
static bool names_variable(const struct item *item, struct str variable) {
    str_take(&variable, "%");
    return str_equal(item->name, variable);
}

static bool is_whole_match(const struct item *item) {
    return str_is(item->name, "0") && item->member.len == 0;
}

static bool is_flags(const struct item *item) {
    return str_is(item->name, "flags") && item->member.len == 0;
}

static bool check_variable(struct problem *problem, struct str template, const struct item *item,
                           const struct inst_pattern *pattern) {
    struct buf known = {0};
    bool is_known = is_whole_match(item) || is_flags(item);
    for (size_t i = 0; i < pattern->variables.len; i++) {
        const struct lexeme *variable = pattern->variables.items[i].name;
        struct str name = variable ? variable->text : str_of("");
        is_known |= variable && names_variable(item, name);
        str_take(&name, "%");
        if (variable)
            buf_printf(&known, "${%.*s}, ", STR_ARG(name));
    }
    if (!is_known)
        problem_set(problem, template, item->dollar,
                    "the inst: pattern has no variable '%.*s'; it gives %s${flags} and $0, and "
                    "${x.type} for a variable %%x",
                    STR_ARG(item->name), buf_string(&known));
    buf_free(&known);
    return is_known;
}

static bool check_item(struct problem *problem, const char *option, struct str template,
                       const struct item *item, const struct term *term) {
    if (item->name.len == 0)
        return problem_set(problem, template, item->dollar,
                           "a $ is not followed by a number or {name}; for a dollar, write $$");
    if (term->inst)
        return check_variable(problem, template, item, term->inst);
    if (item->member.len > 0)
        return problem_set(problem, template, item->dollar,
                           "only a variable of an inst: pattern has a type");
    size_t count = term_group_count(term);
    return group_number(term, item->name) <= count ||
           problem_set(
               problem, template, item->dollar,
               "%s asks for the group '%.*s', but a %s: term has %zu group%s or wildcard%s. "
               "Put a term that is only a condition into has(...), and write ${1}0 for $1 "
               "and a digit",
               option, STR_ARG(item->name), fields[term->field].name, count, plural(count),
               plural(count));
}

bool template_check(const char *option, const char *template, const struct plan *plan) {
    struct problem problem = {.what = "template"};
    bool ok = true;
    struct str rest = str_of(template);
    for (struct item item; ok && take_item(&rest, &item);)
        for (size_t i = 0; ok && item.dollar && i < plan->row_terms.len; i++)
            ok = check_item(&problem, option, str_of(template), &item, plan->row_terms.items[i]);
    if (!ok)
        problem_report(&problem);
    buf_free(&problem.message);
    return ok;
}

void template_expand(struct buf *out, const char *template, const struct match *match,
                     struct str whole) {
    struct str rest = str_of(template);
    for (struct item item; take_item(&rest, &item);) {
        buf_add(out, item.text);
        size_t number = item.dollar ? group_number(match->term, item.name) : NO_INDEX;
        if (number == 0)
            buf_add(out, whole);
        else if (match->details && number <= match->details->capture_count)
            buf_add(out, match->details->captures[number - 1].text);
    }
}

static const struct capture *capture_for(const struct item *item, const struct match *match) {
    for (size_t i = 0; i < match->details->capture_count; i++)
        if (names_variable(item, match->details->captures[i].name))
            return &match->details->captures[i];
    return NULL;
}

/* Adds text from another directive. A definition such as `[[X:%.*]]` becomes the use `[[X]]`. */
static void add_as_use(struct buf *out, struct str text) {
    part_vec parts = {0};
    parts_parse(&parts, text, (struct span){0, text.len}, false);
    for (const struct part *part = parts.items; part != VEC_END(&parts); part++) {
        if (!part_defines_variable(part))
            buf_add(out, str_at(text, part->span));
        else
            buf_printf(out, "[[%s%.*s]]", part->kind == PART_NUMERIC ? "#" : "",
                       STR_ARG(str_at(text, part->name)));
    }
    free(parts.items);
}

static const char *add_variable(struct buf *out, const struct item *item, const struct match *match,
                                struct str whole) {
    const struct capture *capture = capture_for(item, match);
    if (!capture || capture->text.len == 0)
        return "the template asks for a variable that has no value in this match";
    struct str text = item->member.len > 0 ? capture->type : capture->text;
    if (text.len == 0)
        return "the template asks for a type that is not written here";
    if (match->details->instruction->is_checked &&
        (text.ptr < whole.ptr || text.ptr >= whole.ptr + whole.len))
        add_as_use(out, text);
    else
        buf_add(out, text);
    return NULL;
}

const char *template_expand_instruction(struct buf *out, const char *template,
                                        const struct match *match, struct str whole,
                                        struct str flags) {
    const char *refusal = NULL;
    struct str rest = str_of(template);
    for (struct item item; !refusal && take_item(&rest, &item);) {
        buf_add(out, item.text);
        if (!item.dollar)
            continue;
        if (is_whole_match(&item))
            buf_add(out, whole);
        else if (!is_flags(&item) || capture_for(&item, match))
            refusal = add_variable(out, &item, match, whole);
        else if (flags.len > 0)
            buf_add(out, flags);
        else if (out->len == 0 || out->ptr[out->len - 1] == ' ')
            str_take(&rest, " "); /* Without flags, one of the two blanks around them goes. */
    }
    return refusal;
}
