/* Tokens in the form that parsers want: without comments, and with their text at hand. */
#ifndef LLGREP_LANG_LEXEME_H
#define LLGREP_LANG_LEXEME_H

#include "llgrep/base/arena.h"
#include "llgrep/lang/token.h"

#include <stdint.h>

#define NO_LINK UINT32_MAX

struct lexeme {
    struct str text;
    struct str name; /* A name or a label has this, decoded and without its sigil. */
    enum token_kind kind : 8;
    enum name_kind name_kind : 8;
    char sigil;          /* Only a name has one. A label has NUL, like the rest. */
    char punctuation;    /* It is NUL in any other kind of token. */
    bool numbered : 1;   /* This tells %0 from %"0". */
    bool is_implied : 1; /* It is an unnamed value's number, which is not in the text. */
    /* It is a regex in a check, and only `_` matches it. If its text is empty, it stands for the
     * rest of a line that the check leaves out. */
    bool is_unknown : 1;
    /* For an opening bracket, the number of lexemes up to and including its partner. It is 0 for
     * any other lexeme, and if there is no partner. */
    uint32_t group_length;
    /* Only MLIR uses this. A name has the index of its mention, and a brace has the index of the
     * region that it opens. Other lexemes have NO_LINK. */
    uint32_t link;
};

typedef VEC(struct lexeme) lexeme_vec;

/* Consecutive lexemes. Zero is empty. */
struct lexemes {
    const struct lexeme *first, *end;
};

/* Stands for what lies past the end, so that looking ahead needs no test. */
extern const struct lexeme no_lexeme;

/* Adds the tokens of `span` in `text`. Names that have escapes are decoded into `arena`. */
void lexemes_read(lexeme_vec *out, struct str text, struct span span, enum lexicon lexicon,
                  struct arena *arena);

/* Decodes the escapes in the `name` of a lexeme that has quotes. The result lies in `arena`. */
void lexeme_unescape(struct lexeme *lexeme, struct arena *arena);

/* The result is valid until the array next grows. */
static inline struct lexemes lexemes_of(const lexeme_vec *all) {
    return all->len > 0 ? (struct lexemes){all->items, all->items + all->len} : (struct lexemes){0};
}

static inline struct lexemes lexemes_one(const struct lexeme *lexeme) {
    return (struct lexemes){lexeme, lexeme + 1};
}

static inline size_t lexemes_count(struct lexemes run) {
    return run.first == run.end ? 0 : (size_t)(run.end - run.first);
}

static inline const struct lexeme *lexemes_peek(struct lexemes run, size_t index) {
    return index < lexemes_count(run) ? run.first + index : &no_lexeme;
}

/* `run` without its first `count` lexemes, or as many as it has. */
static inline struct lexemes lexemes_from(struct lexemes run, size_t count) {
    return (struct lexemes){count < lexemes_count(run) ? run.first + count : run.end, run.end};
}

/* Removes the first `count` lexemes from `run`, or as many as it has, and returns them. */
static inline struct lexemes lexemes_take(struct lexemes *run, size_t count) {
    struct lexemes rest = lexemes_from(*run, count);
    struct lexemes taken = {run->first, rest.first};
    *run = rest;
    return taken;
}

/* Removes that punctuation from the front of `run` if it is there, and says whether it was. */
static inline bool lexemes_skip(struct lexemes *run, char punctuation) {
    if (lexemes_peek(*run, 0)->punctuation != punctuation)
        return false;
    run->first++;
    return true;
}

static inline bool lexeme_is(const struct lexeme *lexeme, const char *word) {
    return lexeme->kind == TOKEN_WORD && str_is(lexeme->text, word);
}

/* Whether it is one of the words of `list`, which has a space between each two. */
static inline bool lexeme_is_among(const struct lexeme *lexeme, const char *list) {
    return lexeme->kind == TOKEN_WORD && str_is_among(lexeme->text, list);
}

static inline bool lexeme_opens_bracket(const struct lexeme *lexeme) {
    char c = lexeme->punctuation;
    return c == '(' || c == '[' || c == '{' || c == '<';
}

static inline bool lexeme_closes_bracket(const struct lexeme *lexeme) {
    char c = lexeme->punctuation;
    return c == ')' || c == ']' || c == '}' || c == '>';
}

/* What it spells without a sigil or quotes. The name of an operation has its dialect here. */
static inline struct str lexeme_spelling(const struct lexeme *lexeme) {
    return lexeme->name.len > 0 ? lexeme->name : lexeme->text;
}

/* Whether no blank stands before `lexeme`, which is not the first of its text. */
static inline bool lexeme_touches_last(const struct lexeme *lexeme) {
    return !char_is(lexeme->text.ptr[-1], CHAR_SPACE);
}

/* Whether `run` is just that word. */
static inline bool lexemes_are(struct lexemes run, const char *word) {
    return lexemes_count(run) == 1 && lexeme_is(run.first, word);
}

/* The text from the first lexeme to the last, of a run that is not empty. */
struct str lexemes_text(struct lexemes run);

/* Whether a line end lies between `lexeme` and the one before it, which must exist. */
bool lexeme_opens_line(const struct lexeme *lexeme);

/* The length of the group in brackets that `run` starts with, or 0 if it starts with none. */
static inline size_t lexemes_group_length(struct lexemes run) {
    size_t len = lexemes_peek(run, 0)->group_length;
    return len <= lexemes_count(run) ? len : 0;
}

/* Removes the first lexeme from `run` and returns it. An opening bracket is taken together with its
 * partner and all between them. */
static inline struct lexemes lexemes_take_group(struct lexemes *run) {
    return lexemes_take(run, MAX(lexemes_group_length(*run), 1));
}

/* Removes all that comes before the first such punctuation from `run`, and returns it. */
static inline struct lexemes lexemes_take_until(struct lexemes *run, char punctuation) {
    size_t len = 0;
    while (len < lexemes_count(*run) && run->first[len].punctuation != punctuation)
        len++;
    return lexemes_take(run, len);
}

/* Copies `run` into `arena`. The copy has a place in memory even if it is empty. */
struct lexemes lexemes_copy(struct arena *arena, struct lexemes run);

/* What lies between the first lexeme and the last. */
struct lexemes lexemes_inside(struct lexemes group);

/* Takes the next item of a list that is separated by commas. A comma between brackets separates
 * nothing. Returns false at the end. */
bool lexemes_take_item(struct lexemes *rest, struct lexemes *item);

/* Names are equal however they are spelled. */
bool lexeme_equal(const struct lexeme *a, const struct lexeme *b);
bool lexemes_equal(struct lexemes a, struct lexemes b);

#endif
