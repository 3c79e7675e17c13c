#include "llgrep/lint/linter.h"

void linter_open(struct linter *linter, struct document *document, struct arena *arena) {
    linter->document = document;
    linter->text = document->text;
    linter->arena = arena;
    linter->findings.len = linter->misspelling_count = 0;
    linter->has_heads = linter->has_misspellings = linter->has_directive_counts = false;
    linter->has_patterns = linter->has_suspects = linter->has_allows = false;
    linter->lines = (struct line_counter){0};
    linter->token = (struct token){0};
}

struct str linter_keep(const struct linter *linter, struct str text) {
    return (struct str){memcpy(arena_alloc(linter->arena, text.len + 1, 1), text.ptr, text.len),
                        text.len};
}

struct finding *linter_report(struct linter *linter, enum rule rule, struct span span,
                              const char *format, ...) {
    struct buf message = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&message, format, args);
    va_end(args);
    VEC_PUSH(&linter->findings,
             (struct finding){rule, span, .message = linter_keep(linter, buf_str(&message)).ptr,
                              .subject = str_at(linter->text, span)});
    buf_free(&message);
    return VEC_LAST(&linter->findings);
}

void linter_fix(struct linter *linter, struct finding *finding, struct span fixed,
                struct str text) {
    assert(fixed.start <= fixed.end && fixed.end <= linter->text.len);
    struct splice splice = {fixed, linter_keep(linter, text)};
    finding->fix = arena_copy(linter->arena, &splice, 1, sizeof splice);
    finding->fix_count = 1;
}

size_t linter_find(struct linter *linter, enum sign sign, size_t offset) {
    static const char *const texts[SIGN_COUNT] = {
        [SIGN_ALLOW] = "llgrep:",         [SIGN_EXPECTATION] = "expected-",
        [SIGN_NEAR_EXPECTATION] = "// e", [SIGN_TMP_VALUE] = "%tmp",
        [SIGN_TMP_VARIABLE] = "[[TMP",    [SIGN_TMP_OPTION] = "--prefix-filecheck-ir-name",
        [SIGN_DEFINE] = "define",         [SIGN_SCRIPT_OPTIONS] = "UTC_ARGS: --",
    };
    if (linter->needles[sign].literal.len == 0)
        linter->needles[sign] = needle_make(str_of(texts[sign]), false, '\0');
    return needle_find(&linter->needles[sign], linter->text, offset);
}

size_t linter_line_number(struct linter *linter, size_t offset) {
    return line_counter_at(&linter->lines, linter->text, offset);
}

const struct patterns *linter_patterns(struct linter *linter) {
    if (!linter->has_patterns)
        patterns_read(&linter->patterns, linter->document);
    linter->has_patterns = true;
    return &linter->patterns;
}

const suspect_vec *linter_suspects(struct linter *linter) {
    linter_patterns(linter);
    if (!linter->has_suspects)
        patterns_find_suspects(&linter->patterns, linter->document);
    linter->has_suspects = true;
    return &linter->patterns.suspects;
}

const struct token *linter_token_at(struct linter *linter, size_t offset) {
    struct token *token = &linter->token;
    if (token->span.end == 0 || offset < token->span.start) {
        linter->lexer = document_lexer(linter->document);
        token->span = (struct span){0, 0};
    }
    if (token->span.end <= offset && !lexer_seek(&linter->lexer, offset, token))
        return NULL;
    return span_holds(token->span, offset) ? token : NULL;
}

struct str linter_run_marker(const struct linter *linter) {
    const struct lit_script *script = document_script(linter->document);
    size_t keyword = script->commands.len > 0 ? lit_keyword_of(script, 0).start : 0;
    return str_trim(str_slice(linter->text, line_start(linter->text, 0, keyword), keyword));
}

static void count_directives(struct linter *linter) {
    const directive_vec *directives = document_directives(linter->document);
    linter->directive_counts.len = 0;
    while (linter->directive_counts.len < document_prefixes(linter->document)->uses.entries.len)
        VEC_PUSH(&linter->directive_counts, 0);
    for (size_t i = 0; i < directives->len; i++)
        linter->directive_counts.items[directives->items[i].prefix_index]++;

    /* One command may enable `A-DAG` and another `A`. Then `A-DAG:` is a directive to both. */
    const struct map *prefixes = &document_prefixes(linter->document)->uses;
    for (size_t i = 0, stem; i < prefixes->entries.len; i++)
        if (map_find(prefixes, filecheck_without_suffix(map_key(prefixes, i)), &stem) && stem != i)
            linter->directive_counts.items[stem] += linter->directive_counts.items[i];
}

size_t linter_count_directives(struct linter *linter, size_t index) {
    if (!linter->has_directive_counts)
        count_directives(linter);
    linter->has_directive_counts = true;
    assert(index < linter->directive_counts.len);
    return linter->directive_counts.items[index];
}

bool linter_is_unused(struct linter *linter, struct str prefix) {
    size_t index;
    return map_find(&document_prefixes(linter->document)->uses, prefix, &index) &&
           linter_count_directives(linter, index) == 0;
}

struct range linter_directives_in(struct linter *linter, struct span span) {
    const directive_vec *directives = document_directives(linter->document);
    return (struct range){VEC_COUNT_BELOW(directives, prefix.start, span.start),
                          VEC_COUNT_BELOW(directives, prefix.start, span.end)};
}

bool linter_is_generated(const struct linter *linter, struct str *note) {
    enum {
        /* The scripts write the first line, but a licence may come before it. */
        HEADER_BYTES = 1024
    };
    static const char opening[] = "NOTE: Assertions have been autogenerated by ";
    struct str header = str_upto(linter->text, MIN(linter->text.len, HEADER_BYTES));
    size_t start = str_find(header, 0, opening);
    if (start == header.len)
        return false;
    *note = str_slice(linter->text, start + strlen(opening), line_find_break(linter->text, start));
    return str_contains(*note, "update_") && str_contains(*note, "test_checks");
}

bool linter_is_input(const struct linter *linter) {
    struct str path = linter->document->path;
    return str_starts(path, "Inputs/") || str_contains(path, "/Inputs/");
}

void linter_free(struct linter *linter) {
    free(linter->findings.items);
    free(linter->heads.items);
    free(linter->directive_counts.items);
    free(linter->parts.items);
    free(linter->allows.items);
    patterns_free(&linter->patterns);
    map_free(&linter->shown);
    buf_free(&linter->scratch);
}
