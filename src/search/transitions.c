#include "llgrep/search/transitions.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"
#include "llgrep/lang/log/diff.h"
#include "llgrep/lang/log/layout.h"

struct follower {
    struct tracker *tracker;
    struct eval *eval;
    const struct outline *outline;
    const struct dump *dump;
    size_t number;
    match_vec kept;
    size_t first_dumps;
};

static void add_transition(const struct follower *follower, bool starts, struct str function,
                           struct span lines) {
    struct transitions *found = &follower->tracker->found;
    struct span name = {found->names.len, found->names.len + function.len};
    buf_add(&found->names, function);
    VEC_PUSH(&found->list,
             (struct transition){starts, follower->dump, follower->number, name, lines});
}

static void note(struct follower *follower, size_t index, bool holds, struct span lines) {
    struct tracker *tracker = follower->tracker;
    const struct dump *dump = follower->dump;
    struct followed_function *function = &tracker->functions.items[index];
    if (holds != function->holds)
        add_transition(follower, holds, str_at(buf_str(&tracker->names.keys), function->name),
                       lines);
    if (holds && !function->holds)
        VEC_PUSH(&tracker->holding, index);
    if (holds && function->last_dump == 0 && !tracker->has_module && !dump->is_before &&
        dump->pass.start < dump->pass.end)
        follower->first_dumps++;
    function->holds = holds;
    function->last_dump = tracker->dumps;
}

/* The function that last had this body, and that this dump has not shown yet; or NO_INDEX. The
 * functions of a module come in the same order each time, so the first try is mostly right. */
static size_t function_with_body(struct tracker *tracker, uint64_t body) {
    for (size_t i = 0; i < tracker->functions.len && body != 0; i++) {
        size_t index = (tracker->next_body + i) % tracker->functions.len;
        const struct followed_function *function = &tracker->functions.items[index];
        if (function->body == body && function->last_dump < tracker->dumps) {
            tracker->next_body = index + 1;
            return index;
        }
    }
    return NO_INDEX;
}

/* The index of the function called `name`. `old_body` is what a diff shows it to have been, or 0.
 * Where a diff gives no name, that is all there is to go by. */
static size_t identify(struct tracker *tracker, struct str name, uint64_t old_body) {
    const size_t *named = name.len > 0 || old_body == 0 ? map_get(&tracker->names, name) : NULL;
    if (named)
        return *named;
    size_t index = function_with_body(tracker, old_body);
    if (index != NO_INDEX && name.len > 0 && tracker->functions.items[index].name.end > 0)
        index = NO_INDEX;
    if (index == NO_INDEX) {
        index = tracker->functions.len;
        VEC_PUSH(&tracker->functions, (struct followed_function){0});
    }
    if (name.len > 0 || old_body == 0) {
        *map_put(&tracker->names, name) = index;
        tracker->functions.items[index].name = VEC_LAST(&tracker->names.entries)->key;
    }
    return index;
}

static size_t identify_function(const struct follower *follower, const struct function *function) {
    struct tracker *tracker = follower->tracker;
    const struct dump *dump = follower->dump;
    struct str text = follower->eval->matcher.document.text;
    struct str name =
        function->name ? name_decode(text, function->name, &tracker->name) : str_of("");
    bool is_start = dump->pass.start == dump->pass.end;
    if (function->language != LANGUAGE_IR || !(dump->is_diff || (is_start && function->is_closed)))
        return identify(tracker, name, 0);
    size_t end = function->is_loop ? str_find(str_upto(text, dump->extent.end),
                                              function->body_start, DIFF_HEADING)
                                   : function->code.end - 1;
    struct str body = str_slice(text, function->body_start, end);
    /* The low bit keeps a hash from being 0, even that of a new function's old side. */
    uint64_t old_body = is_start ? 0 : diff_hash_side(body, SIDE_OLD) | 1;
    uint64_t new_body = diff_hash_side(body, SIDE_NEW) | 1;
    /* A pass on `(f)` shows the whole module, in which it has probably changed just f. */
    struct str subject = str_at(text, dump->function);
    if (name.len == 0 && new_body != old_body && new_body != 1 &&
        !map_get(&tracker->names, subject))
        name = subject;
    size_t index = identify(tracker, name, old_body);
    tracker->functions.items[index].body = new_body;
    return index;
}

/* A loop can show that something is in its function, and never that it is not. */
static void follow_function(struct follower *follower, const struct function *function) {
    struct tracker *tracker = follower->tracker;
    const match_vec *matches = &follower->eval->matches;
    span_vec *spans = &tracker->spans;
    outline_own_spans(spans, follower->outline, function);
    bool holds = false;
    for (size_t i = 0; i < spans->len; i++)
        holds |= matches_first_from(matches, spans->items[i].start) <
                 matches_first_from(matches, spans->items[i].end);
    if (follower->dump->scope == DUMP_LOOP && (!holds || follower->eval->plan->has_negation))
        return;

    size_t before = tracker->found.list.len;
    note(follower, identify_function(follower, function), holds, function->extent);
    for (size_t i = 0; tracker->found.list.len > before && i < spans->len; i++)
        matches_copy(&follower->kept, matches, spans->items[i]);
}

static int compare_indexes(const void *left, const void *right) {
    return compare_sizes(*(const size_t *)left, *(const size_t *)right);
}

/* A function that a whole module lacks is gone. */
static void follow_absent_functions(struct follower *follower) {
    struct tracker *tracker = follower->tracker;
    size_t *holding = tracker->holding.items;
    size_t kept = 0;
    VEC_SORT(&tracker->holding, compare_indexes);
    for (size_t i = 0; i < tracker->holding.len; i++) {
        const struct followed_function *function = &tracker->functions.items[holding[i]];
        if (function->last_dump != tracker->dumps && function->name.start < function->name.end)
            note(follower, holding[i], false, (struct span){0, 0});
        else if (kept == 0 || holding[kept - 1] != holding[i])
            holding[kept++] = holding[i];
    }
    tracker->holding.len = kept;
    tracker->has_module = true;
}

/* After instruction selection, a pass over the whole module, such as the Machine Outliner, prints
 * the IR again, although that is no longer what is compiled. Those are passes of the legacy pass
 * manager. Another module, or the new pass manager, starts another compilation. */
static bool shows_stale_ir(struct tracker *tracker, struct str text, const struct dump *dump) {
    struct str body = str_trim(str_slice(text, dump->banner.end, dump->extent.end));
    if (log_starts_with_machine_code(body)) {
        tracker->has_machine_code = true;
        return false;
    }
    struct str first_line = str_upto(body, line_find_break(body, 0));
    struct str pass = str_at(text, dump->pass);
    bool is_same_module =
        dump->scope == DUMP_MODULE &&
        (tracker->module.len == 0 || str_equal(first_line, buf_str(&tracker->module)));
    if (tracker->has_machine_code &&
        (str_has_char(pass, ' ') || dump->argument.start < dump->argument.end) &&
        (is_same_module || str_contains(pass, "Machine")))
        return true;
    if (dump->scope == DUMP_MODULE) {
        tracker->has_machine_code = false;
        tracker->module.len = 0;
        buf_add(&tracker->module, first_line);
    }
    return false;
}

/* MLIR's modules nest, and a pass over an inner one prints just that, as if it were the whole. So
 * where the whole has had inner modules, a dump without any is taken for one of those. */
static bool is_inner_module(struct tracker *tracker, struct str text, const struct dump *dump) {
    struct str body = str_slice(text, dump->banner.end, dump->extent.end);
    bool has_inner = dump->is_mlir &&
                     (str_contains(body, "  module ") || str_contains(body, "  builtin.module ") ||
                      str_contains(body, "  \"builtin.module\""));
    tracker->has_inner_modules |= has_inner;
    return dump->is_mlir && tracker->has_inner_modules && !has_inner &&
           !str_contains(str_at(text, dump->banner), " ('");
}

size_t tracker_follow(struct tracker *tracker, struct eval *eval, size_t number) {
    struct document *document = &eval->matcher.document;
    const dump_vec *dumps = &document_layout(document)->dumps;
    const function_vec *functions = &document_skeleton(document)->functions;
    struct follower follower = {tracker, eval, document_skeleton(document), .number = number};
    tracker->found.list.len = tracker->found.names.len = 0;
    for (size_t i = 0, offset = 0; i < dumps->len; offset = dumps->items[i++].extent.start) {
        const struct dump *dump = follower.dump = &dumps->items[i];
        follower.number +=
            count_newlines(simd_kernels(), str_slice(document->text, offset, dump->extent.start));
        if (shows_stale_ir(tracker, document->text, dump))
            continue;
        tracker->dumps++;
        size_t end =
            dump_shows_code(dump) ? VEC_COUNT_BELOW(functions, code.start, dump->extent.end) : 0;
        for (size_t j = VEC_COUNT_BELOW(functions, code.start, dump->extent.start); j < end; j++)
            follow_function(&follower, &functions->items[j]);
        if (dump->scope == DUMP_MODULE && !dump->is_diff &&
            !is_inner_module(tracker, document->text, dump))
            follow_absent_functions(&follower);
        else if (dump->scope == DUMP_DELETED && dump->function.start < dump->function.end &&
                 !str_contains(str_at(document->text, dump->banner), " on loop "))
            note(&follower, identify(tracker, str_at(document->text, dump->function), 0), false,
                 (struct span){0, 0});
    }
    free(eval->matches.items);
    matches_sort(&follower.kept);
    eval->matches = follower.kept;
    return follower.first_dumps;
}

void tracker_reset(struct tracker *tracker) {
    map_clear(&tracker->names);
    tracker->has_module = false;
    tracker->functions.len = tracker->holding.len = tracker->module.len = 0;
    tracker->has_machine_code = tracker->has_inner_modules = false;
}

void tracker_free(struct tracker *tracker) {
    free(tracker->functions.items);
    map_free(&tracker->names);
    free(tracker->found.list.items);
    buf_free(&tracker->found.names);
    free(tracker->holding.items);
    free(tracker->spans.items);
    buf_free(&tracker->module);
    buf_free(&tracker->name);
}
