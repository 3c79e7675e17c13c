/* A recursive-descent parser for queries. A function that returns NULL has set the problem. */
#include "llgrep/query/parse.h"

#include "llgrep/query/mistakes.h"

enum {
    MOST_BYTES = 64 * 1024,
    MOST_DEPTH = 64,
};

struct parser {
    struct str source;
    size_t pos;
    size_t depth;
    struct problem *problem;
    struct buf *hint;
    struct span last_with_field; /* The last term with a field and a plain value, for a hint. */
};

static struct query *parse_or(struct parser *parser);

static struct query *fail(const struct parser *parser, size_t offset, const char *message) {
    problem_set(parser->problem, parser->source, parser->source.ptr + offset, "%s", message);
    return NULL;
}

/* Moves to the next token and gives its first byte, or NUL at the end. */
static char peek(struct parser *parser) {
    parser->pos = str_skip(parser->source, parser->pos, CHAR_SPACE);
    return str_peek(parser->source, parser->pos);
}

/* The letters that the next token starts with. */
static struct str peek_letters(struct parser *parser) {
    peek(parser);
    return str_slice(parser->source, parser->pos,
                     str_skip(parser->source, parser->pos, CHAR_LETTER));
}

static bool at_operator(struct parser *parser, const char *name) {
    struct str letters = peek_letters(parser);
    char next = str_peek(parser->source, parser->pos + letters.len);
    return str_is(letters, name) && (char_is(next, CHAR_SPACE) || char_in(next, "()"));
}

static bool take_operator(struct parser *parser, const char *name) {
    if (!at_operator(parser, name))
        return false;
    parser->pos += strlen(name);
    return true;
}

static bool take_scope(struct parser *parser, const char *name) {
    struct str letters = peek_letters(parser);
    size_t open = str_skip(parser->source, parser->pos + letters.len, CHAR_SPACE);
    if (!str_is(letters, name) || str_peek(parser->source, open) != '(')
        return false;
    parser->pos = open;
    return true;
}

/* `has(word)` and `dump(word)` are text to search for, as they were in release 2.0.0. These names
 * open a scope only if a field or a blank stands between their parentheses. */
static bool take_ambiguous_scope(struct parser *parser, const char *name) {
    struct str letters = peek_letters(parser);
    struct str source = parser->source;
    size_t open = parser->pos + letters.len;
    if (!str_is(letters, name) || str_peek(source, open) != '(')
        return false;
    size_t depth = 0;
    for (size_t i = open; i < source.len && (depth > 0 || i == open); i++) {
        enum field field;
        char c = source.ptr[i];
        size_t word = str_skip_back(source, i, CHAR_LETTER);
        if (char_is(c, CHAR_SPACE) || (c == ':' && source.ptr[word - 1] == '(' &&
                                       field_named(str_slice(source, word, i), &field))) {
            parser->pos = open;
            return true;
        }
        if (c == '"')
            i = str_find_char(source, i + 1, '"');
        else if (c == '(')
            depth++;
        else if (c == ')')
            depth--;
    }
    if (parser->hint->len == 0 && char_in(str_peek(source, open + 1), "%@"))
        buf_printf(parser->hint,
                   "%s(...) without a field is searched for as text; write %s(refs:...)", name,
                   name);
    return false;
}

/* Whether the word at `start` may be meant as more of the value before it, as in `code:br i1`.
 * Between parentheses, a name is nearly always meant as a term: `line(inst:add %x)`. */
static bool may_continue_phrase(const struct parser *parser, size_t start) {
    return parser->last_with_field.end > 0 &&
           str_skip(parser->source, parser->last_with_field.end, CHAR_SPACE) == start &&
           !(parser->depth > 0 && char_in(parser->source.ptr[start], "%@"));
}

/* Advises on a term without a field, at `start`, that may be a slip. */
static void advise_on_bare_word(struct parser *parser, size_t start, struct str word) {
    struct str source = parser->source;
    if (parser->hint->len > 0)
        return;
    if ((str_is(word, "and") || str_is(word, "or") || str_is(word, "not")) &&
        str_trim(source).len > word.len) {
        buf_printf(parser->hint,
                   "'%.*s' is searched for as a word; the operators are AND, OR and NOT",
                   STR_ARG(word));
    } else if (may_continue_phrase(parser, start)) {
        size_t colon = str_find_char(source, parser->last_with_field.start, ':');
        size_t end = parser->pos;
        for (size_t i = end; i <= source.len && !char_in(str_peek(source, i - 1), ":()\"/"); i++)
            if (char_is(str_peek(source, i), CHAR_SPACE) || str_peek(source, i) == ')')
                end = i;
        buf_printf(parser->hint,
                   "'%.*s' is a term of its own; for one phrase, write '%.*s:\"%.*s\"' with both "
                   "kinds of quotes",
                   STR_ARG(word), STR_ARG(str_slice(source, parser->last_with_field.start, colon)),
                   STR_ARG(str_trim(str_slice(source, colon + 1, end))));
    }
}

/* Advises on a text value that has quotes of the wrong kind. Such text can occur, so it is no
 * error. */
static void advise_on_quotes(const struct parser *parser, enum field field, struct str text) {
    bool single = str_starts(text, "'") && str_ends(text, "'") && text.len > 2 &&
                  char_is(text.ptr[1], CHAR_LETTER);
    if (parser->hint->len == 0 && (single || starts_with_typographic_quote(text)))
        buf_printf(parser->hint,
                   "the quotes in %s:%.*s are searched for too; a phrase stands between plain "
                   "double quotes",
                   fields[field].name, STR_ARG(text));
}

/* Sets the problem at `name(` if the name is nearly that of a scope, or if a field follows. Returns
 * whether it did. */
static bool rejects_unknown_scope(const struct parser *parser, struct str letters) {
    struct str rest = str_from(parser->source, parser->pos + letters.len);
    if (letters.len == 0 || !str_take(&rest, "("))
        return false;
    enum field field;
    size_t colon = str_skip(rest, 0, CHAR_LETTER);
    size_t from_func = str_distance(letters, str_of("func"));
    size_t from_line = str_distance(letters, str_of("line"));
    if (MIN(from_func, from_line) > 1 &&
        (str_peek(rest, colon) != ':' || !field_named(str_upto(rest, colon), &field)))
        return false;
    const char *nearest = from_line < from_func ? "line" : "func";
    if (str_distance(letters, str_of("has")) < MIN(from_func, from_line))
        nearest = "has";
    if (str_distance(letters, str_of("dump")) <= 1)
        nearest = "dump";
    problem_set(parser->problem, parser->source, letters.ptr,
                "unknown scope '%.*s('; did you mean '%s('?", STR_ARG(letters), nearest);
    return true;
}

static struct query *fail_on_field(const struct parser *parser, struct str name) {
    struct buf *message = &parser->problem->message;
    problem_set(parser->problem, parser->source, name.ptr, "unknown field '%.*s:'; ",
                STR_ARG(name));
    enum field nearest;
    if (field_nearest(name, &nearest))
        buf_printf(message, "did you mean '%s:'?", fields[nearest].name);
    else
        buf_add_string(message, "--help lists the fields.");
    buf_add_string(message, " To search for the text, put it between double quotes");
    return NULL;
}

/* term = [ field ":" ] value */
static struct query *parse_term(struct parser *parser) {
    struct str letters = peek_letters(parser);
    size_t start = parser->pos;
    enum field field = char_in(peek(parser), "%@") ? FIELD_REFS : FIELD_FULL;
    bool has_field = letters.len > 0 && str_peek(parser->source, start + letters.len) == ':';
    if (has_field && !field_named(letters, &field))
        return fail_on_field(parser, letters);
    if (rejects_unknown_scope(parser, letters))
        return NULL;

    struct value value;
    parser->pos += has_field ? letters.len + 1 : 0;
    if (!value_parse(&value, field, parser->source, &parser->pos, parser->problem))
        return NULL;
    if (value.kind == VALUE_PLAIN)
        advise_on_quotes(parser, field, value.text);
    if (value.kind == VALUE_PLAIN && has_field && field != FIELD_PATH)
        parser->last_with_field = (struct span){start, parser->pos};
    else if (value.kind == VALUE_PLAIN && !has_field)
        advise_on_bare_word(parser, start, value.text);

    struct query *term = query_make(QUERY_TERM, NULL);
    term->field = field;
    term->value = value;
    return term;
}

/* Applies `rule` one level deeper. */
static struct query *descend(struct parser *parser, struct query *(*rule)(struct parser *)) {
    if (parser->depth == MOST_DEPTH)
        return fail(parser, parser->pos, "nested more than 64 deep, which is the limit");
    parser->depth++;
    struct query *query = rule(parser);
    parser->depth--;
    return query;
}

/* group = "(" or-query ")" */
static struct query *parse_group(struct parser *parser) {
    size_t open = parser->pos++;
    struct query *query = parse_or(parser);
    if (query && peek(parser) != ')') {
        query_free(query);
        return fail(parser, open, "this ( is never closed");
    }
    parser->pos++;
    return query;
}

static struct query *wrap(enum query_kind kind, struct query *operand) {
    return operand ? query_make(kind, operand) : NULL;
}

/* unary = "NOT" unary | [ "func" | "line" | "dump" | "has" ] group | term */
static struct query *parse_unary(struct parser *parser) {
    if (take_operator(parser, "NOT"))
        return wrap(QUERY_NOT, descend(parser, parse_unary));
    if (take_scope(parser, "func"))
        return wrap(QUERY_FUNC, descend(parser, parse_group));
    if (take_scope(parser, "line"))
        return wrap(QUERY_LINE, descend(parser, parse_group));
    if (take_ambiguous_scope(parser, "dump"))
        return wrap(QUERY_DUMP, descend(parser, parse_group));
    if (take_ambiguous_scope(parser, "has"))
        return wrap(QUERY_HAS, descend(parser, parse_group));
    if (peek(parser) == '(')
        return descend(parser, parse_group);
    if (at_operator(parser, "AND") || at_operator(parser, "OR"))
        return fail(parser, parser->pos,
                    "expected a term before this operator; to search for the word, write it in "
                    "lower case");
    if (peek(parser) == '\0' || peek(parser) == ')')
        return fail(parser, parser->pos, "expected a term here");
    return parse_term(parser);
}

/* Joins `right` to `left`, or drops `left` if `right` has failed. */
static struct query *extend(enum query_kind kind, struct query *left, struct query *right) {
    if (right)
        return query_join(kind, left, right);
    query_free(left);
    return NULL;
}

/* A list of terms, one on each line, is usually meant as alternatives. */
static void advise_on_line_break(const struct parser *parser) {
    size_t blanks = str_skip_back(parser->source, parser->pos, CHAR_SPACE);
    struct str gap = str_slice(parser->source, blanks, parser->pos);
    if (parser->hint->len == 0 && (str_has_char(gap, '\n') || str_has_char(gap, '\r')))
        buf_add_string(parser->hint, "the lines of a query are joined by AND; for any one of them, "
                                     "write OR between them, or give each with -e");
}

/* and-query = unary { [ "AND" ] unary } */
static struct query *parse_and(struct parser *parser) {
    struct query *query = parse_unary(parser);
    while (query && peek(parser) != '\0' && peek(parser) != ')' && !at_operator(parser, "OR")) {
        if (!take_operator(parser, "AND"))
            advise_on_line_break(parser);
        query = extend(QUERY_AND, query, parse_unary(parser));
    }
    return query;
}

/* or-query = and-query { "OR" and-query } */
static struct query *parse_or(struct parser *parser) {
    struct query *query = parse_and(parser);
    while (query && take_operator(parser, "OR"))
        query = extend(QUERY_OR, query, parse_and(parser));
    return query;
}

struct query *query_parse(struct str source, struct problem *problem, struct buf *hint) {
    struct parser parser = {.source = source, .problem = problem, .hint = hint};
    if (source.len > MOST_BYTES)
        return fail(&parser, MOST_BYTES, "longer than 64 KiB, which is the limit");
    if (peek(&parser) == '\0')
        return fail(&parser, 0, "the query is empty");
    struct query *query = parse_or(&parser);
    if (query && peek(&parser) != '\0') {
        query_free(query);
        return fail(&parser, parser.pos, "this ) closes nothing");
    }
    return query;
}
