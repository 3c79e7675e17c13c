#include "llgrep/lang/cut.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"
#include "llgrep/lang/ir/outline.h"
#include "llgrep/lang/layout.h"
#include "llgrep/lang/lexer.h"
#include "llgrep/lang/log/layout.h"

#include <pthread.h>

static bool is_ir(const struct host *host) {
    return host && host->language == LANGUAGE_IR;
}

size_t cut_at_banner(struct str text, size_t limit) {
    size_t cut = 0;
    struct dump dump;
    for (size_t offset = 0; banner_find(text, offset, &dump) && dump.extent.start <= limit;
         offset = line_after(text, dump.extent.start)) {
        bool is_known = dump.function.start < dump.function.end ||
                        str_skip(text, dump.banner.end, CHAR_SPACE) < text.len;
        if (is_known && !dump_lacks_function(text, &dump))
            cut = dump.extent.start;
    }
    return cut;
}

static size_t last_quote(struct str text) {
#ifdef __linux__
    const char *found = memrchr(text.ptr, '"', text.len);
    return found ? (size_t)(found - text.ptr) : text.len;
#else
    size_t end = text.len;
    while (end > 0 && text.ptr[end - 1] != '"')
        end--;
    return end > 0 ? end - 1 : text.len;
#endif
}

/* `offset`, a line's start, if no string or comment of the IR from `start` on reaches over it or
 * may yet do so. Otherwise it is an earlier line's. */
static size_t settled_before(struct str text, size_t start, size_t offset) {
    struct section section = {.span = {start, text.len}, .lexicon = LEXICON_IR};
    struct lexer lexer = lexer_start(text, &section, 1);
    size_t quote = start + last_quote(str_from(text, start));
    struct token token;
    if (quote < offset && lexer_seek(&lexer, quote, &token)) {
        bool is_unclosed =
            token.kind != TOKEN_COMMENT && str_find_char(text, token.span.start, '"') == quote;
        if (is_unclosed || token.span.end > offset)
            return lexer.no_comment_closes ? start : line_start(text, start, token.span.start);
    }
    lexer_skip_toward(&lexer, offset);
    return lexer.no_comment_closes ? start : line_start(text, start, MIN(lexer.pos, offset));
}

/* The last line that starts at `limit` or before, and not at 0, for which `suits` holds; or 0. */
static size_t last_line(struct str text, size_t limit, bool (*suits)(struct str rest)) {
    size_t start = line_start(text, 0, MIN(limit, text.len));
    while (start > 0 && (start == text.len || !suits(str_from(text, start))))
        start = line_start(text, 0, start - 1);
    return start;
}

static bool opens_yaml_document(struct str rest) {
    return str_starts(rest, "---\n") || str_starts(rest, "---\r\n");
}

static bool opens_machine_code(struct str rest) {
    return str_starts(rest, "#") && log_starts_with_machine_code(rest);
}

/* Either word ends whatever has come before it. */
static bool opens_function(struct str rest) {
    return str_starts(rest, "define ") || str_starts(rest, "declare ");
}

/* A piece that starts like machine code is read as that, even if the file is IR. */
static bool opens_statement(struct str rest) {
    char first = str_peek(rest, str_skip(rest, 0, CHAR_BLANK));
    return !char_is(first, CHAR_SPACE) && !char_in(first, "=;/") &&
           !log_starts_with_machine_code(rest);
}

static size_t last_settled_line(struct str text, size_t limit, const struct piece_context *context,
                                bool (*suits)(struct str rest)) {
    for (size_t tries = 0; tries < 4; tries++) {
        size_t cut = last_line(text, limit, suits);
        if (cut == 0 || context->is_line_by_line || (limit = settled_before(text, 0, cut)) == cut)
            return cut;
    }
    return 0;
}

static bool ends_open(struct str text, const struct piece_context *context,
                      struct document *scratch) {
    document_open(scratch, text, str_of(""), context->host, false);
    scratch->context.is_one_module = context->is_one_module;
    return document_skeleton(scratch)->ends_open;
}

/* The parts of a split-file test stay in one piece, and so does each dump of a log. */
static size_t plain_length(struct str text) {
    struct dump dump;
    if (banner_find(text, 0, &dump))
        text.len = dump.extent.start;
    return layout_find_separator(text, 0);
}

size_t cut_between_functions(struct str text, size_t limit, const struct piece_context *context,
                             struct document *scratch) {
    text.len = context->is_one_module ? text.len : plain_length(text);
    if (context->may_be_log || log_starts_with_machine_code(text)) {
        size_t first = log_find_machine_code(text, 0);
        size_t cut = first < text.len ? last_line(text, limit, opens_machine_code) : 0;
        if (cut > 0)
            return cut;
        text.len = first;
    }
    if (!is_ir(context->host))
        return last_line(text, limit, opens_yaml_document);
    /* A compiler's output is mostly metadata, which has no keyword and can be cut at any line. */
    if (context->keywords_end == 0)
        return last_settled_line(text, limit, context, opens_statement);
    size_t cut =
        last_settled_line(text, MIN(limit, context->keywords_end), context, opens_function);
    if (cut > 0)
        return cut;
    cut = last_settled_line(text, limit, context, opens_statement);
    return cut > 0 && !ends_open(str_upto(text, cut), context, scratch) ? cut : 0;
}

static struct quads signs;

static void prepare_signs(void) {
    signs = quads_make(IR_KEYWORD_QUADS MODULE_QUADS);
}

size_t cut_survey(struct str text, struct piece_context *context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_signs);
    struct survey survey = survey_code(simd_kernels(), text, &signs);
    context->is_line_by_line = survey.is_plain;
    size_t keywords = strlen(IR_KEYWORD_QUADS) / QUAD_BYTES;
    context->keywords_end = 0;
    context->is_one_module = true;
    for (size_t i = 0; i < signs.count; i++) {
        if (i < keywords)
            context->keywords_end = MAX(context->keywords_end, survey.ends[i]);
        else
            context->is_one_module &= survey.ends[i] == 0;
    }
    return survey.newlines;
}

size_t cut_settled_length(struct str text, const struct piece_context *context) {
    size_t start = 0;
    struct dump dump;
    for (size_t offset = 0; banner_find(text, offset, &dump);
         offset = line_after(text, dump.extent.start))
        start = dump.banner.end;
    if (!is_ir(context->host) || (start == 0 && plain_length(text) < text.len))
        return 0;
    return line_start(text, 0, settled_before(text, start, text.len));
}

bool cut_shows_language(struct str text) {
    return has_ir_line(text) || str_contains(text, "\nbody:");
}

const struct host *cut_host_of(struct str text, const struct host *named,
                               struct document *scratch) {
    if (named)
        return host_is_fixed(named) ? named : NULL;
    document_open(scratch, text, str_of(""), NULL, false);
    enum lexicon lexicon = document_layout(scratch)->sections.items[0].lexicon;
    return lexicon == LEXICON_OTHER || lexicon == LEXICON_MLIR
               ? NULL
               : host_named(str_of(lexicon == LEXICON_IR ? "ll" : "mir"));
}
