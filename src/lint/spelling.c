#include "llgrep/lint/spelling.h"

#include "llgrep/lang/lit/slips.h"
#include "llgrep/lint/heads.h"

#include <stdio.h>

enum {
    LONGEST_WORD = 96
};

struct attempt {
    struct respelling *result;
    struct linter *linter;
    const struct prefixes *prefixes;
    const struct head *head;
    size_t cost; /* how many typing slips lie between the word and the result */
};

/* Where the RUN lines do not tell all, CHECK is taken to be live. */
static bool assumes_check(const struct attempt *attempt) {
    return !attempt->prefixes->certain;
}

static bool is_live(const struct attempt *attempt, struct str prefix) {
    return map_value(&attempt->prefixes->uses, prefix) & PREFIX_CHECKS ||
           (assumes_check(attempt) && str_is(prefix, "CHECK"));
}

/* Makes this the result, unless a more certain or a nearer one is known. `suffix` has no dash
 * before it, and may be empty. */
static void offer(struct attempt *attempt, enum slip slip, size_t cost, struct str prefix,
                  struct str suffix) {
    struct respelling *result = attempt->result;
    struct buf *word = &attempt->linter->scratch;
    word->len = 0;
    buf_printf(word, "%.*s%s%.*s", STR_ARG(prefix), suffix.len ? "-" : "", STR_ARG(suffix));
    if (slip == result->slip && cost == attempt->cost) {
        result->is_ambiguous |= !str_equal(buf_str(word), buf_str(&result->meant));
    } else if (slip < result->slip || (slip == result->slip && cost < attempt->cost)) {
        result->meant.len = 0;
        buf_add(&result->meant, buf_str(word));
        *result = (struct respelling){slip, result->meant, .has_suffix = suffix.len > 0};
        attempt->cost = cost;
    }
}

static void offer_without_fix(struct attempt *attempt, struct str prefix, struct str suffix) {
    offer(attempt, SLIP_SUFFIX, 0, prefix, suffix);
    attempt->result->is_ambiguous |= attempt->result->slip == SLIP_SUFFIX;
}

static bool is_separator(char c) {
    return c == '-' || c == '_';
}

/* Whether two words differ only in case, or in having `_` for `-`. */
static bool sounds_alike(struct str a, struct str b) {
    for (size_t i = 0; a.len == b.len && i < a.len; i++)
        if (char_lower(a.ptr[i]) != char_lower(b.ptr[i]) &&
            !(is_separator(a.ptr[i]) && is_separator(b.ptr[i])))
            return false;
    return a.len == b.len;
}

static bool is_anagram(struct str a, struct str b) {
    int balance[128] = {0};
    for (size_t i = 0; a.len == b.len && i < a.len; i++) {
        balance[char_lower(a.ptr[i]) & 127]++;
        balance[char_lower(b.ptr[i]) & 127]--;
    }
    for (size_t i = 0; a.len == b.len && i < a.len; i++)
        if (balance[char_lower(a.ptr[i]) & 127] != 0)
            return false;
    return a.len == b.len;
}

/* A way to read the end of a word as a suffix. */
struct ending {
    struct str stem; /* the word without the suffix and its separator */
    struct str suffix;
    size_t cost;
    bool is_exact;
    char counted[32];
};

/* Reads `COUNT-3`, and also `COUNT3` and `count_3`. */
static bool read_count(struct str word, struct ending *ending) {
    size_t digits = str_skip_back(word, word.len, CHAR_DIGIT);
    size_t end = digits > 0 && is_separator(word.ptr[digits - 1]) ? digits - 1 : digits;
    size_t start = str_skip_back(word, end, CHAR_LETTER);
    if (digits == word.len || word.len - digits > 9 || start < 2)
        return false;
    ending->cost = slips_between(str_slice(word, start, end), str_of("COUNT"));
    if (ending->cost > 1)
        return false;
    snprintf(ending->counted, sizeof ending->counted, "COUNT-%.*s",
             STR_ARG(str_from(word, digits)));
    ending->stem = str_upto(word, start - 1);
    ending->suffix = str_of(ending->counted);
    ending->is_exact =
        str_equal(str_from(word, start), ending->suffix) && word.ptr[start - 1] == '-';
    return true;
}

/* These are one letter from a suffix, and far more often the end of a prefix. */
#define WORDS_NEAR_SUFFIXES "EXT NOEXT TEXT NEST NAME SAFE SAVE SOME GOT HOT DOT NOP NON TAG SDAG"

static bool is_near_suffix(struct str tail, struct str suffix, size_t *cost) {
    *cost = slips_between(tail, suffix);
    if (*cost == TOO_MANY_SLIPS || str_is_among(tail, WORDS_NEAR_SUFFIXES))
        return false;
    return *cost <= 1 || is_anagram(tail, suffix) ||
           (suffix.len > 4 && tail.len > 2 && tail.ptr[0] == suffix.ptr[0]);
}

static size_t prefix_of(const struct live_directive *directive) {
    return directive ? directive->prefix_index : NO_INDEX;
}

static size_t count_bytes(struct str word, const char *set) {
    size_t count = 0;
    for (size_t i = 0; i < word.len; i++)
        count += char_in(word.ptr[i], set) ? 1 : 0;
    return count;
}

static size_t common_length(struct str a, struct str b) {
    size_t len = 0;
    while (len < MIN(a.len, b.len) && a.ptr[len] == b.ptr[len])
        len++;
    return len;
}

/* Gives the offset of the one byte in which two words differ. Returns false if they do otherwise.
 */
static bool differ_in_one_byte(struct str a, struct str b, size_t *at) {
    *at = common_length(a, b);
    return a.len == b.len && *at < a.len && str_equal(str_from(a, *at + 1), str_from(b, *at + 1));
}

/* Whether two words differ only in the initial of an abbreviation, as CHECK-LE and CHECK-BE do. */
static bool are_siblings(struct str a, struct str b) {
    size_t at;
    return differ_in_one_byte(a, b, &at) && (at == 0 || is_separator(a.ptr[at - 1])) &&
           str_skip(a, at, CHAR_LETTER) - at <= 3;
}

bool may_be_retired_prefix(struct linter *linter, struct str stem, struct str rival) {
    enum {
        MANY_LINES = 3
    };
    size_t at;
    /* CHECK-realloc and CHECK-dealloc, or HEXBE and HEXLE. */
    if (differ_in_one_byte(stem, rival, &at))
        return (at > 0 && is_separator(stem.ptr[at - 1])) ||
               (str_is_among(str_from(stem, at), "BE LE") &&
                str_is_among(str_from(rival, at), "BE LE"));
    /* r34 and r43. */
    if (stem.len == rival.len && char_is(str_peek(stem, at), CHAR_DIGIT) &&
        char_is(str_peek(rival, at), CHAR_DIGIT))
        return true;
    /* HCHECK and CHECK, if many lines have it. */
    return at == 0 && stem.len > rival.len && str_equal(str_from(stem, 1), rival) &&
           map_value(linter_shown_prefixes(linter), stem) >= MANY_LINES;
}

/* Not every X or `_` is such a mark. In CHEXK the X is the key beside the right one, and in AVX_512
 * the `_` is just a separator too many. */
bool is_switched_off(struct str stem, struct str rival) {
    size_t same = common_length(stem, rival);
    bool is_in_check = str_starts(rival, "CHECK") && same < strlen("CHECK");
    if (count_bytes(stem, "xX") > count_bytes(rival, "xX"))
        return stem.len > rival.len || (is_in_check && same != strlen("CHE")) ||
               str_peek(stem, same) == 'x';
    return count_bytes(stem, "_") > count_bytes(rival, "_") && str_peek(stem, same) == '_' &&
           (same == 0 || is_in_check);
}

/* Whether `stem`, which is `cost` slips from the live prefix `rival`, is a mistake for it. It may
 * also be a prefix in its own right, as GFX9 is beside GFX8, or be off on purpose, as XCHECK is. */
static bool is_mistake_for(const struct attempt *attempt, struct str stem, struct str rival,
                           size_t index, size_t cost, bool has_suffix) {
    struct linter *linter = attempt->linter;
    size_t most_slips = rival.len >= 8 || (rival.len >= 5 && is_anagram(stem, rival)) ? 2 : 1;
    if (cost > most_slips || is_switched_off(stem, rival) || are_siblings(stem, rival))
        return false;
    if (attempt->prefixes->certain && linter_count_directives(linter, index) == 0)
        return rival.len >= 3; /* The command must have enabled it for these very lines. */
    /* A prefix with a number may well be a sibling, unless a letter has been added or lost. */
    size_t digits = count_bytes(stem, "0123456789");
    if (digits > 0 && !is_anagram(stem, rival) &&
        (stem.len == rival.len || digits != count_bytes(rival, "0123456789")))
        return false;
    if (str_is(rival, "CHECK") || (str_starts(rival, "CHECK") && !str_starts(stem, "CHECK")))
        return cost == 1 || has_suffix || !str_has_lower_case(stem);
    if (!attempt->prefixes->certain && !is_anagram(stem, rival))
        return false;
    /* A prefix that was dropped from the RUN lines has many lines, and a slip has few. */
    bool is_rare = map_value(linter_shown_prefixes(linter), stem) <= 1;
    bool is_amid =
        prefix_of(attempt->head->above) == index || prefix_of(attempt->head->below) == index;
    if (is_anagram(stem, rival))
        return rival.len >= 3 && (is_rare || is_amid);
    return is_rare && cost == 1 &&
           (is_amid ? rival.len >= 3 || has_suffix : rival.len >= 5 && has_suffix);
}

static void try_rival(struct attempt *attempt, const struct ending *ending, struct str rival,
                      size_t index) {
    if (sounds_alike(ending->stem, rival)) {
        offer(attempt, ending->cost == 0 ? SLIP_CASE : SLIP_SUFFIX, ending->cost, rival,
              ending->suffix);
        return;
    }
    size_t cost = slips_between(ending->stem, rival);
    if (cost < TOO_MANY_SLIPS &&
        (ending->cost == 0 || (cost == 1 && ending->cost == 1 && rival.len >= 5)) &&
        is_mistake_for(attempt, ending->stem, rival, index, cost, ending->suffix.len > 0))
        offer(attempt, SLIP_PREFIX, cost + ending->cost, rival, ending->suffix);
}

/* Tries the word with `CHECK-` added, removed, or moved from its end to its start. */
static void try_parts(struct attempt *attempt, const struct ending *ending) {
    char text[LONGEST_WORD + sizeof "CHECK-"] = "CHECK-";
    struct str bare = ending->stem;
    bool had_check = str_take(&bare, "CHECK-") || str_drop(&bare, "-CHECK");
    assert(bare.len <= LONGEST_WORD);
    memcpy(text + strlen("CHECK-"), bare.ptr, bare.len);
    if (is_live(attempt, str_of(text)))
        offer(attempt, SLIP_PARTS, 0, str_of(text), ending->suffix);
    else if (had_check && is_live(attempt, bare))
        offer(attempt, SLIP_PARTS, 0, bare, ending->suffix);
}

static void try_ending(struct attempt *attempt, const struct ending *ending) {
    const struct map *uses = &attempt->prefixes->uses;
    if (ending->stem.len == 0)
        return;
    if (is_live(attempt, ending->stem)) {
        enum slip slip = ending->cost == 0 ? SLIP_CASE : SLIP_SUFFIX;
        offer(attempt, ending->is_exact ? SLIP_NONE : slip, ending->cost, ending->stem,
              ending->suffix);
        return;
    }
    if (ending->cost == 0)
        try_parts(attempt, ending);
    size_t neighbours[] = {prefix_of(attempt->head->above), prefix_of(attempt->head->below)};
    size_t count = MIN(uses->entries.len, MOST_RIVALS);
    for (size_t i = 0; i < count + COUNT_OF(neighbours); i++) {
        size_t index = i < count ? i : neighbours[i - count];
        if (index < uses->entries.len && prefix_use(attempt->prefixes, index) & PREFIX_CHECKS)
            try_rival(attempt, ending, map_key(uses, index), index);
    }
    if (assumes_check(attempt))
        try_rival(attempt, ending, str_of("CHECK"), NO_INDEX);
}

static void try_suffixes(struct attempt *attempt, struct str word) {
    size_t start = word.len;
    while (start > 0 && !is_separator(word.ptr[start - 1]))
        start--;
    struct str tail = str_from(word, start);
    struct str stem = str_upto(word, start);
    while (stem.len > 0 && is_separator(stem.ptr[stem.len - 1]))
        stem.len--;
    /* A word that has suffixes of its own elsewhere is a prefix, as CHECK-TEXT may be. */
    bool is_prefix = map_value(linter_shown_prefixes(attempt->linter), word) > 0;
    struct str suffixes = str_of(DIRECTIVE_SUFFIXES);
    for (struct ending ending; str_take_field(&suffixes, ' ', &ending.suffix);) {
        ending.stem = stem;
        ending.is_exact =
            stem.len + 1 == start && word.ptr[stem.len] == '-' && str_equal(tail, ending.suffix);
        if (start > 0 && is_near_suffix(tail, ending.suffix, &ending.cost) &&
            (ending.cost == 0 || !is_prefix))
            try_ending(attempt, &ending);
        /* The dash may be missing, or some other character. */
        for (size_t gap = 0; gap < 2 && word.len > ending.suffix.len + gap; gap++) {
            struct str glued = str_upto(word, word.len - ending.suffix.len - gap);
            if (str_equal(str_from(word, glued.len + gap), ending.suffix) && !is_prefix &&
                is_live(attempt, glued))
                offer(attempt, SLIP_SUFFIX, 1 + gap, glued, ending.suffix);
        }
    }
    if (tail.len == 0)
        respell(attempt->result, attempt->linter, attempt->head, stem);
    if (tail.len == 0 && attempt->result->slip == SLIP_NONE)
        attempt->result->slip = SLIP_SUFFIX;
}

/* Finds a suffix that is not the last part of the word, as in CHECK-NOT-X86, NEXT-CHECK and
 * CHECK-NEXT-NOT. Also finds a CHECK-COUNT without its number. */
static void try_misplaced_suffix(struct attempt *attempt, struct str word) {
    for (size_t start = 0, end; start < word.len; start = end + 1) {
        end = str_find_char(word, start, '-');
        struct str part = str_slice(word, start, end);
        bool is_count = str_is(part, "COUNT");
        if (!is_count && !str_is_among(part, DIRECTIVE_SUFFIXES))
            continue;
        struct str before = str_upto(word, start > 0 ? start - 1 : 0);
        struct str after = str_from(word, MIN(end + 1, word.len));
        char text[LONGEST_WORD + 1];
        snprintf(text, sizeof text, "%.*s%s%.*s", STR_ARG(before),
                 before.len && after.len ? "-" : "", STR_ARG(after));
        if (!is_count && after.len > 0 && is_live(attempt, str_of(text)))
            offer(attempt, SLIP_SUFFIX, 0, str_of(text), part);
        else if (is_live(attempt, before) && str_equal(after, part))
            offer(attempt, SLIP_SUFFIX, 0, before, part);
        else if (is_live(attempt, before) && str_is(after, "LITERAL"))
            offer_without_fix(attempt, before, part);
        else if (is_live(attempt, before) && (is_count || after.len > 0) &&
                 map_value(linter_shown_prefixes(attempt->linter), word) == 0 &&
                 (is_count ||
                  str_is_among(str_upto(after, str_skip(after, 0, CHAR_LETTER)),
                               DIRECTIVE_SUFFIXES " COUNT") ||
                  str_all(after, CHAR_DIGIT) || attempt->prefixes->certain))
            offer_without_fix(attempt, before, is_count ? str_of("COUNT-n") : part);
    }
}

void respell(struct respelling *result, struct linter *linter, const struct head *head,
             struct str word) {
    struct attempt attempt = {result, linter, document_prefixes(linter->document), head, SIZE_MAX};
    *result = (struct respelling){SLIP_UNRELATED, .meant = result->meant};
    if (word.len == 0 || word.len > LONGEST_WORD)
        return;
    struct ending ending = {.stem = word, .suffix = str_of(""), .is_exact = true};
    try_ending(&attempt, &ending);
    if (read_count(word, &ending))
        try_ending(&attempt, &ending);
    if (result->slip == SLIP_NONE)
        return;
    try_suffixes(&attempt, word);
    if (result->slip > SLIP_CASE)
        try_misplaced_suffix(&attempt, word);

    /* Only the suffix has been written. */
    const struct live_directive *above = head->above;
    str_take(&word, "-");
    if (above && str_is_among(word, DIRECTIVE_SUFFIXES) &&
        str_peek(linter->text, head->word.end) == ':')
        offer(&attempt, SLIP_PARTS, 0, str_at(linter->text, above->prefix), word);
}
