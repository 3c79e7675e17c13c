#include "llgrep/base/lines.h"
#include "llgrep/lint/heads.h"
#include "llgrep/lint/rules/all.h"

/* A FileCheck that names its input needs no pipe, but a command of its own. */
static bool has_own_input(struct str text, const struct stray *stray) {
    struct str rest = str_slice(text, stray->program.end, line_after(text, stray->program.end));
    return str_has_char(rest, '<') || str_contains(rest, "-input-file");
}

/* Gives the edit that puts a pipe before a stray FileCheck, or returns false if no edit is surely
 * right. A FileCheck that opens its RUN line, for example, may be meant for any earlier output. */
static bool pipe_for(struct str text, const struct stray *stray, struct splice *splice) {
    bool has_joint = stray->joint.start < stray->joint.end;
    *splice = has_joint
                  ? (struct splice){stray->joint, str_of("|")}
                  : (struct splice){{stray->program.start, stray->program.start}, str_of("| ")};
    return stray->program.start < stray->program.end && stray->kind != STRAY_UNFED &&
           (has_joint || stray->kind == STRAY_ARGUMENT) && !has_own_input(text, stray);
}

/* The fix is for all the strays of the file. A RUN line with `%if` may give one several times. */
static void offer_pipes(struct linter *linter, struct finding *finding) {
    const struct prefixes *prefixes = document_prefixes(linter->document);
    struct splice *fix = arena_alloc(linter->arena, prefixes->strays.len, sizeof *fix);
    size_t count = 0;
    for (size_t i = 0; i < prefixes->strays.len; i++) {
        if (!pipe_for(linter->document->text, &prefixes->strays.items[i], &fix[count]))
            return;
        count += count == 0 || fix[count - 1].old.start < fix[count].old.start ? 1 : 0;
    }
    finding->fix = fix;
    finding->fix_count = count;
}

static void report_stray(struct linter *linter, const struct stray *stray) {
    static const char *const causes[] = {
        [STRAY_ARGUMENT] = "no pipe comes before FileCheck, so it is only an argument",
        [STRAY_REDIRECTED] = "the output goes to a file named FileCheck",
        [STRAY_AFTER_OR] = "after '||', FileCheck runs only if the command before it fails",
        [STRAY_UNFED] = "no pipe, '<' or --input-file feeds this FileCheck",
    };
    struct finding *finding =
        linter_report(linter, RULE_NO_FILECHECK,
                      stray->program.start < stray->program.end ? stray->program : stray->keyword,
                      "%s, and the output is never checked", causes[stray->kind]);
    finding->subject = str_of("");
    offer_pipes(linter, finding);
}

void lint_missing_filecheck(struct linter *linter) {
    const struct prefixes *prefixes = document_prefixes(linter->document);
    if (linter_is_input(linter))
        return;
    for (size_t i = 0; i < prefixes->strays.len; i++) {
        if (prefixes->strays.items[i].kind != STRAY_UNFED || prefixes->certain) {
            report_stray(linter, &prefixes->strays.items[i]);
            return;
        }
    }
    size_t count = prefixes->checkers.len == 0 ? count_dead_directives(linter) : 0;
    if (count > 0)
        linter_report(linter, RULE_NO_FILECHECK,
                      lit_keyword_of(document_script(linter->document), 0),
                      "no RUN line runs FileCheck, so nothing reads the file's %zu check%s", count,
                      plural(count))
            ->subject = str_of("");
}
