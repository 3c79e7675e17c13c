/* A match is old if the same term found the same thing on the line that its own comes from. Lines
 * are compared within a function, and among those that lie outside any. A function comes from the
 * one of its name, or else from one that is gone and is much like it. */
#include "llgrep/match/since.h"

#include "llgrep/base/lines.h"
#include "llgrep/match/align.h"

struct side {
    struct str text;
    const match_vec *matches;
    const function_vec *functions;
    bool *paired; /* Whether each match has a partner on the other side. */
};

struct comparison {
    struct side old, new;
    struct buf key;
};

static struct span lines_of(const struct side *side, size_t function) {
    struct span code = side->functions->items[function].code;
    return (struct span){line_start(side->text, 0, code.start),
                         line_after(side->text, MAX(code.end, 1) - 1)};
}

/* The indexes of the matches that start on those lines. */
static struct range matches_on(const struct side *side, struct span lines) {
    return (struct range){
        matches_first_from(side->matches, lines.start),
        matches_first_from(side->matches, lines.end + (lines.end == side->text.len ? 1 : 0))};
}

static bool has_match_on(const struct side *side, struct span lines) {
    struct range indexes = matches_on(side, lines);
    return indexes.start < indexes.end;
}

static struct span span_of(const struct side *side, struct str line) {
    size_t start = (size_t)(line.ptr - side->text.ptr);
    return (struct span){start, start + line.len};
}

static bool is_one_word(const struct side *side, const struct match *match) {
    struct str text = str_at(side->text, match->span);
    return match->name || (text.len > 0 && str_skip(text, 1, CHAR_NAME) == text.len);
}

/* What must stay the same of a match's text. A change may rename a value or a function that it
 * defines, and may edit within a match of several tokens. */
static struct str essence(const struct side *side, const struct match *match) {
    struct str text = str_at(side->text, match->span);
    const struct finding *finding = match_finding(match);
    if (finding)
        return finding->subject;
    if (!is_one_word(side, match) || text.ptr[0] == '%' ||
        (match->name && match->name->sigil == '%') ||
        (char_in(text.ptr[0], "!#") && str_all(str_from(text, 1), CHAR_DIGIT)))
        return str_of("");
    size_t started = VEC_COUNT_BELOW(side->functions, code.start, match->span.start + 1);
    const struct name *function = started > 0 ? side->functions->items[started - 1].name : NULL;
    return function && span_equal(function->span, match->span) ? str_of("") : text;
}

/* With `commas`, the key also tells in which operand the match is. */
static struct str key_of(struct buf *key, const struct side *side, const struct match *match,
                         size_t commas) {
    const struct finding *finding = match_finding(match);
    /* Terms for single words may have been merged, so for those only the field counts. */
    size_t term = 0;
    if (match->term)
        term = is_one_word(side, match) ? match->term->field + 1U
                                        : match->term->number + FIELD_COUNT + 1;
    key->len = 0;
    buf_printf(key, "%zu %d %zu ", term, finding ? (int)finding->rule : -1, commas);
    buf_add(key, essence(side, match));
    return buf_str(key);
}

enum pass {
    PASS_OFFER,
    PASS_TAKE,
    PASS_MARK
};

/* The old matches of a line offer their keys, the new ones take them, and then the old ones are
 * marked whose keys were taken. */
static void run_pass(struct comparison *comparison, const struct side *side, struct span line,
                     struct map *offers, enum pass pass, bool by_operand) {
    struct range indexes = matches_on(side, line);
    size_t commas = 0;
    for (size_t i = indexes.start, at = line.start; i < indexes.end; i++) {
        const struct match *match = &side->matches->items[i];
        for (; by_operand && at < match->span.start; at++)
            commas += side->text.ptr[at] == ',' ? 1 : 0;
        if (side->paired[i])
            continue;
        size_t *count = map_put(offers, key_of(&comparison->key, side, match, commas));
        if (pass == PASS_OFFER) {
            ++*count;
            continue;
        }
        side->paired[i] = pass == PASS_TAKE ? *count > 0 : *count == 0;
        *count -= MIN(*count, 1);
    }
}

static void pair_matches(struct comparison *comparison, struct span old_line,
                         struct span new_line) {
    if (!has_match_on(&comparison->old, old_line) || !has_match_on(&comparison->new, new_line))
        return;
    struct map offers = {0};
    for (int by_operand = 1; by_operand >= 0; by_operand--) {
        run_pass(comparison, &comparison->old, old_line, &offers, PASS_OFFER, by_operand);
        run_pass(comparison, &comparison->new, new_line, &offers, PASS_TAKE, by_operand);
        run_pass(comparison, &comparison->old, old_line, &offers, PASS_MARK, by_operand);
    }
    map_free(&offers);
}

/* Each line has its line end. */
static void add_lines(line_vec *lines, const struct side *side, struct span span) {
    for (size_t start = span.start, end; start < span.end; start = end) {
        end = line_after(side->text, start);
        VEC_PUSH(lines, str_slice(side->text, start, end));
    }
}

/* Adds the lines of `span` but those of the functions at `indexes`, which lie in it. */
static void add_own_lines(line_vec *lines, const struct side *side, struct span span,
                          struct range indexes) {
    for (size_t i = indexes.start; i < indexes.end; i = function_after(side->functions, i)) {
        struct span function = lines_of(side, i);
        add_lines(lines, side, (struct span){span.start, function.start});
        span.start = MAX(span.start, function.end);
    }
    add_lines(lines, side, span);
}

static struct range nested_in(const struct side *side, size_t function) {
    return (struct range){function + 1, function_after(side->functions, function)};
}

/* Frees both lists. Where a function has another name, there is less to go by, and so a line must
 * keep its opcode. */
static void compare_lines(struct comparison *comparison, line_vec *olds, line_vec *news,
                          bool is_renamed) {
    size_t *partners = align_lines(olds, news);
    for (size_t i = 0; i < news->len; i++) {
        if (partners[i] == NO_INDEX)
            continue;
        assert(partners[i] < olds->len);
        struct str old = olds->items[partners[i]];
        if (!is_renamed || str_equal(align_head(old), align_head(news->items[i])))
            pair_matches(comparison, span_of(&comparison->old, old),
                         span_of(&comparison->new, news->items[i]));
    }
    free(partners);
    free(olds->items);
    free(news->items);
}

static void compare_functions(struct comparison *comparison, size_t old, size_t new,
                              bool is_renamed) {
    struct span old_span = lines_of(&comparison->old, old);
    struct span new_span = lines_of(&comparison->new, new);
    if (!has_match_on(&comparison->old, old_span) || !has_match_on(&comparison->new, new_span))
        return;
    /* Their first lines are one line, however much it has changed. */
    struct span old_first = line_around(comparison->old.text, 0, old_span.start);
    struct span new_first = line_around(comparison->new.text, 0, new_span.start);
    pair_matches(comparison, old_first, new_first);

    line_vec olds = {0};
    line_vec news = {0};
    add_own_lines(&olds, &comparison->old, (struct span){old_first.end, old_span.end},
                  nested_in(&comparison->old, old));
    add_own_lines(&news, &comparison->new, (struct span){new_first.end, new_span.end},
                  nested_in(&comparison->new, new));
    compare_lines(comparison, &olds, &news, is_renamed);
}

static line_vec lines_outside_functions(const struct side *side) {
    line_vec lines = {0};
    add_own_lines(&lines, side, (struct span){0, side->text.len},
                  (struct range){0, side->functions->len});
    return lines;
}

/* A name can recur, in the parts of a file and in MIR, so the key counts how often it has. */
static struct str function_key(struct buf *key, struct map *seen, const struct side *side,
                               size_t index) {
    const struct function *function = &side->functions->items[index];
    key->len = 0;
    buf_add_char(key, (char)function->language);
    if (function->name)
        name_print(key, side->text, function->name);
    buf_printf(key, " %zu", (*map_put(seen, buf_str(key)))++);
    return buf_str(key);
}

/* The functions of one side that have no namesake on the other. */
struct leftovers {
    VEC(size_t) indexes;
    struct bags bags;
};

static uint64_t hash_words(struct bags *scratch, struct str line, bool with_names) {
    scratch->hashes.len = 0;
    align_add_words(scratch, line, with_names);
    uint64_t hash = with_names;
    for (size_t i = 0; i < scratch->hashes.len; i++)
        hash = hash * 31 + scratch->hashes.items[i];
    return hash;
}

/* A line counts with its names, without them, and by its opcode. So a function in which all is
 * renamed is still two thirds the same. */
static void add_leftover(struct leftovers *leftovers, const struct side *side, size_t index) {
    struct bags scratch = {0};
    struct str text = str_at(side->text, lines_of(side, index));
    for (struct str line; line_take(&text, &line);) {
        if (str_trim(line).len <= 1)
            continue;
        VEC_PUSH(&leftovers->bags.hashes, hash_words(&scratch, line, true));
        VEC_PUSH(&leftovers->bags.hashes, hash_words(&scratch, line, false));
        VEC_PUSH(&leftovers->bags.hashes, ~str_hash(align_head(line)));
    }
    bags_close(&leftovers->bags);
    bags_free(&scratch);
    VEC_PUSH(&leftovers->indexes, index);
}

static void compare_renamed_functions(struct comparison *comparison, struct leftovers *olds,
                                      struct leftovers *news) {
    size_t *partners = bags_pair(&olds->bags, &news->bags);
    for (size_t i = 0; i < news->indexes.len; i++) {
        if (partners[i] == NO_INDEX)
            continue;
        assert(partners[i] < olds->indexes.len);
        compare_functions(comparison, olds->indexes.items[partners[i]], news->indexes.items[i],
                          true);
    }
    free(partners);
    free(olds->indexes.items);
    free(news->indexes.items);
    bags_free(&olds->bags);
    bags_free(&news->bags);
}

static void compare_all_functions(struct comparison *comparison) {
    struct map seen = {0};
    struct map old_names = {0}; /* The value is 1 if a new function has that name too. */
    for (size_t old = 0; old < comparison->old.functions->len; old++)
        map_put(&old_names, function_key(&comparison->key, &seen, &comparison->old, old));
    map_clear(&seen);

    struct leftovers olds = {0};
    struct leftovers news = {0};
    for (size_t new = 0, old; new < comparison->new.functions->len; new ++) {
        if (map_find(&old_names, function_key(&comparison->key, &seen, &comparison->new, new),
                     &old)) {
            *map_put(&old_names, buf_str(&comparison->key)) = 1;
            compare_functions(comparison, old, new, false);
        } else {
            add_leftover(&news, &comparison->new, new);
        }
    }
    for (size_t old = 0; old < old_names.entries.len; old++)
        if (old_names.entries.items[old].value == 0)
            add_leftover(&olds, &comparison->old, old);
    compare_renamed_functions(comparison, &olds, &news);
    map_free(&seen);
    map_free(&old_names);
}

static struct side side_of(struct eval *eval) {
    struct document *document = &eval->matcher.document;
    return (struct side){document->text, &eval->matches, &document_skeleton(document)->functions,
                         mem_alloc(eval->matches.len, sizeof(bool))};
}

void since_mark_old_matches(struct eval *new, struct eval *old, bool *is_old) {
    /* The first line only stands for a file that holds without a row, so it may change. */
    if (new->holds_without_row && old->holds_without_row) {
        memset(is_old, true, new->matches.len * sizeof *is_old);
        return;
    }
    struct comparison comparison = {side_of(old), side_of(new), {0}};
    compare_all_functions(&comparison);
    line_vec olds = lines_outside_functions(&comparison.old);
    line_vec news = lines_outside_functions(&comparison.new);
    compare_lines(&comparison, &olds, &news, false);

    for (size_t i = 0; i < new->matches.len; i++)
        is_old[i] |= comparison.new.paired[i];
    free(comparison.old.paired);
    free(comparison.new.paired);
    buf_free(&comparison.key);
}

void since_drop_marked(struct eval *new, const bool *is_old) {
    size_t count = new->matches.len;
    new->matches.len = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_old[i])
            new->matches.items[new->matches.len++] = new->matches.items[i];
}
