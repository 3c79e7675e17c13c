#include "llgrep/lang/ir/type_position.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/lexeme.h"

/* After these words a type stands alone, with no value after it. */
#define BEFORE_TYPES                                                                               \
    "alloca load atomic volatile getelementptr inbounds nuw nusw to x "                            \
    "landingpad"

/* The bracket that is open at `index`, or NUL. */
static char open_bracket(struct lexemes line, size_t index) {
    for (size_t depth = 0; index-- > 0;) {
        if (lexeme_closes_bracket(&line.first[index]))
            depth++;
        else if (lexeme_opens_bracket(&line.first[index]) && depth-- == 0)
            return line.first[index].punctuation;
    }
    return '\0';
}

/* A function type is followed by a callee or a star, and the arguments of a call are not. */
static bool opens_function_type(struct lexemes rest) {
    const struct lexeme *next = lexemes_peek(rest, lexemes_group_length(rest));
    return next->sigil == '%' || next->sigil == '@' || next->punctuation == '*' ||
           lexeme_is_among(next, "asm bitcast addrspace");
}

static bool is_type_position(struct lexemes line, size_t index) {
    const struct lexeme *next = lexemes_peek(line, index + 1);
    const struct lexeme *before = index > 0 ? &line.first[index - 1] : &no_lexeme;
    if (lexeme_is_among(before, "label within from"))
        return false;
    if (next->punctuation == '(')
        return opens_function_type(lexemes_from(line, index + 1));
    if (next->punctuation == '=')
        return lexeme_is(lexemes_peek(line, index + 2), "type");
    if (next != &no_lexeme && !char_in(next->punctuation, ",)]>}") && !lexeme_is(next, "to") &&
        !lexeme_is_among(next, ORDERINGS))
        return true;

    if (index >= 2 && lexeme_is(before - 1, "alloca") &&
        lexeme_is_among(before, "inalloca swifterror"))
        return true;
    if (before->punctuation != ',')
        return char_in(before->punctuation, "({") || lexeme_is_among(before, BEFORE_TYPES);
    char bracket = open_bracket(line, index);
    return char_in(bracket, "({") || (!bracket && lexeme_is(lexemes_peek(line, 2), "va_arg"));
}

bool stands_as_type(struct str text, struct span name) {
    enum {
        REACH = 1024 /* Of a long line, only this many bytes are read on each side. */
    };
    assert(name.start <= name.end && name.start <= text.len);
    lexeme_vec lexemes = {0};
    struct arena arena = {0};
    text.len = MIN(text.len, name.end + REACH);
    lexemes_read(&lexemes, text, line_around(text, name.start - MIN(name.start, REACH), name.start),
                 LEXICON_IR, &arena);
    size_t index = 0;
    while (index < lexemes.len && lexemes.items[index].text.ptr < text.ptr + name.start)
        index++;
    bool is_type = index < lexemes.len && is_type_position(lexemes_of(&lexemes), index);
    free(lexemes.items);
    arena_free(&arena);
    return is_type;
}
