/* Reads the common part of PCRE2's syntax, and gives up on the rest. */
#include "llgrep/query/regex.h"

#include "llgrep/query/pattern.h"

struct reader {
    struct str rest;
    bool caseless;
    bool gave_up;
    struct arena *arena;
};

enum repeat {
    REPEAT_ONCE,
    REPEAT_SOME,  /* The atom occurs once or more. */
    REPEAT_MAYBE, /* The atom need not occur. */
};

static struct regex_needs read_alternation(struct reader *reader);

static void require(struct reader *reader, bool understood) {
    if (!understood)
        reader->gave_up = true;
}

static char take_byte(struct reader *reader) {
    char c = str_peek(reader->rest, 0);
    require(reader, reader->rest.len > 0);
    reader->rest = str_from(reader->rest, MIN(reader->rest.len, 1));
    return c;
}

static bool take_any(struct reader *reader, const char *set) {
    return char_in(str_peek(reader->rest, 0), set) && take_byte(reader);
}

/* Skips up to `most` bytes of `set`. */
static void skip_some(struct reader *reader, const char *set, size_t most) {
    while (most-- > 0 && take_any(reader, set))
        continue;
}

/* repeat = [ ( "*" | "?" | "+" | "{" bounds "}" ) [ "?" | "+" ] ] */
static enum repeat read_repeat(struct reader *reader) {
    enum repeat repeat = REPEAT_MAYBE;
    if (take_any(reader, "+")) {
        repeat = REPEAT_SOME;
    } else if (take_any(reader, "{")) {
        /* Versions differ on whether {,3} and { 3 } are repeats. */
        size_t least = 0;
        require(reader, str_take_number(&reader->rest, &least));
        skip_some(reader, "0123456789,", SIZE_MAX);
        require(reader, take_byte(reader) == '}');
        repeat = least > 0 ? REPEAT_SOME : REPEAT_MAYBE;
    } else if (!take_any(reader, "*?")) {
        return REPEAT_ONCE;
    }
    take_any(reader, "?+");
    return repeat;
}

/* class = "[" [ "^" ] [ "]" ] { escape | "[:" name ":]" | byte } "]" */
static void skip_class(struct reader *reader) {
    take_any(reader, "^");
    take_any(reader, "]");
    for (char c; (c = take_byte(reader)) != ']' && !reader->gave_up;) {
        if (c == '\\') {
            require(reader, !char_in(take_byte(reader), "QEc"));
        } else if (c == '[' && take_any(reader, ":.=")) {
            reader->rest = str_from(reader->rest, str_skip(reader->rest, 0, CHAR_LETTER));
            require(reader, str_take(&reader->rest, ":]"));
        }
    }
}

/* Skips the rest of an escape that stands for no literal, such as `\d` or `\x0a`. */
static void skip_escape(struct reader *reader, char letter) {
    static const char hex[] = "0123456789abcdefABCDEF";
    if (char_in(letter, "xo") && take_any(reader, "{")) {
        skip_some(reader, hex, SIZE_MAX);
        require(reader, take_byte(reader) == '}');
    } else if (letter == 'x') {
        skip_some(reader, hex, 2);
    } else if (letter == '0') {
        skip_some(reader, "01234567", 2);
    } else if (letter == 'c') {
        take_byte(reader);
    } else {
        require(reader, char_in(letter, "ABDHKNRSVWZbdfhnrstvwz_ "));
    }
}

/* Whether a class or an escape matches LF, and no other byte but CR. This asks PCRE2. */
static bool matches_only_line_ends(struct str atom) {
    if (str_is(atom, "\\R"))
        return true;
    struct pattern pattern = {0};
    struct engine engine = {0};
    size_t error_offset;
    bool only = pattern_compile(&pattern, atom, PATTERN_WHOLE | PATTERN_ONCE, &error_offset) == 0 &&
                pattern_matches(&pattern, &engine, str_of("\n"));
    for (int byte = 0; only && byte < 256; byte++) {
        char c = (char)byte;
        only = c == '\n' || c == '\r' || !pattern_matches(&pattern, &engine, (struct str){&c, 1});
    }
    engine_free(&engine);
    pattern_free(&pattern);
    return only;
}

/* Skips the `<name>` of a named group, if that is what follows `(?`. */
static bool take_group_name(struct reader *reader) {
    if (!str_take(&reader->rest, "P<") && !take_any(reader, "<'"))
        return false;
    reader->rest = str_from(reader->rest, str_skip(reader->rest, 0, CHAR_WORD));
    require(reader, take_any(reader, ">'"));
    return true;
}

/* group = "(" [ "?" ( lookaround | name | flags [ ":" ] ) ] alternation ")" */
static struct regex_needs read_group(struct reader *reader) {
    bool asserts = false;
    bool denies = false;
    require(reader, !take_any(reader, "*"));
    if (take_any(reader, "?")) {
        asserts = take_any(reader, "=") || str_take(&reader->rest, "<=");
        denies = !asserts && (take_any(reader, "!") || str_take(&reader->rest, "<!"));
        if (!asserts && !denies && !take_group_name(reader)) {
            while (take_any(reader, "ims-"))
                reader->caseless = true;
            require(reader, take_any(reader, ":>") || str_starts(reader->rest, ")"));
        }
    }
    struct regex_needs inside = read_alternation(reader);
    require(reader, take_byte(reader) == ')');
    if (asserts)
        return (struct regex_needs){.line_end = inside.line_end};
    return denies ? (struct regex_needs){0} : inside;
}

/* Reads an atom. If it is a literal byte, this returns that byte. Otherwise it returns NUL and
 * fills in `needs`. A blank counts as no literal, because `code:` sees a block comment as
 * blanks. */
static char read_atom(struct reader *reader, struct regex_needs *needs) {
    struct str atom = reader->rest;
    char c = take_byte(reader);
    if (c == '(') {
        *needs = read_group(reader);
        return '\0';
    }
    if (c == '[') {
        skip_class(reader);
    } else if (c == '\\') {
        c = take_byte(reader);
        if (!char_is(c, CHAR_WORD | CHAR_SPACE))
            return c;
        skip_escape(reader, c);
    } else {
        require(reader, !char_in(c, "*+?{"));
        return (char)(char_in(c, ".^$ \t") ? '\0' : c);
    }
    atom.len -= reader->rest.len;
    if (!reader->gave_up && matches_only_line_ends(atom))
        needs->line_end = atom.ptr;
    return '\0';
}

/* sequence = { atom repeat } */
static struct regex_needs read_sequence(struct reader *reader) {
    struct regex_needs all = {0};
    struct literal run = {0};
    while (reader->rest.len > 0 && !char_in(reader->rest.ptr[0], "|)") && !reader->gave_up) {
        struct regex_needs atom = {0};
        char c = read_atom(reader, &atom);
        enum repeat repeat = read_repeat(reader);
        if (c && repeat != REPEAT_MAYBE && run.len < LONGEST_LITERAL)
            run.bytes[run.len++] = c;
        literals_offer(&all.literals, literal_str(&run));
        if (!c || repeat != REPEAT_ONCE)
            run.len = 0;
        if (repeat == REPEAT_MAYBE)
            continue;
        if (literals_strength(&atom.literals) > literals_strength(&all.literals))
            all.literals = atom.literals;
        if (!all.line_end)
            all.line_end = atom.line_end;
    }
    return all;
}

/* alternation = sequence { "|" sequence } */
static struct regex_needs read_alternation(struct reader *reader) {
    struct regex_needs all = read_sequence(reader);
    if (!str_starts(reader->rest, "|"))
        return all;
    literal_vec literals = {0};
    bool each_has_some = literals_add_to(&literals, &all.literals);
    while (!reader->gave_up && take_any(reader, "|")) {
        struct regex_needs branch = read_sequence(reader);
        each_has_some &= literals_add_to(&literals, &branch.literals);
        if (!branch.line_end)
            all.line_end = NULL;
    }
    all.literals = each_has_some ? literals_copy(reader->arena, &literals) : (struct literals){0};
    free(literals.items);
    return all;
}

struct regex_needs regex_read(struct str regex, struct arena *arena) {
    struct reader reader = {.rest = regex, .arena = arena};
    struct regex_needs needs = read_alternation(&reader);
    if (reader.gave_up || reader.rest.len > 0)
        needs = (struct regex_needs){0};
    needs.literals.caseless = reader.caseless;
    return needs;
}
