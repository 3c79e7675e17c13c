/* `return %[[A:.*]]` defines A again, and so matches anything. A name that is only used again, for
 * a new result or in another function, is no fault. */
#include "llgrep/base/lines.h"
#include "llgrep/lint/places.h"
#include "llgrep/lint/rules/all.h"

enum {
    FARTHEST = 512,    /* The first definition is looked for among this many events. */
    FARTHEST_FIX = 32, /* After more directives than this, the name may be the same by chance. */
};

/* A suspect, and what is known of its variable. */
struct history {
    const struct suspect *suspect;
    struct place place;
    const struct event *origin; /* the definition that gave the variable its value */
    struct place origin_place;
    const struct event *next;     /* the variable's next event under the same label, or NULL */
    bool was_used, was_redefined; /* Both count from the origin to the suspect. */
    bool has_rival;               /* The name stands for more than one value under this label. */
};

static bool is_read(struct linter *linter, const struct history *history,
                    const struct live_directive *directive) {
    return linter_is_read_by(linter, history->suspect->checker, directive);
}

/* Many tests have no labels, and go from function to function with plain directives. */
static bool is_in_same_function(struct linter *linter, const struct history *history,
                                const struct event *earlier) {
    const struct live_directive *own = history->suspect->event->directive;
    bool is_assembly = history->place.kind == PLACE_REGISTER;
    for (const struct live_directive *at = earlier->directive + 1; at <= own; at++) {
        struct str pattern = str_trim(str_at(linter->text, at->pattern));
        if (at < own && at->kind != DIRECTIVE_NOT && at->kind != DIRECTIVE_SAME &&
            is_read(linter, history, at) &&
            (opens_function(pattern) || (is_assembly && str_ends(pattern, ":"))))
            return false;
        struct str code = str_slice(linter->text, at[-1].line.end, at->line.start);
        for (struct str line; line_take(&code, &line);)
            if (str_starts(line, "}") || str_contains(line, "--- ") || str_contains(line, "-----"))
                return false;
    }
    return true;
}

/* Goes back to the definition that gave the variable its value. Definitions in the place of an
 * operand are passed over, since they are the same mistake. */
static bool find_origin(struct linter *linter, struct history *history) {
    const struct event *own = history->suspect->event;
    const struct event *first = linter_patterns(linter)->events.items;
    for (const struct event *at = own; at > first && own - at < FARTHEST;) {
        at--;
        if ((at->kind != EVENT_LABEL && at->variable != own->variable) ||
            !is_read(linter, history, at->directive))
            continue;
        if (at->kind == EVENT_LABEL)
            break;
        history->was_used |= !history->origin && at->kind == EVENT_USE;
        if (at->kind == EVENT_USE || at->directive->kind == DIRECTIVE_NOT)
            continue;
        struct place place = place_of_variable(linter, at, history->suspect->checker);
        if (history->origin) {
            history->has_rival |= is_in_same_function(linter, history, at);
            break;
        }
        if (at->directive == own->directive) {
            history->has_rival = true;
        } else if (place.role == PLACE_OPERAND) {
            history->was_redefined = true;
        } else {
            history->origin = at;
            history->origin_place = place;
        }
    }
    return history->origin && history->origin_place.kind == history->place.kind &&
           history->origin_place.role != PLACE_UNKNOWN;
}

/* The next event of the variable under the same label, or NULL. */
static const struct event *next_event(struct linter *linter, const struct history *history) {
    const struct event *own = history->suspect->event;
    const struct event *last = VEC_LAST(&linter_patterns(linter)->events);
    for (const struct event *at = own + 1; at <= last && at - own < FARTHEST; at++)
        if ((at->kind == EVENT_LABEL || at->variable == own->variable) &&
            is_read(linter, history, at->directive))
            return at->kind == EVENT_LABEL ? NULL : at;
    return NULL;
}

/* Whether the definition may well be meant to capture a value of its own. */
static bool may_be_deliberate(struct linter *linter, const struct history *history) {
    const struct event *next = history->next;
    bool is_used = next && next->kind == EVENT_USE;
    /* A `phi`, or an operation in a graph region, can name a value before its definition. */
    if (is_used &&
        (str_is_among_caseless(history->place.opcode, "phi G_PHI") ||
         place_of_variable(linter, next, history->suspect->checker).role == PLACE_RESULT))
        return true;
    if (history->place.is_pointer && history->origin_place.is_number)
        return true;
    /* A region cannot yield the result of its own operation. */
    if (history->origin_place.role == PLACE_RESULT && history->origin_place.opens_region &&
        str_ends(history->place.opcode, "yield"))
        return true;
    /* Registers are few, so their variables are used again and again. */
    return history->was_used && (is_used || history->place.kind == PLACE_REGISTER);
}

/* Whether the directive before defines a result that this one does not use. That result may be what
 * was meant, if the variable's own value has already been used. */
static bool follows_spare_result(struct linter *linter, const struct history *history) {
    const struct event *own = history->suspect->event;
    const struct event *spare = NULL;
    for (const struct event *at = own - 1; at > history->origin; at--)
        if (at->directive < own->directive && is_read(linter, history, at->directive) &&
            (!spare || at->directive == spare->directive))
            spare = at;
    if (!spare || spare->kind != EVENT_DEFINITION)
        return false;
    const struct event *last = VEC_LAST(&linter_patterns(linter)->events);
    for (const struct event *at = spare + 1; at <= last && at->directive <= own->directive; at++)
        if (at->directive == own->directive && at->variable == spare->variable)
            return false;
    return true;
}

/* Whether the origin's value is the only one that can be meant. */
static bool is_plain_slip(struct linter *linter, const struct history *history) {
    const struct place *place = &history->place;
    const struct place *origin = &history->origin_place;
    return !history->has_rival && !place->may_cover_more && !origin->may_cover_more &&
           history->suspect->event->directive - history->origin->directive <= FARTHEST_FIX &&
           (place->kind != PLACE_REGISTER || str_equal(place->regex, origin->regex)) &&
           !((history->was_used || history->was_redefined) &&
             follows_spare_result(linter, history));
}

/* The use needs a `%` before it, unless the origin's regex has matched one. */
static void offer_fix(struct linter *linter, const struct history *history,
                      struct finding *finding) {
    const struct place *place = &history->place;
    const struct place *origin = &history->origin_place;
    struct span span = place->span;
    span.start -= place->follows_sigil && origin->holds_sigil ? 1 : 0;
    linter->scratch.len = 0;
    buf_printf(&linter->scratch, "%s[[%.*s]]",
               place->holds_sigil && !origin->holds_sigil ? "%" : "",
               STR_ARG(str_at(linter->text, history->origin->name)));
    linter_fix(linter, finding, span, buf_str(&linter->scratch));
}

static void consider(struct linter *linter, const struct suspect *suspect) {
    struct history history = {suspect,
                              .place = place_of_variable(linter, suspect->event, suspect->checker)};
    /* In `return [[A:.*]]`, only the origin shows that A is a value. */
    if (history.place.kind == PLACE_OTHER && suspect->checker->input != LANGUAGE_OTHER &&
        str_starts(history.place.regex, ".") &&
        char_in(linter->text.ptr[history.place.span.start - 1], " (")) {
        history.place.kind = PLACE_VALUE;
        history.place.holds_sigil = true;
    }
    if (history.place.kind == PLACE_OTHER || history.place.role != PLACE_OPERAND ||
        !find_origin(linter, &history) || !is_in_same_function(linter, &history, history.origin))
        return;
    history.next = next_event(linter, &history);
    if (may_be_deliberate(linter, &history))
        return;
    history.has_rival |= history.next && history.next->kind == EVENT_DEFINITION &&
                         history.next->directive == suspect->event->directive;
    struct str name = str_at(linter->text, suspect->event->name);
    struct finding *finding = linter_report(
        linter, RULE_REDEFINED_VARIABLE, history.place.span,
        "this defines '%.*s' again, so it matches any operand, and not just the one from line %zu",
        STR_ARG(name), linter_line_number(linter, history.origin->name.start));
    finding->subject = name;
    if (is_plain_slip(linter, &history))
        offer_fix(linter, &history, finding);
}

/* The scripts that generate checks define a name twice only for two values, such as %a and %A. */
void lint_redefined_variables(struct linter *linter) {
    struct str note;
    if (linter_is_generated(linter, &note))
        return;
    const suspect_vec *suspects = linter_suspects(linter);
    for (size_t i = 0; i < suspects->len; i++) {
        const struct event *event = suspects->items[i].event;
        if (suspects->items[i].kind == SUSPECT_REDEFINED && !event->is_ever_fresh &&
            !event_is_numeric(event) && event->directive->kind != DIRECTIVE_NOT)
            consider(linter, &suspects->items[i]);
    }
}
