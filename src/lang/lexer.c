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

/* In IR, a blank ends every token but a string, a comment and `! 0`. So this moves to the last
 * blank before `offset`, or before the first byte that may start one of those. */
static void skip_words_toward(struct lexer *lexer, size_t offset) {
    static const bool stops[256] = {['"'] = true, [';'] = true, ['/'] = true, ['!'] = true};
    struct str text = lexer->text;
    size_t end = lexer->pos;
    while (end < MIN(offset, text.len) && !stops[(unsigned char)text.ptr[end]])
        end++;
    while (end > lexer->pos && !char_is(text.ptr[end - 1], CHAR_SPACE))
        end--;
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

/* Finds what may open a token of several lines. */
static struct needle opener;

static void prepare_needle(void) {
    opener = needle_make(str_of("/*"), false, '"');
}

/* A line can be lexed on its own unless a string or a block comment reaches into it. MIR
 * keeps them to one line, and elsewhere only about one line in a hundred has a quote or the start
 * of such a comment. So a vector search finds those lines, the lexer reads them to learn where
 * their tokens really end, and all other lines are jumped over. */
void lexer_skip_toward(struct lexer *lexer, size_t offset) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_needle);

    while (offset >= lexer->text.len && lexer->section != lexer->last_section)
        enter(lexer, lexer->section + 1);
    if (offset <= lexer->pos)
        return;
    struct str before = str_upto(lexer->text, line_start(lexer->text, lexer->pos, offset));
    enum lexicon lexicon = lexer->section->lexicon;
    while ((lexicon == LEXICON_IR || lexicon == LEXICON_OTHER ||
            lexer->section->syntax & SYNTAX_BLOCKS) &&
           !lexer->section->is_line_by_line) {
        size_t found = needle_find(&opener, before, lexer->pos);
        if (found == before.len)
            break;
        lexer->pos = line_start(before, lexer->pos, found);
        for (struct token token; lexer->pos <= found && lexer_next(lexer, &token);) {
            if (token.span.end > before.len) {
                lexer->pos = token.span.start;
                return;
            }
        }
    }
    lexer->pos = before.len;
}
