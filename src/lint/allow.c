#include "llgrep/lint/allow.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/lit/markers.h"
#include "llgrep/lint/rules.h"

bool allow_next_name(const struct allow *allow, struct str text, struct span *name) {
    text.len = allow->list.end;
    name->start = name->end;
    while (char_in(str_peek(text, name->start), ", \t"))
        name->start++;
    for (name->end = name->start; name->end < text.len && !char_in(text.ptr[name->end], ", \t");)
        name->end++;
    return name->start < name->end;
}

/* Whether the line has only a comment. In a file without a known syntax, any line counts as one. */
static bool is_comment_line(struct linter *linter, struct span line) {
    size_t first = str_skip(linter->text, line.start, CHAR_BLANK);
    if (first >= line_content(linter->text, line).end)
        return false;
    const struct token *token = linter_token_at(linter, first);
    return token && (token->kind == TOKEN_COMMENT || linter->lexer.section->syntax & SYNTAX_BARE);
}

/* allow = markers [ "COM:" ] "llgrep:" verb rule { "," rule } [ "--" reason ]
 * `at` is where `line` has "llgrep:". A misspelled verb is accepted, so that `typo` can report it.
 */
static bool parse(struct linter *linter, struct span line, size_t at, struct allow *allow) {
    struct str text = str_upto(linter->text, line_content(linter->text, line).end);
    struct str lead = str_trim(str_slice(text, line.start, at));
    str_drop(&lead, "COM:");
    if (str_equal(str_trim(lead), linter_run_marker(linter)))
        lead.len = 0;
    lead = str_from(lead, skip_markers(lead, 0));
    *allow = (struct allow){line, .verb.start = str_skip(text, at + strlen("llgrep:"), CHAR_BLANK)};
    allow->verb.end = str_skip(text, allow->verb.start, CHAR_PREFIX);
    struct str verb = str_at(text, allow->verb);
    allow->is_for_file = str_distance(verb, str_of("allow-file")) <= 2;
    if (lead.len > 0 || (!allow->is_for_file && str_distance(verb, str_of("allow")) > 1) ||
        !is_comment_line(linter, line))
        return false;
    size_t end = MIN(str_find(text, allow->verb.end, "--"), str_find(text, allow->verb.end, "*/"));
    allow->list =
        (struct span){allow->verb.end, MAX(str_skip_back(text, end, CHAR_BLANK), allow->verb.end)};
    allow->is_misspelled = !str_is(verb, allow->is_for_file ? "allow-file" : "allow");
    for (struct span name = {allow->list.start, allow->list.start};
         !allow->is_misspelled && allow_next_name(allow, text, &name);)
        allow->rules |= 1U << rule_named(str_at(text, name)) & ALL_RULES;
    return true;
}

/* A comment covers the next line that is neither blank nor another allow comment. It also covers
 * the comment lines that follow that line without a break. */
static void find_covered_lines(struct linter *linter) {
    struct str text = linter->text;
    allow_vec *allows = &linter->allows;
    size_t end = 0; /* The comment lines that were seen last end here. */
    for (size_t first = 0, i = 0; i < allows->len; i++) {
        size_t next = str_skip(text, allows->items[i].line.end, CHAR_SPACE);
        if (i + 1 < allows->len && span_holds(allows->items[i + 1].line, next))
            continue;
        end = MAX(end, line_after(text, next));
        while (is_comment_line(linter, (struct span){end, line_after(text, end)}))
            end = line_after(text, end);
        for (; first <= i; first++) {
            struct allow *allow = &allows->items[first];
            allow->covered = allow->is_for_file ? (struct span){0, text.len}
                                                : (struct span){allow->line.end, end};
        }
    }
}

static void find_allows(struct linter *linter) {
    allow_vec *allows = &linter->allows;
    struct span line = {0, 0};
    allows->len = 0;
    for (size_t at; (at = linter_find(linter, SIGN_ALLOW, line.end)) < linter->text.len;) {
        line = line_around(linter->text, line.end, at);
        struct allow allow;
        if (parse(linter, line, at, &allow))
            VEC_PUSH(allows, allow);
    }
    find_covered_lines(linter);
}

allow_vec *linter_allows(struct linter *linter) {
    if (!linter->has_allows)
        find_allows(linter);
    linter->has_allows = true;
    return &linter->allows;
}

size_t linter_skip_allows(struct linter *linter, size_t offset) {
    const allow_vec *allows = linter_allows(linter);
    for (size_t i = VEC_COUNT_BELOW(allows, line.start, offset);
         i < allows->len && allows->items[i].line.start == offset; i++)
        offset = allows->items[i].line.end;
    return offset;
}

/* Marks the findings of `rule` that a comment covers, and marks the rule as used in that comment.
 * It takes only the comments that are for the file, or only the others. Their spans then rise, and
 * no finding has to be visited twice. */
static void match_up(struct linter *linter, enum rule rule, bool is_for_file, bool *is_silenced) {
    const finding_vec *findings = &linter->findings;
    size_t next = 0;        /* the first finding that has not been visited */
    size_t last = NO_INDEX; /* the last finding that has been silenced */
    for (size_t i = 0; i < linter->allows.len; i++) {
        struct allow *allow = &linter->allows.items[i];
        if (!rules_have(allow->rules, rule) || allow->is_for_file != is_for_file)
            continue;
        size_t first = VEC_COUNT_BELOW(findings, span.start, allow->covered.start);
        size_t end = VEC_COUNT_BELOW(findings, span.start, allow->covered.end);
        for (next = MAX(next, first); next < end; next++) {
            if (findings->items[next].rule == rule) {
                is_silenced[next] = true;
                last = next;
            }
        }
        if (last != NO_INDEX && last >= first)
            allow->used |= 1U << rule;
    }
}

void linter_silence(struct linter *linter) {
    finding_vec *findings = &linter->findings;
    if (findings->len == 0 || linter_allows(linter)->len == 0)
        return;
    bool *is_silenced = mem_alloc(findings->len, sizeof *is_silenced);
    for (enum rule rule = 0; rule < RULE_COUNT; rule++) {
        match_up(linter, rule, false, is_silenced);
        match_up(linter, rule, true, is_silenced);
    }
    size_t count = findings->len;
    findings->len = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_silenced[i])
            findings->items[findings->len++] = findings->items[i];
    free(is_silenced);
}
