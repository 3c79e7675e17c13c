/* Two versions of a file, divided by a form feed, and git's listings. A version has nothing that is
 * new beside itself. */
#include "fuzz.h"

#include "llgrep/input/git/listing.h"
#include "llgrep/match/since.h"
#include "llgrep/query/parse.h"

static size_t count_new_matches(const struct plan *plan, struct str old, struct str new) {
    struct eval evals[2];
    for (size_t i = 0; i < 2; i++) {
        eval_init(&evals[i], plan);
        eval_begin(&evals[i], str_of("a"));
        eval_text(&evals[i], i == 0 ? old : new, NULL);
    }
    size_t all = evals[1].matches.len;
    bool *is_old = mem_alloc(all, sizeof *is_old);
    since_mark_old_matches(&evals[1], &evals[0], is_old);
    since_drop_marked(&evals[1], is_old);
    free(is_old);
    size_t count = evals[1].matches.len;
    REQUIRE(all - count <= evals[0].matches.len); /* an old match excuses only one */
    eval_free(&evals[0]);
    eval_free(&evals[1]);
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct str new = fuzz_text(data, size);
    git_listing listing = {0};
    listing_add_differences(&listing, new);
    listing_add_files(&listing, &listing, new);
    listing_sort(&listing);
    for (size_t i = 0; i < listing.len; i++)
        REQUIRE(listing_find(&listing, listing.items[i].path) == &listing.items[i]);
    free(listing.items);

    struct problem problem = {0};
    struct buf hint = {0};
    struct query *query =
        query_parse(str_of("refs:* OR code:i32 OR lint:* OR line(NOT full:a)"), &problem, &hint);
    struct plan plan;
    REQUIRE(plan_compile(&plan, query, &(struct term_options){0}, &problem));
    struct str old = str_of("");
    str_take_field(&new, '\f', &old);
    count_new_matches(&plan, old, new);
    REQUIRE(count_new_matches(&plan, old, old) == 0);
    plan_free(&plan);
    query_free(query);
    return 0;
}
