#include "llgrep/lang/lit/posix_regex.h"

#define CLASSES "alnum alpha blank cntrl digit graph lower print punct space upper xdigit"

enum {
    MOST_REPEATS = 255,
    DEEPEST = 256 /* Groups may nest this deeply. */
};

struct parser {
    struct str rest;
    size_t groups, depth;
    unsigned closed; /* This has a bit for each of the groups 1 to 9 that has ended. */
    const char *error;
};

static bool fail(struct parser *parser, const char *error) {
    parser->error = error;
    return false;
}

static char take_byte(struct parser *parser) {
    char c = str_peek(parser->rest, 0);
    parser->rest = str_from(parser->rest, MIN(parser->rest.len, 1));
    return c;
}

/* Takes the text up to `closer`, and that too. */
static bool take_until(struct parser *parser, const char *closer, struct str *inside) {
    *inside = str_upto(parser->rest, str_find(parser->rest, 0, closer));
    parser->rest = str_from(parser->rest, inside->len);
    return str_take(&parser->rest, closer) || fail(parser, "no ']' closes a '['");
}

/* symbol = "[." name ".]" | any byte
 * A name, such as `space`, is taken on trust. */
static bool parse_symbol(struct parser *parser, char *symbol) {
    struct str name;
    if (!str_take(&parser->rest, "[.")) {
        *symbol = take_byte(parser);
        return true;
    }
    bool is_closed = take_until(parser, ".]", &name);
    if (name.len == 1)
        *symbol = name.ptr[0];
    return is_closed;
}

/* member = "[:" class ":]" | "[=" name "=]" | symbol [ "-" symbol ] */
static bool parse_member(struct parser *parser) {
    struct str name;
    if (str_take(&parser->rest, "[:"))
        return take_until(parser, ":]", &name) &&
               (str_is_among(name, CLASSES) || fail(parser, "there is no such class"));
    if (str_take(&parser->rest, "[="))
        return take_until(parser, "=]", &name);
    if (str_starts(parser->rest, "-"))
        return fail(parser, "a '-' must be first or last in its brackets");
    char low = 0;
    char high = '~';
    if (!parse_symbol(parser, &low))
        return false;
    if (str_starts(parser->rest, "-]") || !str_take(&parser->rest, "-"))
        return true;
    return parse_symbol(parser, &high) &&
           ((signed char)low <= (signed char)high || fail(parser, "a range runs backwards"));
}

/* set = "[" [ "^" ] [ "]" | "-" ] { member } [ "-" ] "]" | "[[:<:]]" | "[[:>:]]" */
static bool parse_set(struct parser *parser) {
    struct str *rest = &parser->rest;
    if (str_take(rest, "[:<:]]") || str_take(rest, "[:>:]]"))
        return true;
    str_take(rest, "^");
    if (!str_take(rest, "]"))
        str_take(rest, "-");
    while (!str_take(rest, "]") && !str_take(rest, "-]")) {
        if (rest->len == 0)
            return fail(parser, "no ']' closes a '['");
        if (!parse_member(parser))
            return false;
    }
    return true;
}

static bool is_at_repeat(const struct parser *parser) {
    char c = str_peek(parser->rest, 0);
    return c == '*' || c == '+' || c == '?' ||
           (c == '{' && char_is(str_peek(parser->rest, 1), CHAR_DIGIT));
}

/* repeat = "*" | "+" | "?" | "{" number [ "," [ number ] ] "}" */
static bool parse_repeat(struct parser *parser) {
    size_t least;
    size_t most = MOST_REPEATS;
    if (take_byte(parser) != '{')
        return true;
    bool is_valid = str_take_number(&parser->rest, &least);
    if (str_take(&parser->rest, ",") && char_is(str_peek(parser->rest, 0), CHAR_DIGIT))
        is_valid &= str_take_number(&parser->rest, &most);
    if (!is_valid || least > most || most > MOST_REPEATS)
        return fail(parser, "a count is out of range");
    return str_take(&parser->rest, "}") || fail(parser, "no '}' closes a count");
}

static bool parse_alternatives(struct parser *parser);

/* group = "(" [ alternatives ] ")" */
static bool parse_group(struct parser *parser) {
    size_t number = ++parser->groups;
    if (++parser->depth > DEEPEST)
        return fail(parser, "the groups are nested too deeply");
    if (parser->rest.len > 0 && !str_starts(parser->rest, ")") && !parse_alternatives(parser))
        return false;
    parser->depth--;
    parser->closed |= number <= 9 ? 1U << number : 0;
    return str_take(&parser->rest, ")") || fail(parser, "no ')' closes a '('");
}

/* atom = group | set | "\" any byte | any other byte */
static bool parse_atom(struct parser *parser) {
    if (is_at_repeat(parser))
        return fail(parser, "a '*', '+', '?' or count has nothing to repeat");
    switch (take_byte(parser)) {
    case '(':
        return parse_group(parser);
    case ')':
        return fail(parser, "a ')' closes nothing");
    case '[':
        return parse_set(parser);
    case '^':
        return !is_at_repeat(parser) || fail(parser, "a '^' cannot be repeated");
    case '\\':
        if (parser->rest.len == 0)
            return fail(parser, "it ends in a backslash");
        char c = take_byte(parser);
        return c < '1' || c > '9' || parser->closed >> (c - '0') & 1 ||
               fail(parser, "a back-reference has no group");
    default:
        return true;
    }
}

static bool ends_branch(const struct parser *parser) {
    return parser->rest.len == 0 || parser->rest.ptr[0] == '|' ||
           (parser->rest.ptr[0] == ')' && parser->depth > 0);
}

/* alternatives = branch { "|" branch }
 * branch = atom [ repeat ] { atom [ repeat ] } */
static bool parse_alternatives(struct parser *parser) {
    do {
        if (ends_branch(parser))
            return fail(parser, "it, or one of its alternatives, is empty");
        while (!ends_branch(parser))
            if (!parse_atom(parser) || (is_at_repeat(parser) && !parse_repeat(parser)))
                return false;
    } while (str_take(&parser->rest, "|"));
    return true;
}

const char *posix_regex_check(struct str regex, size_t *groups) {
    /* Nearly all the regexes of generated checks are one of these. */
    if (str_is(regex, "%.*") || str_is(regex, ".*") || str_is(regex, "%[0-9]+"))
        return NULL;
    struct parser parser = {.rest = regex};
    parse_alternatives(&parser);
    *groups += parser.groups;
    return parser.error;
}
