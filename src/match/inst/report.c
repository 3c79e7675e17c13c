#include "llgrep/match/inst/report.h"

static struct span span_of(const struct finder *finder, struct lexemes run) {
    return finder_span_of(finder, lexemes_text(run));
}

/* An operation of MLIR is shown only as far as the brace that opens its first region. */
static struct span shown_span(const struct unifier *unifier, struct lexemes all) {
    for (const struct lexeme *at = all.first; unifier->body->language->has_regions && at < all.end;
         at++)
        if (at->punctuation == '{' && at->link != NO_LINK)
            all.end = at + 1;
    return span_of(unifier->context, all);
}

/* The generic form of MLIR has its name between quotes. */
static struct span opcode_span(const struct finder *finder, const struct instruction *instruction) {
    struct str text = instruction->opcode->text;
    if (str_take(&text, "\""))
        str_drop(&text, "\"");
    return finder_span_of(finder, text);
}

static int compare_spans(const void *left, const void *right) {
    return compare_sizes(((const struct span *)left)->start, ((const struct span *)right)->start);
}

/* The variables with names become captures. The others hold the instructions that have matched. */
static void add_variables(const struct unifier *unifier, struct match_details *details) {
    const struct finder *finder = unifier->context;
    const variable_vec *variables = &unifier->pattern->variables;
    struct arena *arena = &finder->matcher->arena;
    struct capture *captures = arena_alloc(arena, unifier->bound_count, sizeof *captures);
    struct span *related = arena_alloc(arena, unifier->bound_count, sizeof *related);
    size_t count = 0;
    for (size_t i = 0; i < variables->len; i++) {
        const struct lexeme *name = variables->items[i].name;
        struct binding bound = unifier->bindings[i];
        if (lexemes_count(bound.value) == 0 || bound.value.first->is_implied)
            continue;
        struct str type = lexemes_count(bound.type) > 0 ? lexemes_text(bound.type) : str_of("");
        if (name)
            captures[details->capture_count++] =
                (struct capture){name->text, lexemes_text(bound.value), type};
        else
            related[count++] = shown_span(unifier, bound.value);
    }
    qsort(related, count, sizeof *related, compare_spans);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || related[i].start != related[i - 1].start)
            related[details->related_count++] = related[i];
    details->captures = captures;
    details->related = related;
}

static const struct matched_instruction *describe(const struct unifier *unifier,
                                                  const struct pick *pick) {
    const struct finder *finder = unifier->context;
    struct matched_instruction described = {
        .whole = span_of(finder, pick->instruction->all),
        .opcode = opcode_span(finder, pick->instruction),
        .language = (enum language_id)(unifier->body->language - languages),
        .is_checked = unifier->module == NO_INDEX,
        .is_bare = unifier->pattern->is_bare,
        .picked = pick->kind,
    };
    return arena_copy(&finder->matcher->arena, &described, 1, sizeof described);
}

void inst_add_match(const struct unifier *unifier, const struct pick *pick) {
    const struct finder *finder = unifier->context;
    struct matcher *matcher = finder->matcher;
    struct span span = pick->kind == PICK_NOTHING  ? shown_span(unifier, pick->instruction->all)
                       : pick->kind == PICK_OPCODE ? opcode_span(finder, pick->instruction)
                                                   : span_of(finder, pick->part);
    struct match *match = finder_add(finder, span);
    bool is_operation = unifier->body->language->has_regions &&
                        (pick->kind == PICK_NOTHING || pick->kind == PICK_OPCODE);
    bool has_more = unifier->bound_count > 1 || pick->kind != PICK_NOTHING ||
                    str_has_char(str_at(finder->text, span), '\n');
    if (!has_more && !is_operation && !matcher->engine.keeps_groups)
        return;
    struct match_details *details = arena_alloc(&matcher->arena, 1, sizeof *details);
    match->details = details;
    details->is_indirect = pick->is_implied;
    if (has_more)
        add_variables(unifier, details);
    if (matcher->engine.keeps_groups)
        details->instruction = describe(unifier, pick);
    if (is_operation) {
        struct str name = instruction_name(pick->instruction);
        details->operation =
            (struct str){arena_copy(&matcher->arena, name.ptr, name.len, 1), name.len};
    }
}
