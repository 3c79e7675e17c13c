#include "llgrep/query/literals.h"

#include "llgrep/base/mem.h"

/* A filter is as good as its shortest literal. */
static size_t strength(const struct literals *literals) {
    size_t shortest = literals->count > 0 ? LONGEST_LITERAL : 0;
    for (size_t i = 0; i < literals->count; i++)
        shortest = MIN(shortest, literals->items[i].len);
    return shortest;
}

bool literals_offer(struct literals *best, struct str text) {
    text.len = MIN(text.len, LONGEST_LITERAL);
    if (text.len <= strength(best))
        return false;
    best->count = 1;
    best->items[0].len = text.len;
    memcpy(best->items[0].bytes, text.ptr, text.len);
    return true;
}

/* Reads the common part of PCRE2's syntax, and gives up on the rest. */
struct reader {
    struct str rest;
    bool caseless;
    bool lost;
};

enum repeat {
    REPEAT_ONCE,
    REPEAT_SOME,  /* once or more */
    REPEAT_MAYBE, /* perhaps never */
};

static struct literals read_alternation(struct reader *reader);

static char next(struct reader *reader) {
    char c = str_peek(reader->rest, 0);
    reader->lost |= reader->rest.len == 0;
    reader->rest = str_from(reader->rest, MIN(reader->rest.len, 1));
    return c;
}

static bool take_any(struct reader *reader, const char *set) {
    return char_in(str_peek(reader->rest, 0), set) && next(reader);
}

/* repeat = [ ( "*" | "?" | "+" | "{" bounds "}" ) [ "?" | "+" ] ] */
static enum repeat read_repeat(struct reader *reader) {
    enum repeat repeat = REPEAT_MAYBE;
    if (take_any(reader, "+")) {
        repeat = REPEAT_SOME;
    } else if (take_any(reader, "{")) {
        /* Versions differ on whether {,3} and { 3 } are repeats. */
        reader->lost |= !char_is(str_peek(reader->rest, 0), CHAR_DIGIT);
        while (take_any(reader, "0123456789,"))
            continue;
        reader->lost |= next(reader) != '}';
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
    for (char c; (c = next(reader)) != ']' && !reader->lost;) {
        if (c == '\\') {
            reader->lost |= char_in(next(reader), "QEc");
        } else if (c == '[' && take_any(reader, ":.=")) {
            reader->rest = str_from(reader->rest, str_skip(reader->rest, 0, CHAR_LETTER));
            reader->lost |= !str_take(&reader->rest, ":]");
        }
    }
}

/* group = "(" [ "?" ( lookaround | flags [ ":" ] ) ] alternation ")" */
static struct literals read_group(struct reader *reader) {
    bool lookaround = false;
    reader->lost |= take_any(reader, "*");
    if (take_any(reader, "?")) {
        lookaround = take_any(reader, "=!") || str_take(&reader->rest, "<=") ||
                     str_take(&reader->rest, "<!");
        while (!lookaround && take_any(reader, "ims-"))
            reader->caseless = true;
        reader->lost |= !lookaround && !take_any(reader, ":>") && !str_starts(reader->rest, ")");
    }
    struct literals inside = read_alternation(reader);
    reader->lost |= next(reader) != ')';
    return lookaround ? (struct literals){0} : inside;
}

/* Reads an atom. Returns the byte that it stands for, or NUL; a group's literals go in `group`.
 * A blank is never part of a literal, since `code:` sees a block comment as blanks. */
static char read_atom(struct reader *reader, struct literals *group) {
    char c = next(reader);
    if (c == '(') {
        *group = read_group(reader);
    } else if (c == '[') {
        skip_class(reader);
    } else if (c == '\\') {
        c = next(reader);
        if (!char_is(c, CHAR_WORD | CHAR_SPACE))
            return c;
        reader->lost |= !char_in(c, "ABDHKRSVWZbdfhnrstvwz_ ");
    } else if (!char_in(c, ".^$ \t")) {
        reader->lost |= char_in(c, "*+?{");
        return c;
    }
    return '\0';
}

/* sequence = { atom repeat } */
static struct literals read_sequence(struct reader *reader) {
    struct literals best = {0};
    struct literal run = {0};
    while (reader->rest.len > 0 && !char_in(reader->rest.ptr[0], "|)") && !reader->lost) {
        struct literals group = {0};
        char c = read_atom(reader, &group);
        enum repeat repeat = read_repeat(reader);
        if (c && repeat != REPEAT_MAYBE && run.len < LONGEST_LITERAL)
            run.bytes[run.len++] = c;
        literals_offer(&best, literal_str(&run));
        if (!c || repeat != REPEAT_ONCE)
            run.len = 0;
        if (repeat != REPEAT_MAYBE && strength(&group) > strength(&best))
            best = group;
    }
    return best;
}

/* alternation = sequence { "|" sequence } */
static struct literals read_alternation(struct reader *reader) {
    struct literals all = {0};
    bool usable = true;
    do {
        struct literals branch = read_sequence(reader);
        usable = usable && branch.count > 0 && all.count + branch.count <= MOST_LITERALS;
        for (size_t i = 0; usable && i < branch.count; i++)
            all.items[all.count++] = branch.items[i];
    } while (!reader->lost && take_any(reader, "|"));
    return usable ? all : (struct literals){0};
}

struct literals literals_of_regex(struct str regex) {
    struct reader reader = {.rest = regex};
    struct literals literals = read_alternation(&reader);
    if (reader.lost || reader.rest.len > 0)
        literals.count = 0;
    literals.caseless = reader.caseless;
    return literals;
}
