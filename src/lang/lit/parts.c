#include "llgrep/lang/lit/parts.h"

#include "llgrep/base/lanes.h"

enum {
    DEEPEST = 64 /* Parentheses may nest this deeply. */
};

/* Reads the inside of a `[[...]]`. Its text ends at the closing brackets. */
struct parser {
    struct str text;
    size_t at, depth;
    const char *error;
};

static bool fail(struct parser *parser, const char *error) {
    parser->error = parser->error ? parser->error : error;
    return false;
}

static bool take(struct parser *parser, const char *token) {
    bool found = str_starts(str_from(parser->text, parser->at), token);
    parser->at += found ? strlen(token) : 0;
    return found;
}

/* Skips blanks, and returns the byte after them. */
static char peek(struct parser *parser) {
    parser->at = str_skip(parser->text, parser->at, CHAR_BLANK);
    return str_peek(parser->text, parser->at);
}

static bool take_token(struct parser *parser, const char *token) {
    return peek(parser) && take(parser, token);
}

static bool take_run(struct parser *parser, enum char_class class) {
    size_t start = parser->at;
    parser->at = str_skip(parser->text, start, class);
    return parser->at > start;
}

/* name = [ "$" | "@" ] ( letter | "_" ) { letter | digit | "_" } */
static bool parse_name(struct parser *parser, struct span *name) {
    size_t first = parser->at + (char_in(str_peek(parser->text, parser->at), "$@") ? 1 : 0);
    size_t end = str_skip(parser->text, first, CHAR_WORD);
    if (end == first || char_is(parser->text.ptr[first], CHAR_DIGIT))
        return false;
    *name = (struct span){parser->at, end};
    parser->at = end;
    return true;
}

/* literal = [ "-" ] ( "0x" hex-digits | "0b" binary-digits | "0" [ "o" ] octal-digits | digits ) */
static bool parse_literal(struct parser *parser) {
    take(parser, "-");
    if (take(parser, "0x") || take(parser, "0X"))
        return take_run(parser, CHAR_HEX);
    const char *digits = str_peek(parser->text, parser->at) == '0' ? "01234567" : "0123456789";
    if (take(parser, "0b") || take(parser, "0B"))
        digits = "01";
    else
        take(parser, "0o");
    size_t start = parser->at;
    while (char_in(str_peek(parser->text, parser->at), digits))
        parser->at++;
    return parser->at > start;
}

static bool parse_expression(struct parser *parser);

/* operand = "(" expression ")" | name "(" expression "," expression ")" | name | literal */
static bool parse_operand(struct parser *parser) {
    if (take_token(parser, "("))
        return parse_expression(parser) && (take(parser, ")") || fail(parser, "a ')' is missing"));
    struct span name;
    if (!parse_name(parser, &name))
        return parse_literal(parser) || fail(parser, "a number or a variable is missing");
    struct str word = str_at(parser->text, name);
    if (!take_token(parser, "("))
        return word.ptr[0] != '@' || str_is(word, "@LINE") ||
               fail(parser, "only LINE may follow '@'");
    if (!str_is_among(word, "add div max min mul sub"))
        return fail(parser, "there is no such function");
    return (parse_expression(parser) && take(parser, ",") && parse_expression(parser) &&
            take(parser, ")")) ||
           fail(parser, "a function takes two arguments");
}

/* expression = operand { ( "+" | "-" ) operand } */
static bool parse_expression(struct parser *parser) {
    if (++parser->depth > DEEPEST)
        return fail(parser, "the parentheses are nested too deeply");
    bool is_valid = parse_operand(parser);
    while (is_valid && (take_token(parser, "+") || take_token(parser, "-")))
        is_valid = parse_operand(parser);
    parser->depth--;
    return is_valid;
}

/* format = "%" [ "#" ] [ "." digits ] [ "u" | "d" | "x" | "X" ] ","
 * The "#" asks for `0x`, so it goes only with "x" and "X". */
static bool parse_format(struct parser *parser) {
    if (!take_token(parser, "%"))
        return false;
    bool wants_hex = take(parser, "#");
    if (take(parser, ".") && !take_run(parser, CHAR_DIGIT))
        return false;
    bool is_hex = take(parser, "x") || take(parser, "X");
    if (!is_hex && !take(parser, "u"))
        take(parser, "d");
    return (is_hex || !wants_hex) && take_token(parser, ",");
}

/* numeric = "#" [ format ] [ name ":" ] [ [ "==" ] expression ] */
static void parse_numeric(struct parser *parser, struct part *part) {
    struct str text = parser->text;
    part->kind = PART_NUMERIC;
    if (str_find_char(text, parser->at, ',') < str_find_char(text, parser->at, '(') &&
        !parse_format(parser))
        fail(parser, "the format is none that FileCheck knows");
    if (str_find_char(text, parser->at, ':') < text.len &&
        (peek(parser) == '@' || !parse_name(parser, &part->name) || !take_token(parser, ":")))
        fail(parser, "what stands before the colon is no variable's name");
    bool has_constraint = take_token(parser, "==");
    if (peek(parser) || has_constraint) {
        part->expression.start = parser->at;
        part->expression.end = MAX(str_skip_back(text, text.len, CHAR_BLANK), parser->at);
        parse_expression(parser);
    }
    if (parser->at < text.len)
        fail(parser, "the only operators are '+' and '-'");
}

/* line = "@LINE" [ ( "+" | "-" ) [ "-" ] digits ] */
static void parse_line(struct parser *parser, struct part *part) {
    part->kind = PART_NUMERIC;
    part->expression = (struct span){parser->at, parser->text.len};
    bool is_valid = take(parser, "@LINE");
    if (take(parser, "+") || take(parser, "-")) {
        take(parser, "-");
        is_valid &= take_run(parser, CHAR_DIGIT);
    }
    if (!is_valid || parser->at < parser->text.len)
        fail(parser, "without '#', only @LINE, @LINE+N and @LINE-N are allowed");
}

/* variable = name [ ":" regex ] */
static void parse_variable(struct parser *parser, struct part *part) {
    size_t colon = str_find_char(parser->text, parser->at, ':');
    part->kind = colon < parser->text.len ? PART_DEFINITION : PART_USE;
    if (part->kind == PART_DEFINITION)
        part->regex = (struct span){colon + 1, parser->text.len};
    if (!parse_name(parser, &part->name) || parser->at < colon)
        fail(parser, "the variable's name is not valid");
}

/* Where the `]]` of a block starts, or the length. A regex may have brackets and escapes. */
static size_t find_block_end(struct parser *parser) {
    struct str text = parser->text;
    size_t depth = 0;
    for (size_t i = parser->at; i < text.len; i++) {
        if (text.ptr[i] == '\\')
            i++;
        else if (text.ptr[i] == '[')
            depth++;
        else if (text.ptr[i] == ']' && depth > 0)
            depth--;
        else if (text.ptr[i] == ']' && str_peek(text, i + 1) == ']')
            return i;
        else if (text.ptr[i] == ']')
            fail(parser, "a ']' closes nothing");
    }
    fail(parser, "no ']]' closes the '[['");
    return text.len;
}

/* block = "[[" ( numeric | line | variable ) "]]" */
static void parse_block(struct str text, struct part *part) {
    struct parser parser = {text, .at = part->span.start + strlen("[[")};
    parser.text.len = find_block_end(&parser);
    if (take(&parser, "#"))
        parse_numeric(&parser, part);
    else if (str_peek(parser.text, parser.at) == '@')
        parse_line(&parser, part);
    else
        parse_variable(&parser, part);
    part->span.end = MIN(parser.text.len + strlen("]]"), text.len);
    part->error = parser.error;
}

/* regex-part = "{{" regex "}}" */
static void parse_regex(struct str text, struct part *part) {
    size_t start = part->span.start + strlen("{{");
    size_t close = str_find(text, start, "}}");
    part->kind = PART_REGEX;
    part->regex = (struct span){start, close};
    part->span.end = MIN(close + strlen("}}"), text.len);
    if (close == text.len)
        part->error = "no '}}' closes the '{{'";
}

/* Where the text from `at` on ends. In `[[[X]]`, the first bracket is still text. */
static size_t find_text_end(struct str text, size_t at) {
    for (; (at = find_either(text, at, '{', '[')) < text.len; at++)
        if (str_peek(text, at + 1) == text.ptr[at] && !str_starts(str_from(text, at), "[[["))
            break;
    return at;
}

/* pattern = { text | regex-part | block } */
void parts_parse(part_vec *parts, struct str text, struct span pattern, bool is_literal) {
    assert(pattern.start <= pattern.end && pattern.end <= text.len);
    text.len = MAX(str_skip_back(text, pattern.end, CHAR_BLANK), pattern.start);
    parts->len = 0;
    for (size_t at = str_skip(text, pattern.start, CHAR_BLANK); at < text.len;) {
        struct part part = {PART_TEXT,
                            .span = {at, is_literal ? text.len : find_text_end(text, at)}};
        if (part.span.end == at && text.ptr[at] == '{')
            parse_regex(text, &part);
        else if (part.span.end == at)
            parse_block(text, &part);
        VEC_PUSH(parts, part);
        at = part.span.end;
    }
}

bool part_next_operand(const struct part *part, struct str text, struct span *name) {
    text = str_upto(text, part->expression.end);
    for (size_t at = MAX(name->end, part->expression.start), end; at < text.len;
         at = MAX(end, at + 1)) {
        size_t first = at + (char_in(text.ptr[at], "$@") ? 1 : 0);
        end = str_skip(text, first, CHAR_WORD);
        bool is_function = str_peek(text, str_skip(text, end, CHAR_BLANK)) == '(';
        if (end > first && text.ptr[at] != '@' && !char_is(text.ptr[at], CHAR_DIGIT) &&
            !is_function) {
            *name = (struct span){at, end};
            return true;
        }
    }
    return false;
}
