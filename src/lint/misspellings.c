#include "llgrep/lint/misspellings.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/lit/near_keyword.h"
#include "llgrep/lang/lit/posix_regex.h"
#include "llgrep/lint/heads.h"
#include "llgrep/lint/prose.h"
#include "llgrep/lint/spelling.h"

#define WIDE_COLON "\xef\xbc\x9a"

/* What stands after the word, where a directive has its colon. */
enum closer {
    CLOSER_COLON,
    CLOSER_MODIFIER, /* a misspelled `{LITERAL}`, and a colon */
    CLOSER_BLANK_COLON,
    CLOSER_OTHER_MARK, /* such as a semicolon */
    CLOSER_NOTHING,    /* a blank or the end of the line */
    CLOSER_UNRELATED,
};

/* How a line opens, read as a directive. */
struct opening {
    struct str word;
    enum closer closer;
    bool is_literal;
    size_t len; /* the length of the word and of its closer */
};

static struct opening read_opening(struct str line, size_t word_len) {
    struct opening opening = {str_upto(line, word_len), CLOSER_COLON, .len = word_len};
    size_t at = str_skip(line, word_len, CHAR_BLANK);
    if (char_in(str_peek(line, at), "{([")) {
        size_t end = str_skip(line, at + 1, CHAR_LETTER);
        opening.is_literal = char_in(str_peek(line, end), "})]") &&
                             str_distance(str_slice(line, at + 1, end), str_of("LITERAL")) <= 2;
        opening.len = opening.is_literal ? end + 1 : word_len;
    }
    bool is_misspelled =
        opening.is_literal && !str_is(str_slice(line, word_len, opening.len), "{LITERAL}");
    struct str rest = str_from(line, opening.len);
    size_t blanks = str_skip(rest, 0, CHAR_BLANK);
    char mark = str_peek(rest, blanks);
    if (mark == ':' && str_peek(rest, blanks + 1) != ':') {
        opening.closer = is_misspelled ? CLOSER_MODIFIER : CLOSER_COLON;
        opening.closer = blanks > 0 ? CLOSER_BLANK_COLON : opening.closer;
        opening.len += blanks + 1;
    } else if (str_starts(rest, WIDE_COLON)) {
        opening.closer = CLOSER_OTHER_MARK;
        opening.len += strlen(WIDE_COLON);
    } else if (blanks == 0 && (mark == ';' || (char_in(mark, ".,\"'=>?!|") &&
                                               char_is(str_peek(rest, 1), CHAR_SPACE)))) {
        opening.closer = CLOSER_OTHER_MARK;
        opening.len++;
    } else {
        opening.closer = blanks > 0 || rest.len == 0 ? CLOSER_NOTHING : CLOSER_UNRELATED;
    }
    return opening;
}

/* Whether the line above is a comment that stops in the middle of a sentence. */
static bool continues_prose(struct linter *linter, const struct head *head) {
    const struct head *last = head > linter->heads.items ? head - 1 : NULL;
    if (!last || last->misspelling || line_after(linter->text, last->line_end) != head->line_start)
        return false;
    struct str text = str_trim(str_slice(linter->text, last->word.start, last->line_end));
    return !char_in(text.ptr[text.len - 1], ".:!?") && is_sentence(text) &&
           !has_filecheck_syntax(linter, text);
}

/* A line that starts with a live prefix may just be a sentence about it, as in `ARM has no such
 * instruction`. The less its opening looks like a directive's, the more other evidence is needed.
 */
static bool is_meant_as_directive(struct linter *linter, const struct head *head,
                                  const struct opening *opening,
                                  const struct respelling *spelling) {
    struct str pattern =
        str_trim(str_slice(linter->text, head->word.start + opening->len, head->line_end));
    struct str meant = buf_str(&spelling->meant);
    bool has_colon = opening->closer <= CLOSER_BLANK_COLON;
    bool is_lower = str_has_lower_case(opening->word) &&
                    !str_has_upper_case(str_from(opening->word, 1)) && !str_has_lower_case(meant);
    bool is_among_checks =
        head->above || head->below || (head > linter->heads.items && head[-1].misspelling);
    if (spelling->has_suffix && has_colon)
        return true;
    if (pattern.len == 0)
        return str_ends(meant, "-EMPTY");
    if (has_filecheck_syntax(linter, pattern))
        return has_colon || !is_lower || spelling->has_suffix;
    if (has_colon && !is_lower && spelling->slip != SLIP_PARTS)
        return spelling->slip != SLIP_PREFIX || str_is(meant, "CHECK") || !is_sentence(pattern);
    /* The pattern may well be a sentence, such as an error message. */
    if (spelling->slip == SLIP_NONE &&
        (linter->text.ptr[head->word.start + opening->len - 1] == ';' ||
         (str_starts(meant, "CHECK") && linter_is_unused(linter, meant))))
        return true;
    if (is_sentence(pattern) || continues_prose(linter, head))
        return false;
    if (has_colon)
        return str_starts(meant, "CHECK") ? is_among_checks || !str_ends(pattern, ".")
                                          : is_among_checks;
    if (is_lower || (spelling->slip != SLIP_NONE && !spelling->has_suffix))
        return false;
    return spelling->has_suffix ||
           (!str_ends(pattern, ".") && (str_starts(meant, "CHECK") || is_among_checks));
}

static const char *cause_of(const struct opening *opening, enum slip slip) {
    static const char *const slips[] = {
        [SLIP_CASE] = "has the wrong case or separator",
        [SLIP_SUFFIX] = "has no suffix that FileCheck knows",
        [SLIP_PARTS] = "has no prefix that is enabled",
        [SLIP_PREFIX] = "has no prefix that is enabled",
    };
    static const char *const closers[] = {
        [CLOSER_COLON] = "is broken in two",
        [CLOSER_MODIFIER] = "has no modifier that FileCheck knows",
        [CLOSER_BLANK_COLON] = "has a blank before its colon",
        [CLOSER_OTHER_MARK] = "ends in no colon",
        [CLOSER_NOTHING] = "has no colon",
    };
    return slip == SLIP_NONE ? closers[opening->closer] : slips[slip];
}

static void mark(struct linter *linter, struct head *head, struct misspelling misspelling) {
    misspelling.meant = linter_keep(linter, misspelling.meant);
    head->misspelling = arena_copy(linter->arena, &misspelling, 1, sizeof misspelling);
    linter->misspelling_count++;
}

/* Whether FileCheck would accept the pattern of a directive that is spelled `meant`. In
 * `CHECK = add`, the `=` may be a slip for the colon or the start of the pattern. */
static bool accepts_pattern(struct linter *linter, struct str meant, struct str pattern,
                            const struct opening *opening) {
    enum directive_kind kind = filecheck_drop_suffix(&meant);
    parts_parse(&linter->parts, pattern, (struct span){0, pattern.len}, opening->is_literal);
    for (size_t i = 0; i < linter->parts.len; i++) {
        const struct part *part = &linter->parts.items[i];
        struct str regex = str_at(pattern, part->regex);
        size_t groups = 0;
        if (part->error ||
            ((regex.len > 0 || part->kind == PART_REGEX) && posix_regex_check(regex, &groups)) ||
            (kind == DIRECTIVE_LABEL && part->kind != PART_TEXT && part->kind != PART_REGEX))
            return false;
    }
    return (linter->parts.len == 0) == (kind == DIRECTIVE_EMPTY) &&
           !(opening->closer == CLOSER_NOTHING && str_starts(str_trim(pattern), "="));
}

/* Whether a command under `not` enables the prefix, as in the tests of FileCheck itself. */
static bool is_meant_to_fail(struct linter *linter, struct str meant) {
    const struct prefixes *prefixes = document_prefixes(linter->document);
    size_t index;
    if (!map_find(&prefixes->uses, filecheck_without_suffix(meant), &index))
        return false;
    return prefix_use(prefixes, index) & PREFIX_NEGATED;
}

/* Whether `written` is `meant` with one stray blank, dash or small letter, as in `CHE-CK` and
 * `CHECKz`. People switch a line off in that way about as often as they slip. */
static bool has_stray_mark(struct str written, struct str meant) {
    size_t at = 0;
    while (at < MIN(written.len, meant.len) && written.ptr[at] == meant.ptr[at])
        at++;
    return at > 0 && written.len == meant.len + 1 && char_is(written.ptr[at - 1], CHAR_LETTER) &&
           str_equal(str_from(written, at + 1), str_from(meant, at)) &&
           (char_in(written.ptr[at], " -")
                ? char_is(str_peek(meant, at), CHAR_LETTER)
                : str_has_lower_case(written) && !str_has_lower_case(meant));
}

/* Whether some prefix has the same last part as `word`, as CFI-DIAG has beside CHECK-DIAG. */
static bool ends_like_a_prefix(const struct prefixes *prefixes, struct str word) {
    size_t start = str_skip_back(word, word.len, CHAR_WORD);
    struct str ending = str_from(word, start > 0 ? start - 1 : 0);
    for (size_t i = 0; start > 0 && i < MIN(prefixes->uses.entries.len, MOST_RIVALS); i++) {
        struct str prefix = map_key(&prefixes->uses, i);
        if (str_equal(str_from(prefix, prefix.len - MIN(ending.len, prefix.len)), ending))
            return true;
    }
    return false;
}

/* Whether the author may have meant something else than the nearest directive. */
static bool has_other_reading(struct linter *linter, const struct opening *opening,
                              const struct respelling *spelling, struct str pattern) {
    const struct prefixes *prefixes = document_prefixes(linter->document);
    if (spelling->slip == SLIP_SUFFIX)
        return str_distance(opening->word, buf_str(&spelling->meant)) == 1 &&
               ends_like_a_prefix(prefixes, opening->word);
    if (spelling->slip == SLIP_PREFIX)
        return may_be_retired_prefix(linter, filecheck_without_suffix(opening->word),
                                     filecheck_without_suffix(buf_str(&spelling->meant)));
    /* In `CHECK NOTES:`, the blank may be a slip for the dash of a prefix that a script enables. */
    struct str rest = str_trim(pattern);
    struct str next = str_upto(rest, str_skip(rest, 0, CHAR_LETTER));
    return !prefixes->certain && opening->closer == CLOSER_NOTHING && !spelling->has_suffix &&
           next.len > 1 && !str_has_lower_case(next) && str_peek(rest, next.len) == ':';
}

/* Beside a CHECK-LE that has its own lines, a plain `LE:` is prose, or is meant for another tool.
 */
static bool is_plain_heading(struct linter *linter, const struct opening *opening,
                             const struct respelling *spelling, struct str pattern) {
    return spelling->slip == SLIP_PARTS && !spelling->has_suffix &&
           !str_contains(opening->word, "CHECK") &&
           !linter_is_unused(linter, buf_str(&spelling->meant)) &&
           !has_filecheck_syntax(linter, pattern);
}

static void mark_directive(struct linter *linter, struct head *head, const struct opening *opening,
                           struct respelling *spelling) {
    struct str pattern = str_slice(linter->text, head->word.start + opening->len, head->line_end);
    struct str written = str_slice(linter->text, head->word.start, head->word.start + opening->len);
    str_drop(&written, ":");
    bool is_fixable = accepts_pattern(linter, buf_str(&spelling->meant), pattern, opening) &&
                      !has_stray_mark(written, buf_str(&spelling->meant)) &&
                      !has_other_reading(linter, opening, spelling, pattern);
    bool is_marked = str_starts(opening->word, "-") || str_starts(opening->word, "NOT-");
    bool may_be_deliberate = (is_marked && spelling->slip != SLIP_NONE &&
                              !str_is_among(str_from(opening->word, 1), DIRECTIVE_SUFFIXES)) ||
                             is_meant_to_fail(linter, buf_str(&spelling->meant)) ||
                             is_plain_heading(linter, opening, spelling, pattern);
    buf_add_string(&spelling->meant, opening->is_literal ? "{LITERAL}:" : ":");
    mark(linter, head,
         (struct misspelling){{head->word.start, head->word.start + opening->len},
                              cause_of(opening, spelling->slip),
                              buf_str(&spelling->meant),
                              .is_ambiguous = spelling->is_ambiguous,
                              .needs_thought = !is_fixable,
                              .may_be_deliberate = may_be_deliberate});
}

/* Finds a directive that is broken in two, as `CHECK NEXT:`, `CHECK.DAG:` and `CHE CK:` are. */
static bool try_two_words(struct linter *linter, struct head *head, struct str line,
                          struct respelling *spelling) {
    enum {
        LONGEST_GAP = 3
    };
    struct str first = str_at(linter->text, head->word);
    size_t start = first.len;
    while (start < MIN(line.len, first.len + LONGEST_GAP) && !char_is(line.ptr[start], CHAR_WORD) &&
           line.ptr[start] != ':')
        start++;
    struct str second = str_slice(line, start, str_skip(line, start, CHAR_PREFIX));
    struct opening opening = read_opening(line, start + second.len);
    if (start == first.len || second.len == 0 || opening.closer != CLOSER_COLON ||
        str_has_lower_case(second))
        return false;
    str_drop(&first, "-");
    struct buf joined = {0};
    for (int dashes = 1; dashes >= 0 && !head->misspelling; dashes--) {
        joined.len = 0;
        buf_printf(&joined, "%.*s%.*s%.*s", STR_ARG(first), dashes, "-", STR_ARG(second));
        respell(spelling, linter, head, buf_str(&joined));
        if (spelling->slip == SLIP_NONE && head_is_placed(linter, head))
            mark_directive(linter, head, &opening, spelling);
    }
    buf_free(&joined);
    return head->misspelling != NULL;
}

/* Whether a command must follow the head: it opens with a substitution, or the RUN line above ends
 * in a backslash. */
static bool has_command(struct linter *linter, const struct head *head, struct str line) {
    if (!linter->is_frozen && str_starts(line, "RUN %"))
        return true;
    const struct lit_segment *segment =
        head->line_start > 0
            ? lit_segment_at(document_script(linter->document), head->line_start - 1)
            : NULL;
    return segment && str_peek(linter->text, segment->text.end) == '\\';
}

static bool try_keyword(struct linter *linter, struct head *head, struct str line) {
    struct near_keyword found;
    struct str word = str_at(linter->text, head->word);
    if (!head->opens_line || !lit_near_keyword(line, has_command(linter, head, line), &found) ||
        map_value(linter_shown_prefixes(linter), word) > 0 || !head_is_placed(linter, head))
        return false;
    /* Only a test has features to require. */
    if (strcmp(found.keyword, "RUN") != 0 && document_script(linter->document)->commands.len == 0)
        return false;
    linter->scratch.len = 0;
    buf_printf(&linter->scratch, "%s:", found.keyword);
    mark(linter, head,
         (struct misspelling){{head->word.start, head->word.start + found.len},
                              "is no keyword",
                              buf_str(&linter->scratch),
                              .is_keyword = true,
                              .may_be_deliberate =
                                  str_is(word, "UN") &&
                                  document_script(linter->document)->commands.len > 0});
    return true;
}

static void consider(struct linter *linter, struct head *head, struct respelling *spelling) {
    struct str line = str_slice(linter->text, head->word.start, head->line_end);
    struct opening opening = read_opening(line, head->word.end - head->word.start);
    if (try_keyword(linter, head, line) ||
        (opening.closer >= CLOSER_OTHER_MARK && try_two_words(linter, head, line, spelling)))
        return;
    /* Most comments start with a plain word, which is a typo only if it is a live prefix. */
    bool is_plain = opening.closer >= CLOSER_OTHER_MARK && str_has_lower_case(opening.word) &&
                    !str_has_char(opening.word, '-');
    if (opening.closer == CLOSER_UNRELATED ||
        (is_plain && !map_get(&document_prefixes(linter->document)->uses, opening.word)))
        return;
    respell(spelling, linter, head, opening.word);
    if (spelling->slip == SLIP_UNRELATED ||
        (spelling->slip == SLIP_NONE && opening.closer == CLOSER_COLON) ||
        (spelling->slip > SLIP_CASE && is_remark(opening.word) &&
         !is_remark(buf_str(&spelling->meant))))
        return;
    if (is_meant_as_directive(linter, head, &opening, spelling) && head_is_placed(linter, head))
        mark_directive(linter, head, &opening, spelling);
}

const head_vec *linter_spelled_heads(struct linter *linter) {
    head_vec *heads = linter_heads(linter);
    struct respelling spelling = {0};
    for (size_t i = 0; i < heads->len && !linter->has_misspellings; i++)
        consider(linter, &heads->items[i], &spelling);
    buf_free(&spelling.meant);
    linter->has_misspellings = true;
    return heads;
}
