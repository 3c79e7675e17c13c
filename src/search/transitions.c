#include "llgrep/search/transitions.h"

#include "llgrep/base/find.h"

struct follower {
    struct tracker *tracker;
    struct eval *eval;
    const struct dump *dump;
    size_t number;
    match_vec kept;
};

static void add_transition(const struct follower *follower, bool starts, struct str function,
                           struct span lines) {
    struct transitions *found = &follower->tracker->found;
    struct span name = {found->names.len, found->names.len + function.len};
    buf_add(&found->names, function);
    VEC_PUSH(&found->list,
             (struct transition){starts, follower->dump, follower->number, name, lines});
}

static void note(const struct follower *follower, struct str function, bool holds,
                 struct span lines) {
    size_t *last = map_put(&follower->tracker->functions, function);
    if (holds != (*last > 0))
        add_transition(follower, holds, function, lines);
    *last = holds ? follower->tracker->dumps : 0;
}

/* A loop can show that something is in its function, and never that it is not. */
static void follow_function(struct follower *follower, const struct function *function) {
    struct tracker *tracker = follower->tracker;
    const match_vec *matches = &follower->eval->matches;
    struct range indexes = {matches_first_from(matches, function->extent.start),
                            matches_first_from(matches, function->extent.end)};
    bool holds = indexes.start < indexes.end;
    if (function->is_loop && (!holds || follower->eval->plan->has_negation))
        return;

    struct str text = follower->eval->matcher.document.text;
    size_t before = tracker->found.list.len;
    note(follower, function->name ? name_decode(text, function->name, &tracker->name) : str_of(""),
         holds, function->extent);
    for (size_t i = indexes.start; tracker->found.list.len > before && i < indexes.end; i++)
        VEC_PUSH(&follower->kept, matches->items[i]);
}

/* A function that a whole module lacks is gone. */
static void follow_absent_functions(const struct follower *follower) {
    struct map *functions = &follower->tracker->functions;
    for (size_t i = 0; i < functions->entries.len; i++)
        if (functions->entries.items[i].value != follower->tracker->dumps &&
            map_key(functions, i).len > 0)
            note(follower, map_key(functions, i), false, (struct span){0, 0});
}

void tracker_follow(struct tracker *tracker, struct eval *eval, size_t number) {
    struct document *document = &eval->matcher.document;
    const dump_vec *dumps = &document_layout(document)->dumps;
    const function_vec *functions = &document_skeleton(document)->functions;
    struct follower follower = {tracker, eval, .number = number};
    tracker->found.list.len = tracker->found.names.len = 0;
    for (size_t i = 0, offset = 0; i < dumps->len; offset = dumps->items[i++].extent.start) {
        const struct dump *dump = follower.dump = &dumps->items[i];
        follower.number +=
            count_newlines(simd_kernels(), str_slice(document->text, offset, dump->extent.start));
        tracker->dumps++;
        size_t end =
            dump_shows_code(dump) ? VEC_COUNT_BELOW(functions, code.start, dump->extent.end) : 0;
        for (size_t j = VEC_COUNT_BELOW(functions, code.start, dump->extent.start); j < end; j++)
            follow_function(&follower, &functions->items[j]);
        if (dump->scope == DUMP_MODULE)
            follow_absent_functions(&follower);
        else if (dump->scope == DUMP_DELETED && dump->function.start < dump->function.end &&
                 !str_contains(str_at(document->text, dump->banner), " on loop "))
            note(&follower, str_at(document->text, dump->function), false, (struct span){0, 0});
    }
    free(eval->matches.items);
    eval->matches = follower.kept;
}

void tracker_reset(struct tracker *tracker) {
    map_clear(&tracker->functions);
}

void tracker_free(struct tracker *tracker) {
    map_free(&tracker->functions);
    free(tracker->found.list.items);
    buf_free(&tracker->found.names);
    buf_free(&tracker->name);
}
