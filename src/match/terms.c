#include "llgrep/match/terms.h"

#include "llgrep/match/attr.h"
#include "llgrep/match/finders.h"
#include "llgrep/match/inst/find.h"
#include "llgrep/match/pass.h"

static void (*const finders[FIELD_COUNT])(struct finder *) = {
    [FIELD_REFS] = find_refs,     [FIELD_DEFS] = find_defs,   [FIELD_USES] = find_uses,
    [FIELD_UNUSED] = find_unused, [FIELD_CODE] = find_code,   [FIELD_IR] = find_code,
    [FIELD_MIR] = find_code,      [FIELD_FULL] = find_full,   [FIELD_COMMENT] = find_comment,
    [FIELD_RUN] = find_run,       [FIELD_CHECK] = find_check, [FIELD_DEAD] = find_dead,
    [FIELD_INST] = find_inst,     [FIELD_ATTR] = find_attr,   [FIELD_LINT] = find_lint,
    [FIELD_PASS] = find_pass,
};

void find_term(struct finder *finder) {
    assert(finders[finder->term->field]);
    finder->matcher->groups.len = finder->matcher->engine.groups.len = 0;
    finders[finder->term->field](finder);
    /* `inst:` reads the checks itself, since it must follow their variables. */
    if (!finder->term->sees_checks || finder->term->inst ||
        document_directives(finder->document)->len == 0)
        return;
    finder->document = document_checked_code(finder->document);
    finder->text = finder->document->text;
    finder->wanted_from = 0;
    if (candidates_start(&finder->candidates, &finder->term->prefilter, finder->text))
        finders[finder->term->field](finder);
    matches_sort(finder->found);
}

bool term_takes_path(const struct term *term, struct matcher *matcher, struct str path) {
    if (pattern_matches(&term->pattern, &matcher->engine, path))
        return true;
    if (!term->is_glob)
        return false;
    matcher->subject.len = 0;
    buf_add_char(&matcher->subject, '/');
    buf_add(&matcher->subject, path);
    return pattern_matches(&term->pattern, &matcher->engine, buf_str(&matcher->subject));
}
