/* Where few lines differ, every way to pair them in order is scored. A larger stretch is first
 * divided at a line that occurs once on each side. */
#include "llgrep/match/align.h"

#include "llgrep/base/map.h"
#include "llgrep/lang/name.h"

enum {
    MOST_CELLS = 1 << 16,
    MOST_WORDS = 64,
    SAME_LINE = 100 * 100 + 1, /* No edited line scores this much. */
};

/* What two lines may have in common, from the most telling to the least. */
enum key {
    KEY_TEXT,   /* The whole text, without blanks. */
    KEY_SHAPE,  /* The words other than names. */
    KEY_RESULT, /* The name that it starts with, unless that is a number. */
    KEY_COUNT,
};

struct line {
    uint64_t keys[KEY_COUNT]; /* Each is a hash, or 0 if the line has no such part. */
    struct str head;
};

struct side {
    VEC(struct line) lines;
    struct bags words, shapes; /* Each has a bag for every line. Shapes leave out names. */
};

struct alignment {
    struct side old, new;
    size_t *partners;
};

/* Removes a word, with any sigil, from the front of `rest`. Returns false at the end. */
static bool take_word(struct str *rest, struct str *word) {
    size_t start = 0;
    while (start < rest->len && !char_is(rest->ptr[start], CHAR_NAME))
        start++;
    size_t end = str_skip(*rest, start, CHAR_NAME);
    if (start > 0 && start < end && char_in(rest->ptr[start - 1], SIGILS))
        start--;
    *word = str_slice(*rest, start, end);
    *rest = str_from(*rest, end);
    return start < end;
}

/* FileCheck's variables count as names. */
static bool is_name(struct str line, struct str word) {
    return char_in(word.ptr[0], SIGILS) ||
           (word.ptr > line.ptr + 1 && word.ptr[-1] == '[' && word.ptr[-2] == '[');
}

void align_add_words(struct bags *bags, struct str line, bool with_names) {
    struct str rest = line;
    size_t count = 0;
    for (struct str word; count++ < MOST_WORDS && take_word(&rest, &word);)
        if (with_names || !is_name(line, word))
            VEC_PUSH(&bags->hashes, str_hash(word));
}

struct str align_head(struct str line) {
    struct str rest = line;
    struct str word;
    while (take_word(&rest, &word) && (is_name(line, word) || str_is(word, "tail")))
        continue;
    return word;
}

static void add_line(struct side *side, struct str text) {
    struct line line = {.head = align_head(text)};
    for (size_t i = 0; i < text.len; i++)
        if (!char_is(text.ptr[i], CHAR_SPACE))
            line.keys[KEY_TEXT] =
                (line.keys[KEY_TEXT] + (unsigned char)text.ptr[i]) * 0x9e3779b97f4a7c15;
    struct str rest = text;
    for (struct str word; take_word(&rest, &word);) {
        if (!is_name(text, word))
            line.keys[KEY_SHAPE] = line.keys[KEY_SHAPE] * 31 + str_hash(word);
        else if (word.ptr < line.head.ptr && !line.keys[KEY_RESULT] &&
                 !str_all(str_from(word, 1), CHAR_DIGIT))
            line.keys[KEY_RESULT] = str_hash(word);
    }
    VEC_PUSH(&side->lines, line);
    align_add_words(&side->words, text, true);
    bags_close(&side->words);
    align_add_words(&side->shapes, text, false);
    bags_close(&side->shapes);
}

/* Zero if one is no edit of the other. Scores are squared, so that one close pair outweighs two
 * loose ones. */
static unsigned score(const struct alignment *alignment, size_t old, size_t new) {
    const struct line *a = &alignment->old.lines.items[old];
    const struct line *b = &alignment->new.lines.items[new];
    if (a->keys[KEY_TEXT] == b->keys[KEY_TEXT])
        return a->keys[KEY_SHAPE] || a->keys[KEY_RESULT] ? SAME_LINE : 1;
    unsigned words = bags_likeness(&alignment->old.words, old, &alignment->new.words, new);
    unsigned shape = bags_likeness(&alignment->old.shapes, old, &alignment->new.shapes, new);
    bool is_edit = words >= 60 || shape >= (str_equal(a->head, b->head) ? 40U : 80U) ||
                   (a->keys[KEY_RESULT] && a->keys[KEY_RESULT] == b->keys[KEY_RESULT]);
    unsigned likeness = (words + shape) / 2;
    return is_edit ? likeness * likeness + 1 : 0;
}

static size_t length(struct range lines) {
    return lines.end - lines.start;
}

static void align_exactly(const struct alignment *alignment, struct range olds, struct range news) {
    size_t width = length(news) + 1;
    /* Cell (i, j) has the best score for the old lines from i on and the new lines from j on. */
    uint64_t *best = mem_alloc(length(olds) + 1, width * sizeof *best);
    for (size_t i = length(olds); i-- > 0;) {
        for (size_t j = length(news); j-- > 0;) {
            uint64_t *cell = &best[i * width + j];
            uint64_t paired = cell[width + 1] + score(alignment, olds.start + i, news.start + j);
            *cell = MAX(paired, MAX(cell[1], cell[width]));
        }
    }
    for (size_t i = 0, j = 0; i < length(olds) && j < length(news);) {
        const uint64_t *cell = &best[i * width + j];
        unsigned pair = score(alignment, olds.start + i, news.start + j);
        if (pair > 0 && *cell == cell[width + 1] + pair)
            alignment->partners[news.start + j++] = olds.start + i++;
        else if (*cell == cell[width])
            i++;
        else
            j++;
    }
    free(best);
}

static struct str key_of(const struct line *line, enum key kind) {
    return (struct str){(const char *)&line->keys[kind], sizeof(uint64_t)};
}

/* Maps each key to the index of its line, or to NO_INDEX if several lines have it. */
static void index_lines(struct map *places, const struct side *side, struct range lines,
                        enum key kind) {
    for (size_t i = lines.start; i < lines.end; i++) {
        size_t known = places->entries.len;
        size_t *place = map_put(places, key_of(&side->lines.items[i], kind));
        *place = places->entries.len > known ? i : NO_INDEX;
    }
}

static size_t index_at(const struct map *map, struct str key) {
    const size_t *index = map_get(map, key);
    return index ? *index : NO_INDEX;
}

struct anchor {
    size_t old, new;
};

static int compare_shifts(const void *left, const void *right) {
    const struct anchor *a = left;
    const struct anchor *b = right;
    return a->new + b->old != b->new + a->old ? compare_sizes(a->new + b->old, b->new + a->old)
                                              : compare_sizes(a->new, b->new);
}

/* Of the lines in the middle half of `news` that occur once on each side, finds the one whose shift
 * is the median. That is unlikely to be a line that has moved. */
static bool find_anchor(const struct alignment *alignment, struct range olds, struct range news,
                        enum key kind, struct anchor *anchor) {
    struct map old_places = {0};
    struct map new_places = {0};
    index_lines(&old_places, &alignment->old, olds, kind);
    index_lines(&new_places, &alignment->new, news, kind);
    VEC(struct anchor) anchors = {0};
    for (size_t new = news.start + length(news) / 4; new < news.end - length(news) / 4; new ++) {
        struct str key = key_of(&alignment->new.lines.items[new], kind);
        size_t old = index_at(&old_places, key);
        if (old != NO_INDEX && index_at(&new_places, key) != NO_INDEX)
            VEC_PUSH(&anchors, (struct anchor){old, new});
    }
    VEC_SORT(&anchors, compare_shifts);
    if (anchors.len > 0)
        *anchor = anchors.items[anchors.len / 2];
    free(anchors.items);
    map_free(&old_places);
    map_free(&new_places);
    return anchors.len > 0;
}

static bool are_same(const struct alignment *alignment, size_t old, size_t new) {
    return alignment->old.lines.items[old].keys[KEY_TEXT] ==
           alignment->new.lines.items[new].keys[KEY_TEXT];
}

static void align(const struct alignment *alignment, struct range olds, struct range news) {
    while (length(olds) > 0 && length(news) > 0 && are_same(alignment, olds.start, news.start))
        alignment->partners[news.start++] = olds.start++;
    while (length(olds) > 0 && length(news) > 0 && are_same(alignment, olds.end - 1, news.end - 1))
        alignment->partners[--news.end] = --olds.end;
    if (length(olds) == 0 || length(news) == 0)
        return;
    if (length(olds) <= MOST_CELLS / length(news) || MIN(length(olds), length(news)) <= 8) {
        align_exactly(alignment, olds, news);
        return;
    }
    struct anchor anchor = {olds.start + length(olds) / 2, news.start + length(news) / 2};
    for (enum key kind = 0; kind < KEY_COUNT && !find_anchor(alignment, olds, news, kind, &anchor);
         kind++)
        continue;
    align(alignment, (struct range){olds.start, anchor.old},
          (struct range){news.start, anchor.new});
    align(alignment, (struct range){anchor.old, olds.end}, (struct range){anchor.new, news.end});
}

/* Pairs the lines that are left over, if they have the same text. */
static void pair_moved_lines(const struct alignment *alignment) {
    const struct side *old = &alignment->old;
    const struct side *new = &alignment->new;
    bool *is_taken = mem_alloc(old->lines.len, sizeof *is_taken);
    for (size_t i = 0; i < new->lines.len; i++)
        if (alignment->partners[i] != NO_INDEX)
            is_taken[alignment->partners[i]] = true;

    /* The free old lines with one text form a list, which starts in `firsts` and goes on in `next`.
     */
    struct map firsts = {0};
    size_t *next = mem_alloc(old->lines.len, sizeof *next);
    for (size_t i = old->lines.len; i-- > 0;) {
        struct str key = key_of(&old->lines.items[i], KEY_TEXT);
        next[i] = index_at(&firsts, key);
        if (!is_taken[i])
            *map_put(&firsts, key) = i;
    }
    for (size_t i = 0; i < new->lines.len; i++) {
        struct str key = key_of(&new->lines.items[i], KEY_TEXT);
        size_t first = index_at(&firsts, key);
        if (alignment->partners[i] == NO_INDEX && first != NO_INDEX) {
            alignment->partners[i] = first;
            *map_put(&firsts, key) = next[first];
        }
    }
    map_free(&firsts);
    free(next);
    free(is_taken);
}

static void free_side(struct side *side) {
    free(side->lines.items);
    bags_free(&side->words);
    bags_free(&side->shapes);
}

size_t *align_lines(const line_vec *olds, const line_vec *news) {
    struct alignment alignment = {.partners = mem_alloc(news->len, sizeof(size_t))};
    for (size_t i = 0; i < olds->len; i++)
        add_line(&alignment.old, olds->items[i]);
    for (size_t i = 0; i < news->len; i++) {
        add_line(&alignment.new, news->items[i]);
        alignment.partners[i] = NO_INDEX;
    }
    align(&alignment, (struct range){0, olds->len}, (struct range){0, news->len});
    pair_moved_lines(&alignment);
    free_side(&alignment.old);
    free_side(&alignment.new);
    return alignment.partners;
}
