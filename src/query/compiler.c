#include "llgrep/query/compiler.h"

#include "llgrep/query/regex.h"

bool compiler_fail(const struct compiler *compiler, const char *place, const char *format, ...) {
    va_list args;
    va_start(args, format);
    problem_vset(compiler->problem, compiler->value->source, place, format, args);
    va_end(args);
    return false;
}

void compiler_advise(const struct compiler *compiler, const char *format, ...) {
    if (!compiler->hint || compiler->hint->len > 0)
        return;
    va_list args;
    va_start(args, format);
    buf_vprintf(compiler->hint, format, args);
    va_end(args);
}

void compiler_offer_literal(struct compiler *compiler, struct str literal, bool escapable) {
    if (literals_offer(&compiler->literals, literal))
        compiler->escapable = escapable;
}

/* Adds the regex to `out` with each `\/` turned into `/`, because PCRE2 would keep that backslash
 * between \Q and \E. It stops once `out` has `limit` bytes, and returns how much it has read. */
static size_t unescape_slashes(struct buf *out, struct str typed, size_t limit) {
    size_t i = 0;
    for (; i < typed.len && out->len < limit; i++) {
        if (typed.ptr[i] == '\\' && str_peek(typed, i + 1) == '\\')
            buf_add_char(out, typed.ptr[i++]);
        else if (typed.ptr[i] == '\\' && str_peek(typed, i + 1) == '/')
            i++;
        buf_add_char(out, typed.ptr[i]);
    }
    return i;
}

/* The place in the typed regex that became `offset` in what PCRE2 was given. */
static const char *typed_place(struct str typed, size_t offset) {
    struct buf front = {0};
    const char *place = typed.ptr + unescape_slashes(&front, typed, offset);
    buf_free(&front);
    return place;
}

bool compile_regex(struct compiler *compiler, struct pattern *pattern, unsigned flags,
                   bool within_line) {
    struct str typed = compiler->value->text;
    struct buf regex = {0};
    unescape_slashes(&regex, typed, SIZE_MAX);
    size_t offset = 0;
    int error = pattern_compile(pattern, buf_str(&regex), flags | compiler->case_flag, &offset);
    struct regex_needs needs =
        error ? (struct regex_needs){0} : regex_read(buf_str(&regex), compiler->arena);
    bool compiled = !error && !(within_line && needs.line_end);
    if (error) {
        compiler_fail(compiler, typed_place(typed, offset), "PCRE2 rejects the regex: ");
        pattern_explain(&compiler->problem->message, error);
    } else if (!compiled) {
        compiler_fail(compiler, typed_place(typed, (size_t)(needs.line_end - regex.ptr)),
                      "the regex needs a line end, but it sees one line at a time, without its "
                      "end. Use $ for the end of a line, and func(A B) for terms on several");
    }
    compiler->literals = needs.literals;
    buf_free(&regex);
    return compiled;
}

void compiler_translate(const struct compiler *compiler, struct glob *glob, struct str text,
                        const char *character) {
    glob->captures = compiler->captures;
    if (compiler->value->kind == VALUE_PHRASE)
        glob_add_phrase(glob, text);
    else
        glob_add_plain(glob, text, character, false);
}

bool compile_glob(const struct compiler *compiler, struct pattern *pattern, struct glob *glob,
                  unsigned flags) {
    int error = 0;
    size_t offset;
    if (flags & PATTERN_WHOLE && !glob->varies)
        pattern_exact(pattern, buf_str(&glob->exact), compiler->case_flag);
    else
        error =
            pattern_compile(pattern, buf_str(&glob->regex), flags | compiler->case_flag, &offset);
    glob_free(glob);
    if (!error)
        return true;
    compiler_fail(compiler, compiler->value->text.ptr, "PCRE2 cannot take this value: ");
    pattern_explain(&compiler->problem->message, error);
    return false;
}
