#include "llgrep/lang/lexer.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"

#include <pthread.h>

static void enter(struct lexer *lexer, const struct section *section) {
    lexer->section = section;
    lexer->text.len = section->span.end;
    lexer->pos = section->span.start;
    lexer->lex = lexicons[section->lexicon].lex;
    lexer->splits_words = section_language(section) == LANGUAGE_IR;
    lexer->no_comment_closes = false;
}

struct lexer lexer_start(struct str text, const struct section *sections, size_t count) {
    assert(count > 0 && sections[count - 1].span.end <= text.len);
    struct lexer lexer = {.text = text, .last_section = sections + count - 1};
    enter(&lexer, sections);
    return lexer;
}

bool lexer_next(struct lexer *lexer, struct token *token) {
    while ((lexer->pos = str_skip(lexer->text, lexer->pos, CHAR_SPACE)) == lexer->text.len) {
        if (lexer->section == lexer->last_section)
            return false;
        enter(lexer, lexer->section + 1);
    }
    token->span.start = lexer->pos;
    lexer->lex(lexer, token);
    assert(token->span.end > lexer->pos);
    lexer->pos = token->span.end;
    return true;
}

bool lexer_next_before(struct lexer *lexer, size_t limit, struct token *token) {
    lexer->pos = str_skip(str_upto(lexer->text, limit), lexer->pos, CHAR_SPACE);
    return lexer->pos < limit && lexer_next(lexer, token);
}

/* In IR, a string ends its token, and a blank ends any token but a string, a comment and `! 0`. So
 * this moves to the last such end before `offset`, or before a comment if that comes first. */
static void skip_words_toward(struct lexer *lexer, size_t offset) {
    static const struct stops comments = {";;;;;"};
    struct str text = lexer->text;
    size_t start = lexer->pos;
    if (offset <= start)
        return;
    size_t end = skip_plain_code(simd_kernels(), text, (struct span){start, MIN(offset, text.len)},
                                 &comments);
    while (end > start && text.ptr[end - 1] != '"' && !char_is(text.ptr[end - 1], CHAR_SPACE))
        end--;
    size_t blanks = str_skip_back(text, end, CHAR_BLANK);
    if (blanks <= start || text.ptr[blanks - 1] != '!')
        lexer->pos = end;
}

bool lexer_seek(struct lexer *lexer, size_t offset, struct token *token) {
    lexer_skip_toward(lexer, offset);
    if (lexer->section->lexicon == LEXICON_IR)
        skip_words_toward(lexer, offset);
    while (lexer_next(lexer, token))
        if (token->span.end > offset)
            return true;
    return false;
}

static struct needle opener;

static void prepare_needle(void) {
    opener = needle_make(str_of("/*"), false, '"');
}

/* A place on the first line from the lexer's on that may open a token of several lines; or `limit`,
 * which is the start of a line. */
static size_t find_open_line(const struct lexer *lexer, size_t limit) {
    const struct section *section = lexer->section;
    if (section->is_line_by_line)
        return limit;
    if (section->lexicon == LEXICON_IR)
        return skip_plain_code(simd_kernels(), lexer->text, (struct span){lexer->pos, limit}, NULL);
    if (section->lexicon != LEXICON_OTHER && !(section->syntax & SYNTAX_BLOCKS))
        return limit;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_needle);
    return needle_find(&opener, str_upto(lexer->text, limit), lexer->pos);
}

/* A line can be lexed on its own unless a string or a block comment reaches into it, and very few
 * lines leave one open. So a vector search finds the lines that may, the lexer reads them to learn
 * where their tokens really end, and all other lines are jumped over. */
void lexer_skip_toward(struct lexer *lexer, size_t offset) {
    while (offset >= lexer->text.len && lexer->section != lexer->last_section)
        enter(lexer, lexer->section + 1);
    if (offset <= lexer->pos)
        return;
    size_t line = line_start(lexer->text, lexer->pos, offset);
    for (size_t found; (found = find_open_line(lexer, line)) < line;) {
        lexer->pos = line_start(lexer->text, lexer->pos, found);
        for (struct token token;
             lexer->pos <= found && lexer_next_before(lexer, found + 1, &token);) {
            if (token.span.end > line) {
                lexer->pos = token.span.start;
                return;
            }
        }
    }
    lexer->pos = line;
}
