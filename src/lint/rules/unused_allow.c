#include "llgrep/base/lines.h"
#include "llgrep/lint/allow.h"
#include "llgrep/lint/rules.h"
#include "llgrep/lint/rules/all.h"

/* The rules that may be silent only because llgrep was not told of a substitution. */
static unsigned doubtful_rules(struct linter *linter) {
    const struct prefixes *prefixes = document_prefixes(linter->document);
    if (document_script(linter->document)->commands.len > 0 && !prefixes->certain)
        return ALL_RULES & ~(1U << RULE_UNDEFINED_ATTRIBUTES);
    return prefixes->opaque.entries.len > 0 ? 1U << RULE_UNVERIFIED : 0;
}

/* Whether the file counts lines, as `[[@LINE+2]]` and `expected-error@-1` do. */
static bool counts_lines(struct str text) {
    return str_contains(text, "@LINE") || str_contains(text, "@+") || str_contains(text, "@-");
}

static void report(struct linter *linter, const struct allow *allow, unsigned unused,
                   bool may_delete) {
    struct buf *kept = &linter->scratch;
    struct buf named = {0};
    struct span first = {0, 0};
    kept->len = 0;
    for (struct span name = {allow->list.start, allow->list.start};
         allow_next_name(allow, linter->text, &name);) {
        struct str word = str_at(linter->text, name);
        if (!rules_have(unused, rule_named(word))) {
            buf_printf(kept, "%s %.*s", kept->len > 0 ? "," : "", STR_ARG(word));
            continue;
        }
        first = named.len == 0 ? name : first;
        buf_printf(&named, "%s'%.*s'", named.len > 0 ? " or " : "", STR_ARG(word));
    }
    struct finding *finding = linter_report(
        linter, RULE_UNUSED_ALLOW, first,
        "%s no finding of %s to silence, so this would only hide a new one",
        allow->is_for_file ? "the file has" : "the lines below have", buf_string(&named));
    buf_free(&named);
    /* A line that opens or closes a longer block comment cannot be deleted. */
    struct str line = str_trim(str_at(linter->text, allow->line));
    if (kept->len > 0)
        linter_fix(linter, finding, allow->list, buf_str(kept));
    else if (may_delete && str_starts(line, "/*") == str_contains(line, "*/") &&
             str_starts(line, "/*") == str_ends(line, "*/"))
        linter_fix(linter, finding, allow->line, str_of(""));
}

void lint_unused_allows(struct linter *linter) {
    const allow_vec *allows = linter_allows(linter);
    if (allows->len == 0)
        return;
    unsigned doubtful = doubtful_rules(linter) | 1U << RULE_UNUSED_ALLOW;
    bool may_delete = !counts_lines(linter->text);
    for (size_t i = 0; i < allows->len; i++) {
        unsigned unused = allows->items[i].rules & ~allows->items[i].used & ~doubtful;
        if (unused != 0)
            report(linter, &allows->items[i], unused, may_delete);
    }
}
