#include "find_property.h"

#include "llgrep/base/needle_set.h"
#include "random.h"

#include <stdlib.h>

/* Few, so that matches are common; with pairs that differ only in the bit that case folds. */
static const char alphabet[] = {'a', 'A', 'b', '1', '\x11', '\\', '|', '\n', '\0', '\xff', '\xdf'};

static size_t plain_find(struct str text, size_t offset, const struct needle *needle,
                         char extra_byte) {
    struct str literal = needle->literal;
    for (; offset < text.len; offset++) {
        struct str here = {text.ptr + offset, literal.len};
        if ((extra_byte && text.ptr[offset] == extra_byte) ||
            (offset + literal.len <= text.len &&
             (needle->caseless ? str_equal_caseless(here, literal) : str_equal(here, literal))))
            break;
    }
    return offset;
}

static size_t mistakes_in(const struct kernel *kernel, struct str text, struct random *random) {
    size_t len =
        1 + random_below(random, text.len < 6 || random_below(random, 4) ? 4 : text.len / 2);
    struct str literal = str_of("ab1");
    if (len <= text.len)
        literal = (struct str){text.ptr + random_below(random, text.len - len + 1), len};
    char extra_byte = (char)(random_below(random, 2) ? '\\' : '\0');
    struct needle needle = needle_make(literal, random_below(random, 2), extra_byte);
    needle.kernel = kernel;

    size_t mistakes = 0;
    for (size_t offset = 0; offset <= text.len;
         offset += 1 + random_below(random, text.len / 8 + 1))
        mistakes +=
            needle_find(&needle, text, offset) != plain_find(text, offset, &needle, extra_byte);
    size_t newlines = 0;
    for (size_t i = 0; i < text.len; i++)
        newlines += text.ptr[i] == '\n';
    return mistakes + (count_newlines(kernel, text) != newlines);
}

/* A set finds a place in the first of its literals or before it, and marks each that occurs. */
static size_t set_mistakes_in(const struct kernel *kernel, struct str text, struct random *random) {
    struct str literals[60];
    bool found[60] = {false};
    size_t count = 1 + random_below(random, random_below(random, 4) ? 5 : 60);
    size_t least = 1 + random_below(random, 5);
    for (size_t i = 0; i < count; i++) {
        size_t len = least + random_below(random, 30);
        literals[i] = len <= text.len
                          ? (struct str){text.ptr + random_below(random, text.len - len + 1), len}
                          : str_of("none of it");
    }
    struct needle_set *set = needle_set_make(literals, count, kernel);
    needle_set_mark(set, text, found);
    size_t offset = random_below(random, text.len + 1);
    size_t first = needle_set_find(set, text, offset);
    size_t mistakes = first < offset || (text.len < least && (first < text.len || found[0]));
    for (size_t i = 0; i < count; i++) {
        struct needle needle = {.literal = literals[i], .caseless = true};
        mistakes += !found[i] && plain_find(text, 0, &needle, 0) < text.len;
        mistakes += plain_find(text, offset, &needle, '\0') + literals[i].len <= first;
    }
    needle_set_free(set);
    return mistakes;
}

static size_t quad_mistakes_in(const struct kernel *kernel, struct str text,
                               struct random *random) {
    static const char *const words[] = {"ab\n\n", "\n\nA1", "b\n\n\\"};
    struct quads quads = quads_make("ab\n\n"
                                    "\n\nA1"
                                    "b\n\n\\");
    size_t offset = random_below(random, text.len + 1);
    size_t first = text.len;
    struct survey survey = survey_code(kernel, str_from(text, offset), &quads);
    bool is_wrong = false;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        size_t end = 0;
        first = MIN(first, str_find(text, offset, words[i]));
        for (size_t at = offset; (at = str_find(text, at, words[i])) < text.len; at++)
            end = at - offset + QUAD_BYTES;
        is_wrong |= survey.ends[i] != end;
    }
    return is_wrong || quads_find(kernel, &quads, text, offset) != first ||
           survey.newlines != count_newlines(kernel, str_from(text, offset));
}

static size_t plain_halt(struct str text, struct span span, const char *stops) {
    size_t quote = SIZE_MAX; /* the one that has opened a string */
    size_t at = span.start;
    for (; at < span.end; at++) {
        struct str rest = str_from(text, at);
        if (str_starts(rest, "/*") || (str_starts(rest, "\r") && !str_starts(rest, "\r\n")) ||
            (char_in(text.ptr[at], quote == SIZE_MAX ? stops : "\n") && !str_starts(rest, "#d")))
            break;
        if (text.ptr[at] == '"')
            quote = quote == SIZE_MAX ? at : SIZE_MAX;
    }
    return MIN(at, quote);
}

/* Overwrites `text` with code, in which what matters is sometimes dense and sometimes rare. */
static size_t code_mistakes_in(const struct kernel *kernel, char *text, size_t len,
                               struct random *random) {
    static const char marks[] = "\"\"\"\"\"\"\r\r\n\n//**@##dd;{}o\xa2";
    static const struct stops stops = {"@#;{}"};
    size_t rarity = 1 + random_below(random, 40);
    for (size_t i = 0; i < len; i++)
        text[i] = (char)(random_below(random, rarity) ? 'a' : RANDOM_ITEM(random, marks));
    struct str code = {text, len};
    struct quads quads = quads_make("none");
    size_t mistakes = 0;
    for (size_t i = 0; i < 8; i++) {
        size_t start = random_below(random, len + 1);
        struct span span = {start, i % 2 ? len : start + random_below(random, len - start + 1)};
        mistakes += skip_plain_code(kernel, code, span, NULL) != plain_halt(code, span, "");
        mistakes += skip_plain_code(kernel, code, span, &stops) != plain_halt(code, span, "@#;{}");
        struct str part = str_at(code, span);
        mistakes += survey_code(kernel, part, &quads).is_plain !=
                    (plain_halt(part, (struct span){0, part.len}, "") == part.len);
    }
    return mistakes;
}

size_t find_mistakes(const struct kernel *kernel) {
    struct random random = {1};
    size_t mistakes = 0;
    for (size_t round = 0; round < 4000; round++) {
        /* Long runs of newlines would overflow a lane. The exact size lets ASan see an overrun. */
        size_t len = round % 500 ? random_below(&random, 300) : 20000;
        size_t rarity = round % 500 ? 1 + random_below(&random, 30) : 5000;
        char *text = malloc(len + (len == 0));
        if (!text)
            return 1;
        for (size_t i = 0; i < len; i++)
            text[i] = (char)(random_below(&random, rarity) ? '\n' : RANDOM_ITEM(&random, alphabet));
        mistakes += mistakes_in(kernel, (struct str){text, len}, &random);
        mistakes += quad_mistakes_in(kernel, (struct str){text, len}, &random);
        mistakes += set_mistakes_in(kernel, (struct str){text, len}, &random);
        mistakes += code_mistakes_in(kernel, text, len, &random);
        free(text);
    }
    return mistakes;
}
