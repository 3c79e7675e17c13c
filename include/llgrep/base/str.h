/* Borrowed runs of bytes, which may hold NUL, and ranges of offsets into them. */
#ifndef LLGREP_BASE_STR_H
#define LLGREP_BASE_STR_H

#include "llgrep/base/chars.h"
#include "llgrep/base/mem.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* `ptr` is never NULL. */
struct str {
    const char *ptr;
    size_t len;
};

/* The bytes from offset `start` up to, but not including, `end`. */
struct span {
    size_t start, end;
};

/* One edit of a text: `new` takes the place of the bytes at `old`. Either may be empty. */
struct splice {
    struct span old;
    struct str new;
};

/* The two arguments of a `%.*s` conversion. */
#define STR_ARG(text) (int)(text).len, (text).ptr

static inline struct str str_of(const char *string) {
    return (struct str){string, strlen(string)};
}

static inline struct str str_slice(struct str text, size_t start, size_t end) {
    return (struct str){text.ptr + start, end - start};
}

static inline struct str str_at(struct str text, struct span span) {
    return str_slice(text, span.start, span.end);
}

static inline struct str str_from(struct str text, size_t start) {
    return str_slice(text, start, text.len);
}

static inline struct str str_upto(struct str text, size_t end) {
    return str_slice(text, 0, end);
}

/* The byte at `offset`, or NUL past the end. */
static inline char str_peek(struct str text, size_t offset) {
    return (char)(offset < text.len ? text.ptr[offset] : '\0');
}

static inline bool str_equal(struct str a, struct str b) {
    return a.len == b.len && memcmp(a.ptr, b.ptr, a.len) == 0;
}

static inline bool str_is(struct str text, const char *string) {
    return str_equal(text, str_of(string));
}

static inline bool str_starts(struct str text, const char *prefix) {
    size_t len = strlen(prefix);
    return text.len >= len && memcmp(text.ptr, prefix, len) == 0;
}

static inline bool str_starts_str(struct str text, struct str prefix) {
    return text.len >= prefix.len && memcmp(text.ptr, prefix.ptr, prefix.len) == 0;
}

static inline bool str_ends(struct str text, const char *suffix) {
    size_t len = strlen(suffix);
    return text.len >= len && memcmp(text.ptr + text.len - len, suffix, len) == 0;
}

/* The first offset from `offset` on whose byte is not of `class`, or the length. */
static inline size_t str_skip(struct str text, size_t offset, enum char_class class) {
    while (offset < text.len && char_is(text.ptr[offset], class))
        offset++;
    return offset;
}

/* The start of the run of `class` that ends just before `offset`. */
static inline size_t str_skip_back(struct str text, size_t offset, enum char_class class) {
    while (offset > 0 && char_is(text.ptr[offset - 1], class))
        offset--;
    return offset;
}

/* The offset of the first `c` from `offset` on, or the length. */
static inline size_t str_find_char(struct str text, size_t offset, char c) {
    const char *found = memchr(text.ptr + offset, c, text.len - offset);
    return found ? (size_t)(found - text.ptr) : text.len;
}

static inline bool str_has_char(struct str text, char c) {
    return str_find_char(text, 0, c) < text.len;
}

static inline bool span_equal(struct span a, struct span b) {
    return a.start == b.start && a.end == b.end;
}

static inline bool span_holds(struct span span, size_t offset) {
    return offset >= span.start && offset < span.end;
}

/* The offset of the first `string` from `offset` on, or the length. */
size_t str_find(struct str text, size_t offset, const char *string);

bool str_contains(struct str text, const char *string);

/* Whether the two are equal when ASCII case is ignored. */
static inline bool str_equal_caseless(struct str a, struct str b) {
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (char_lower(a.ptr[i]) != char_lower(b.ptr[i]))
            return false;
    return true;
}

/* Whether `part` occurs in `text` when ASCII case is ignored. It is meant for short texts. */
static inline bool str_has_part_caseless(struct str text, struct str part) {
    for (size_t start = 0; start + part.len <= text.len; start++)
        if (str_equal_caseless(str_slice(text, start, start + part.len), part))
            return true;
    return false;
}

static inline bool str_ends_caseless(struct str text, const char *suffix) {
    struct str end = str_of(suffix);
    return text.len >= end.len && str_equal_caseless(str_from(text, text.len - end.len), end);
}

/* Compares in byte order, as strcmp does. */
int str_compare(struct str a, struct str b);

/* Whether `text` is one or more bytes, all of `class`. */
bool str_all(struct str text, enum char_class class);

bool str_has_upper_case(struct str text);
bool str_has_lower_case(struct str text);

/* `text` without white space at either end. */
struct str str_trim(struct str text);

/* Removes `prefix` from the front of `text` if it is there, and says whether it was. */
static inline bool str_take(struct str *text, const char *prefix) {
    if (!str_starts(*text, prefix))
        return false;
    *text = str_from(*text, strlen(prefix));
    return true;
}

/* Removes `suffix` from the end of `text` if it is there, and says whether it was. */
static inline bool str_drop(struct str *text, const char *suffix) {
    if (!str_ends(*text, suffix))
        return false;
    text->len -= strlen(suffix);
    return true;
}

/* Removes the text up to the next `separator`, and that too, from the front of `rest`, and gives
 * the text. Returns false at the end. */
bool str_take_field(struct str *rest, char separator, struct str *field);

/* Whether `word` is one of the words of `list`, which has a space between each two. */
bool str_is_among(struct str word, const char *list);

bool str_is_among_caseless(struct str word, const char *list);

/* Removes a decimal number from the front of `text`. Fails if there is none or it overflows. */
bool str_take_number(struct str *text, size_t *number);

/* A NUL-terminated copy, for the caller to free. */
char *str_copy(struct str text);

/* Strings that the array owns. */
typedef VEC(char *) string_vec;

/* Frees the strings, and the array. */
void string_vec_free(string_vec *strings);

/* How many typing slips lie between two words, case aside. Long words are far from everything. */
size_t str_distance(struct str a, struct str b);

#endif
