#include "llgrep/query/inst/needs.h"

#include "llgrep/query/inst/condition.h"

void test_need(struct test *test, struct str word, bool escapable, enum rarity rarity) {
    if (literals_offer(&test->needs.literals, word)) {
        test->needs.escapable = escapable;
        test->needs.rarity = rarity + word.len;
    }
}

/* The rarest word that one alternative needs. Its count is 0 if it needs none. */
static struct needed_word rarest_word(const struct word_search *search, const struct test *test) {
    needed_word_vec words = {0};
    /* The steps that an alternative uses are left out, so that no step is visited twice. */
    tree_needed_words(&(struct word_search){&words, search->variables, NULL, search->arena}, test);
    struct needed_word rarest = {0};
    for (size_t i = 0; i < words.len; i++)
        if (i == 0 || words.items[i].rarity > rarest.rarity)
            rarest = words.items[i];
    free(words.items);
    return rarest;
}

/* A match of `a|b` has a word of `a` or a word of `b`. If one of them needs no word, neither does
 * the choice. */
static void add_choice_of_words(const struct word_search *search, const struct test *choice) {
    struct needed_word any = {.rarity = SIZE_MAX};
    literal_vec literals = {0};
    const struct test *part = choice->parts;
    for (; part; part = part->next) {
        struct needed_word word = rarest_word(search, part);
        if (!literals_add_to(&literals, &word.literals))
            break;
        any.escapable |= word.escapable;
        any.rarity = MIN(any.rarity, word.rarity);
    }
    if (!part) {
        any.literals = literals_copy(search->arena, &literals);
        VEC_PUSH(search->words, any);
    }
    free(literals.items);
}

void tree_needed_words(const struct word_search *search, const struct test *test) {
    if (test->kind == TEST_STEP || test->kind == TEST_FREE)
        test = search->seen ? search->variables->items[test->variable].step : NULL;
    if (!test || test->kind == TEST_NOT)
        return;
    if (test->kind == TEST_INSTRUCTION && search->seen) {
        if (search->seen[test->variable])
            return;
        search->seen[test->variable] = true;
    }
    if (test->needs.literals.count > 0)
        VEC_PUSH(search->words, test->needs);
    if ((test->kind == TEST_EITHER || test->kind == TEST_OPCODE) && test->parts &&
        test->parts->next) {
        add_choice_of_words(search, test);
        return;
    }
    for (const struct test *part = test->parts; part; part = part->next)
        tree_needed_words(search, part);
}

static int compare_rarities(const void *left, const void *right) {
    const struct needed_word *a = left;
    const struct needed_word *b = right;
    return compare_sizes(b->rarity, a->rarity);
}

/* A check such as `llvm.abs.i8(i8 %x` expects a call without saying so. A file may therefore have
 * `llvm.` in place of the word `call`. */
static void allow_implied_call(struct literals *literals, struct arena *arena) {
    bool needs_call = false;
    for (size_t i = 0; i < literals->count; i++)
        needs_call |= str_has_part_caseless(str_of("call"), literals_at(literals, i));
    if (!needs_call)
        return;
    struct literals intrinsic = {0};
    literals_offer(&intrinsic, str_of("llvm."));
    literal_vec list = {0};
    literals_add_to(&list, literals);
    literals_add_to(&list, &intrinsic);
    bool caseless = literals->caseless;
    *literals = literals_copy(arena, &list);
    literals->caseless = caseless;
    free(list.items);
}

/* The rarest word makes the term's own prefilter, and the next few are tried after it. */
static void choose_required(struct inst_pattern *pattern, struct compiler *compiler,
                            needed_word_vec *words) {
    enum {
        MOST_WORDS = 4
    };
    VEC_SORT(words, compare_rarities);
    for (size_t i = 0; i < MIN(words->len, MOST_WORDS); i++) {
        const struct needed_word *word = &words->items[i];
        struct prefilter *prefilter = arena_alloc(&pattern->arena, 1, sizeof *prefilter);
        prefilter_add(prefilter, &word->literals, compiler->case_flag != 0, word->escapable);
        prefilter_prepare(prefilter);
        VEC_PUSH(&pattern->required, prefilter);
    }
    if (words->len > 0) {
        compiler->literals = words->items[0].literals;
        compiler->escapable = words->items[0].escapable;
    }
}

static bool counts_uses(const struct condition *condition) {
    return condition && (condition->kind == CONDITION_USES || counts_uses(condition->left) ||
                         counts_uses(condition->right));
}

/* Adds the opcodes that `test` names to `list`. Returns false if the test may also look at an
 * instruction with another opcode. */
static bool list_opcodes(const struct test *test, literal_vec *list) {
    if (test->kind == TEST_ONE_USE || (test->kind == TEST_OPCODE && !test->parts) ||
        (test->kind == TEST_CONDITION && counts_uses(test->condition)) ||
        (test->kind == TEST_NAME && !test->opcode.is_exact))
        return false;
    bool is_new = test->kind == TEST_NAME;
    for (size_t i = 0; is_new && i < list->len; i++)
        is_new = !str_equal(literal_str(&list->items[i]), literals_at(&test->needs.literals, 0));
    if (is_new && !literals_add_to(list, &test->needs.literals))
        return false;
    for (const struct test *part = test->parts; part; part = part->next)
        if (!list_opcodes(part, list))
            return false;
    return true;
}

/* If a pattern looks only at instructions with certain opcodes, the lines without them need not be
 * lexed. */
static void choose_opcodes(struct inst_pattern *pattern, bool caseless) {
    literal_vec list = {0};
    if (pattern->languages & 1U << LANGUAGE_IR && !caseless &&
        list_opcodes(&pattern->steps, &list) && list_opcodes(&pattern->after, &list)) {
        struct literals literals = literals_of(&list);
        prefilter_add(&pattern->opcodes, &literals, false, false);
        prefilter_prepare(&pattern->opcodes);
    }
    free(list.items);
}

void inst_choose_prefilters(struct inst_pattern *pattern, struct compiler *compiler) {
    needed_word_vec words = {0};
    bool *seen = arena_alloc(&pattern->arena, pattern->variables.len, sizeof *seen);
    struct word_search search = {&words, &pattern->variables, seen, compiler->arena};
    tree_needed_words(&search, pattern->root);
    tree_needed_words(&search, &pattern->after);
    for (size_t i = 0; compiler->sees_checks && i < words.len; i++)
        allow_implied_call(&words.items[i].literals, compiler->arena);
    choose_required(pattern, compiler, &words);
    free(words.items);
    choose_opcodes(pattern, compiler->case_flag != 0);
}
