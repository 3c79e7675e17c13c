/* Turns the linter's findings into matches. */
#include "llgrep/match/finders.h"

#include "llgrep/lint/run.h"

void find_lint(struct finder *finder) {
    struct matcher *matcher = finder->matcher;
    const finding_vec *findings =
        lint_document(&matcher->linter, finder->document, &matcher->arena, finder->term->rules);
    for (size_t i = 0; i < findings->len; i++) {
        struct match_details *details = arena_alloc(&matcher->arena, 1, sizeof *details);
        details->finding =
            arena_copy(&matcher->arena, &findings->items[i], 1, sizeof *findings->items);
        finder_add(finder, details->finding->span)->details = details;
    }
}
