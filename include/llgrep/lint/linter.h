/* What the rules share: the document, the lines that may be meant as directives, and the findings.
 */
#ifndef LLGREP_LINT_LINTER_H
#define LLGREP_LINT_LINTER_H

#include "llgrep/base/arena.h"
#include "llgrep/lang/document.h"

/* Where two rules find fault with one line, the earlier one reports it. */
enum rule {
    RULE_TYPO,
    RULE_DEAD_PREFIX,
    RULE_UNUSED_PREFIX,
    RULE_UNCHECKED_FUNCTION,
    RULE_TMP_CLASH,
    RULE_UNDEFINED_ATTRIBUTES,
    RULE_COUNT,
};

struct finding {
    enum rule rule;
    struct span span;
    const char *message;
    /* The edits that repair the fault, in order. There are none unless just one repair is
     * plausible. */
    const struct splice *fix;
    size_t fix_count;
};
typedef VEC(struct finding) finding_vec;

/* The first word of a comment or of a line, on a line that lit and FileCheck both pass over. */
struct head {
    struct span word;
    size_t line_start, line_end; /* of the line's content */
    bool opens_line;             /* only blanks and comment markers come before it */
    /* The live directives on the lines just above and below, or NULL. */
    const struct live_directive *above, *below;
    bool is_typo;
};

/* Zero is ready for use, and the memory is reused from file to file. */
struct linter {
    struct document *document;
    struct str text;
    struct arena *arena; /* for messages and fixes */
    finding_vec findings;
    VEC(struct head) heads;
    struct map shown; /* the words that the file shows to be prefixes, and on how many lines */
    VEC(size_t) uses; /* by the index of a prefix: how many live directives have it */
    struct lexer lexer;
    struct token token; /* the last that `lexer` gave */
    struct buf scratch;
};

/* Adds a finding without a fix. It stays where it is until the next. */
struct finding *linter_report(struct linter *linter, enum rule rule, struct span span,
                              const char *format, ...) PRINTF_LIKE(4, 5);

void linter_fix(struct linter *linter, struct finding *finding, struct span fixed, struct str text);

/* The token that holds `offset`, or NULL. It is fastest if the offsets rise. */
const struct token *linter_token_at(struct linter *linter, size_t offset);

/* Fills `uses`. */
void linter_count_uses(struct linter *linter);

/* The live directives that start in `span`, as indexes. */
struct range linter_directives_in(struct linter *linter, struct span span);

/* Whether one of LLVM's update_*_checks.py scripts has written the checks. If so, gives the rest of
 * the line that says so. */
bool linter_is_generated(const struct linter *linter, struct str *note);

/* Whether the file lies in `Inputs/`. lit does not run it, and other tests run its checks. */
bool linter_is_input(const struct linter *linter);

void linter_free(struct linter *linter);

#endif
