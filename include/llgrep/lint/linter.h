/* What the rules share: the document, the findings, and facts that are worked out on first use. */
#ifndef LLGREP_LINT_LINTER_H
#define LLGREP_LINT_LINTER_H

#include "llgrep/base/arena.h"
#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"
#include "llgrep/lang/document.h"
#include "llgrep/lint/patterns.h"

/* If a line has findings of several rules, that of the earliest is printed. */
enum rule {
    RULE_TYPO,
    RULE_DEAD_PREFIX,
    RULE_UNUSED_PREFIX,
    RULE_UNCHECKED_FUNCTION,
    RULE_TMP_CLASH,
    RULE_UNDEFINED_ATTRIBUTES,
    RULE_BAD_PATTERN,
    RULE_NO_FILECHECK,
    RULE_UNDEFINED_VARIABLE,
    RULE_REDEFINED_VARIABLE,
    RULE_LEAKED_VARIABLE,
    RULE_BARE_REGEX,
    RULE_UNVERIFIED,
    RULE_UNUSED_ALLOW,
    RULE_COUNT,
};

struct finding {
    enum rule rule;
    struct span span;
    const char *message;
    /* What the finding is about: the text of its span, unless the rule knows better. Two findings
     * of a rule on a line are the same finding if their subjects are equal. */
    struct str subject;
    /* The edits that repair the fault, in order. There are none unless just one repair is
     * plausible. */
    const struct splice *fix;
    size_t fix_count;
};
typedef VEC(struct finding) finding_vec;

struct misspelling {
    struct span span;
    const char *cause;  /* such as "has no colon" */
    struct str meant;   /* the right spelling, with its colon */
    bool is_keyword;    /* It is meant as a keyword of lit, and not as a directive. */
    bool is_ambiguous;  /* `meant` is only one of several guesses. */
    bool needs_thought; /* Writing `meant` may be wrong, or may not be all that the line needs. */
    bool may_be_deliberate; /* People also write this on purpose, often to switch a line off. */
};

/* The first word of a comment or of a line, on a line that lit and FileCheck both pass over. */
struct head {
    struct span word;
    size_t line_start, line_end; /* the line, without its line end */
    bool opens_line;             /* Only blanks and comment markers come before the word. */
    /* The live directives on the lines just above and below, or NULL. */
    const struct live_directive *above, *below;
    const struct misspelling *misspelling; /* `linter_spelled_heads` sets this for a typo. */
};
typedef VEC(struct head) head_vec;

/* A comment such as `; llgrep: allow typo, bare-regex -- a reason`. */
struct allow {
    struct span line;    /* with its line end */
    struct span verb;    /* `allow` or `allow-file` */
    struct span list;    /* the names of the rules */
    struct span covered; /* the lines whose findings it silences */
    bool is_for_file;
    bool is_misspelled; /* Its verb is only near the right one, so it allows nothing. */
    unsigned rules;     /* the set of rules that it names */
    unsigned used;      /* the set of rules of which it has silenced a finding */
};
typedef VEC(struct allow) allow_vec;

/* The texts that rules look for in every file. Each has a needle, which is made once. */
enum sign {
    SIGN_ALLOW,
    SIGN_EXPECTATION,
    SIGN_NEAR_EXPECTATION,
    SIGN_TMP_VALUE,
    SIGN_TMP_VARIABLE,
    SIGN_TMP_OPTION,
    SIGN_DEFINE,
    SIGN_SCRIPT_OPTIONS,
    SIGN_COUNT,
};

/* Zero is ready for use, and the memory is reused from file to file. */
struct linter {
    struct document *document;
    struct str text;
    struct arena *arena; /* for messages and fixes */
    bool is_frozen;      /* See RULES_FROZEN. */
    finding_vec findings;
    struct buf scratch;
    part_vec parts; /* the parts of the pattern that was parsed last */

    /* Rules reach these through the functions that work them out. */
    bool has_heads, has_misspellings, has_directive_counts, has_patterns, has_suspects, has_allows;
    head_vec heads;
    struct map shown;
    size_t misspelling_count;
    VEC(size_t) directive_counts;
    struct patterns patterns;
    allow_vec allows;
    struct needle needles[SIGN_COUNT];
    struct line_counter lines;
    struct lexer lexer;
    struct token token; /* the last token that `lexer` gave */
};

/* Forgets all about the last document. */
void linter_open(struct linter *linter, struct document *document, struct arena *arena);

/* Copies `text` into the arena, with a NUL after it. */
struct str linter_keep(const struct linter *linter, struct str text);

/* Adds a finding without a fix. The pointer is valid until the next finding is added. */
struct finding *linter_report(struct linter *linter, enum rule rule, struct span span,
                              const char *format, ...) PRINTF_LIKE(4, 5);

/* Gives `finding` a fix that writes `text`, which is copied, in place of the span `fixed`. */
void linter_fix(struct linter *linter, struct finding *finding, struct span fixed, struct str text);

/* The offset of the next `sign` from `offset` on, or the length of the text. */
size_t linter_find(struct linter *linter, enum sign sign, size_t offset);

/* The number of the line that holds `offset`. It is fastest if the last call had a near offset. */
size_t linter_line_number(struct linter *linter, size_t offset);

/* What the patterns of the live directives have in them. */
const struct patterns *linter_patterns(struct linter *linter);

/* The uses and definitions of variables that may be faults. */
const suspect_vec *linter_suspects(struct linter *linter);

/* The token that holds `offset`, or NULL. It is fastest if the offsets rise. */
const struct token *linter_token_at(struct linter *linter, size_t offset);

/* What stands before the first `RUN:` on its line, without blanks. In a language that llgrep does
 * not know, that is the comment marker, such as `--`. */
struct str linter_run_marker(const struct linter *linter);

/* How many live directives have the prefix at `index`. */
size_t linter_count_directives(struct linter *linter, size_t index);

/* Whether `checker` enables the prefix of `directive`. */
static inline bool linter_is_read_by(const struct linter *linter, const struct checker *checker,
                                     const struct live_directive *directive) {
    return checker_enables(checker, document_prefixes(linter->document), directive->prefix_index);
}

/* Whether a command enables `prefix`, and no directive has it. */
bool linter_is_unused(struct linter *linter, struct str prefix);

/* The live directives that start in `span`, as indexes. */
struct range linter_directives_in(struct linter *linter, struct span span);

/* Whether one of LLVM's update_*_checks.py scripts has written the checks. If so, `note` gets the
 * script's name and its options. */
bool linter_is_generated(const struct linter *linter, struct str *note);

/* Whether the file lies in `Inputs/`. lit does not run such a file, but other tests may read it. */
bool linter_is_input(const struct linter *linter);

void linter_free(struct linter *linter);

#endif
