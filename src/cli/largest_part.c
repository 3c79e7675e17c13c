/* A part can occur only where its smaller parts do. So the parts grow by one instruction at a time,
 * and each round is one search of the files in which the round before has found something. */
#include "llgrep/cli/largest_part.h"

#include "llgrep/os/diag.h"
#include "llgrep/query/like/print.h"
#include "llgrep/query/parse.h"

enum {
    MOST_TRIALS = 100 /* One round searches for no more parts than this. */
};

/* One part of the example, and how often it occurs. */
struct trial {
    struct example_part part;
    char *query;
    const struct term *term;
    size_t matches, files;
};

/* One search, for all the parts of one size. */
struct round {
    struct sink sink; /* This comes first, so that a sink is its round. */
    VEC(struct trial) trials;
    root_vec files; /* These have a match. */
};

/* What is kept from round to round. */
struct hunt {
    struct example *example;
    struct search search;
    const struct term_options *options;
    struct inputs narrowed;
    example_part_vec absent; /* These parts do not occur. */
    struct trial best;       /* Its query is NULL until a part is found. */
    size_t best_size;
    bool has_failed;
};

static void *count_matches(const struct sink *sink, const struct file_rows *file) {
    const struct round *round = (const struct round *)sink;
    size_t *counts = mem_alloc(round->trials.len, sizeof *counts);
    for (size_t i = 0; i < file->matches->len; i++)
        for (size_t j = 0; j < round->trials.len; j++)
            counts[j] += file->matches->items[i].term == round->trials.items[j].term;
    return counts;
}

static void render_nothing(const struct sink *sink, const struct file_rows *file, struct buf *out) {
    (void)sink, (void)file, (void)out;
}

static void add_counts(struct sink *sink, const struct file_result *file) {
    struct round *round = (struct round *)sink;
    const size_t *counts = file->value;
    for (size_t i = 0; counts && i < round->trials.len; i++) {
        round->trials.items[i].matches += counts[i];
        round->trials.items[i].files += counts[i] > 0;
    }
    roots_add(&round->files, ROOT_LISTED, str_copy(file->path), NULL);
}

/* Adds a trial, unless the round already has one with the same query. */
static void add_trial(struct round *round, struct hunt *hunt, const struct example_part *part,
                      enum constants constants) {
    struct buf query = {0};
    part_print(&query, hunt->example, part, constants);
    for (size_t i = 0; i < round->trials.len; i++) {
        if (str_is(buf_str(&query), round->trials.items[i].query)) {
            buf_free(&query);
            return;
        }
    }
    VEC_PUSH(&round->trials, (struct trial){*part, .query = buf_string(&query)});
}

/* Searches for all the trials at once. */
static void run_round(struct round *round, struct hunt *hunt) {
    struct problem problem = {0};
    struct buf hint = {0};
    struct query *all = NULL;
    for (size_t i = 0; i < round->trials.len; i++) {
        struct query *query = query_parse(str_of(round->trials.items[i].query), &problem, &hint);
        all = query ? query_join(QUERY_OR, all, query) : all;
    }
    struct plan plan = {0};
    hunt->has_failed = !all || !plan_compile(&plan, all, hunt->options, &problem) ||
                       plan.terms.len != round->trials.len;
    if (!hunt->has_failed) {
        for (size_t i = 0; i < round->trials.len; i++)
            round->trials.items[i].term = plan.terms.items[i]->term;
        round->sink = (struct sink){.wants = {.most = SIZE_MAX},
                                    .render = render_nothing,
                                    .accept = add_counts,
                                    .make_value = count_matches,
                                    .free_value = free,
                                    .repeats_search = true};
        hunt->search.plan = &plan;
        struct totals totals = search_run(&hunt->search, &round->sink);
        hunt->search.plan = NULL;
        hunt->has_failed = totals.errors > 0;
        totals_free(&totals);
    }
    plan_free(&plan);
    query_free(all);
    buf_free(&hint);
    buf_free(&problem.message);
}

static void free_round(struct round *round) {
    for (size_t i = 0; i < round->trials.len; i++)
        free(round->trials.items[i].query);
    free(round->trials.items);
    roots_free(&round->files);
}

static bool may_occur(const struct hunt *hunt, const struct example_part *part) {
    for (size_t i = 0; i < hunt->absent.len; i++)
        if (part_contains(part, &hunt->absent.items[i]))
            return false;
    return true;
}

/* A file that comes from git or from a patch cannot be searched again by its path alone. */
static bool are_plain_files(const struct inputs *inputs) {
    for (size_t i = 0; i < inputs->roots.len; i++)
        if (inputs->roots.items[i].kind == ROOT_VERSIONS || inputs->roots.items[i].patched)
            return false;
    return true;
}

/* Makes the later rounds search only `files`, and takes them over. */
static void narrow_to(struct hunt *hunt, root_vec *files) {
    if (!are_plain_files(&hunt->narrowed))
        return;
    if (hunt->search.inputs == &hunt->narrowed)
        roots_free(&hunt->narrowed.roots);
    hunt->narrowed.roots = *files;
    hunt->search.inputs = &hunt->narrowed;
    *files = (root_vec){0};
}

/* Searches for `parts`, which have `size` members each, and replaces them with the next larger ones
 * that may occur. Of those that occur, the best is the one whose root comes last. */
static void try_parts(struct hunt *hunt, example_part_vec *parts, size_t size) {
    struct round round = {0};
    for (size_t i = parts->len; i-- > 0 && round.trials.len < MOST_TRIALS;)
        if (may_occur(hunt, &parts->items[i]))
            add_trial(&round, hunt, &parts->items[i], CONSTANTS_KEPT);
    parts->len = 0;
    if (round.trials.len > 0)
        run_round(&round, hunt);
    for (size_t i = 0; i < round.trials.len && !hunt->has_failed; i++) {
        const struct trial *trial = &round.trials.items[i];
        if (trial->matches == 0) {
            VEC_PUSH(&hunt->absent, trial->part);
            continue;
        }
        part_add_larger(parts, hunt->example, &trial->part);
        if (size > hunt->best_size || trial->part.root > hunt->best.part.root) {
            free(hunt->best.query);
            hunt->best = *trial;
            hunt->best.query = str_copy(str_of(trial->query));
            hunt->best_size = size;
        }
    }
    if (round.files.len > 0)
        narrow_to(hunt, &round.files);
    free_round(&round);
}

static void note_count(const char *what, const struct trial *trial) {
    diag_note("%s occurs %zu time%s in %zu file%s: %s", what, trial->matches,
              plural(trial->matches), trial->files, plural(trial->files), trial->query);
}

static void try_other_constants(struct hunt *hunt) {
    struct example_part whole = part_whole(hunt->example);
    struct round round = {0};
    struct buf exact = {0};
    part_print(&exact, hunt->example, &whole, CONSTANTS_KEPT);
    add_trial(&round, hunt, &whole, CONSTANTS_FREE);
    if (!str_is(buf_str(&exact), round.trials.items[0].query)) {
        run_round(&round, hunt);
        if (!hunt->has_failed && round.trials.items[0].matches > 0)
            note_count("with other constants, it", &round.trials.items[0]);
    }
    buf_free(&exact);
    free_round(&round);
}

/* Single instructions are so common that they are searched for only if no pair occurs. */
static void find_largest(struct hunt *hunt) {
    size_t count = hunt->example->member_count;
    example_part_vec singles = {0};
    example_part_vec parts = {0};
    for (size_t i = 0; i < count; i++) {
        VEC_PUSH(&singles, part_of_one(i));
        part_add_larger(&parts, hunt->example, VEC_LAST(&singles));
    }
    for (size_t size = 2; size < count && parts.len > 0; size++)
        try_parts(hunt, &parts, size);
    if (hunt->best_size == 0 && !hunt->has_failed)
        try_parts(hunt, &singles, 1);
    free(singles.items);
    free(parts.items);
}

static bool can_be_read_again(const struct inputs *inputs) {
    for (size_t i = 0; i < inputs->roots.len; i++) {
        const struct root *root = &inputs->roots.items[i];
        struct stat info;
        if (root->kind == ROOT_STDIN ||
            (root->kind == ROOT_OPERAND && stat(root->location, &info) == 0 &&
             !S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode)))
            return false;
    }
    return !inputs->converter || !inputs->converter->command;
}

void note_largest_part(struct example *example, const struct search *search,
                       const struct term_options *options) {
    if (!can_be_read_again(search->inputs))
        return;
    struct hunt hunt = {example, *search, options, .narrowed = *search->inputs};
    hunt.search.index = NULL;
    try_other_constants(&hunt);
    if (example->member_count > 1 && !hunt.has_failed)
        find_largest(&hunt);
    if (hunt.best.query && !hunt.has_failed) {
        struct buf what = {0};
        buf_printf(&what, "its largest part that matches, %zu of %zu instructions,", hunt.best_size,
                   example->member_count);
        note_count(buf_string(&what), &hunt.best);
        buf_free(&what);
    } else if (example->member_count > 1 && !hunt.has_failed) {
        diag_note("no part of it occurs either");
    }
    if (hunt.search.inputs == &hunt.narrowed)
        roots_free(&hunt.narrowed.roots);
    free(hunt.absent.items);
    free(hunt.best.query);
}
