#include "llgrep/base/str.h"

#include <stdint.h>

size_t str_find(struct str text, size_t offset, const char *string) {
    enum {
        SHORT = 256 /* in less than this, memmem's preparation takes longer than the search */
    };
    if (text.len - offset < SHORT && *string) {
        while ((offset = str_find_char(text, offset, *string)) < text.len &&
               !str_starts(str_from(text, offset), string))
            offset++;
        return offset;
    }
    const char *found = memmem(text.ptr + offset, text.len - offset, string, strlen(string));
    return found ? (size_t)(found - text.ptr) : text.len;
}

bool str_contains(struct str text, const char *string) {
    return str_find(text, 0, string) < text.len;
}

int str_compare(struct str a, struct str b) {
    int order = memcmp(a.ptr, b.ptr, MIN(a.len, b.len));
    return order ? order : compare_sizes(a.len, b.len);
}

bool str_all(struct str text, enum char_class class) {
    return text.len > 0 && str_skip(text, 0, class) == text.len;
}

bool str_has_upper_case(struct str text) {
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] != char_lower(text.ptr[i]))
            return true;
    return false;
}

bool str_has_lower_case(struct str text) {
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] >= 'a' && text.ptr[i] <= 'z')
            return true;
    return false;
}

struct str str_trim(struct str text) {
    text = str_from(text, str_skip(text, 0, CHAR_SPACE));
    return str_upto(text, str_skip_back(text, text.len, CHAR_SPACE));
}

bool str_take_field(struct str *rest, char separator, struct str *field) {
    if (rest->len == 0)
        return false;
    *field = str_upto(*rest, str_find_char(*rest, 0, separator));
    *rest = str_from(*rest, MIN(field->len + 1, rest->len));
    return true;
}

bool str_is_among(struct str word, const char *list) {
    char first = str_peek(word, 0);
    for (const char *at = list; first != '\0' && (at = strchr(at, first)); at++)
        if ((at == list || at[-1] == ' ') && str_equal(word, (struct str){at, strcspn(at, " ")}))
            return true;
    return false;
}

bool str_is_among_caseless(struct str word, const char *list) {
    struct str rest = str_of(list);
    for (struct str listed; str_take_field(&rest, ' ', &listed);)
        if (str_equal_caseless(word, listed))
            return true;
    return false;
}

bool str_take_number(struct str *text, size_t *number) {
    size_t digits = str_skip(*text, 0, CHAR_DIGIT);
    *number = 0;
    for (size_t i = 0; i < digits; i++) {
        if (*number > (SIZE_MAX - 9) / 10)
            return false;
        *number = *number * 10 + (size_t)(text->ptr[i] - '0');
    }
    *text = str_from(*text, digits);
    return digits > 0;
}

char *str_copy(struct str text) {
    return memcpy(mem_alloc(text.len + 1, 1), text.ptr, text.len);
}

void string_vec_free(string_vec *strings) {
    for (size_t i = 0; i < strings->len; i++)
        free(strings->items[i]);
    free(strings->items);
}

/* Edit distance, where swapping two neighbours is one edit. */
size_t str_distance(struct str a, struct str b) {
    enum {
        LONGEST = 32
    };
    if (a.len >= LONGEST || b.len >= LONGEST)
        return LONGEST;
    size_t edits[LONGEST][LONGEST];
    for (size_t i = 0; i <= a.len; i++) {
        for (size_t j = 0; j <= b.len; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            bool same = char_lower(a.ptr[i - 1]) == char_lower(b.ptr[j - 1]);
            size_t best = MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
            best = MIN(best, edits[i - 1][j - 1] + !same);
            if (i > 1 && j > 1 && char_lower(a.ptr[i - 1]) == char_lower(b.ptr[j - 2]) &&
                char_lower(a.ptr[i - 2]) == char_lower(b.ptr[j - 1]))
                best = MIN(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[a.len][b.len];
}
