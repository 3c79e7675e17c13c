/* What the files behind `follow_checks` share.
 *
 * A check is no IR, but a pattern for the output of some tool. It may have a name as it is, one
 * that a pass has derived from it, only its start, or the name without its sigil. */
#ifndef LLGREP_EDIT_FOLLOW_FOLLOWER_H
#define LLGREP_EDIT_FOLLOW_FOLLOWER_H

#include "llgrep/edit/edits.h"
#include "llgrep/edit/renaming.h"
#include "llgrep/lang/lit/parts.h"
#include "llgrep/query/pattern.h"

#define AMBIGUOUS "has a word that may be its name, or something else"

/* What the tools of an MLIR test call values, blocks and aliases in their output. */
enum printing {
    PRINTS_EITHER, /* llgrep cannot tell. */
    PRINTS_OWN_NAMES,
    PRINTS_GIVEN_NAMES,
};

struct check_line {
    struct str text; /* This is the file, up to the end of the pattern. */
    part_vec parts;
    size_t number;
    size_t scope; /* This is the function that it is about, or FILE_SCOPE if that is not known. */
    enum language_id language; /* Assembly is LANGUAGE_OTHER. */
    enum directive_kind kind;
    bool is_live;       /* Only a live check can keep a symbol from being renamed. */
    bool is_diagnostic; /* It is no directive, but MLIR's `expected-error` or the like. */
};

/* A run of name characters in a pattern. */
struct mention {
    struct span span; /* This has any quotes, but not the sigil. */
    struct str name;
    char sigil; /* A bare word has NUL. */
    bool is_quoted, in_regex, in_string;
};

/* A symbol, listed under a scope that holds it. One that is not local is listed under NO_INDEX. */
struct listing {
    size_t scope;
    const struct symbol *symbol;
};

/* Listings in the order of scope, sigil and name. They are made on first use. */
typedef VEC(struct listing) directory;

struct follower {
    struct renaming *renaming;
    struct symbols *symbols;
    struct edits *edits;
    struct check_line line;

    enum printing printing;
    bool shares_checks; /* The checks of an MLIR test may be about any of its parts. */
    struct map refused; /* All symbols of these names in these scopes have been refused. */
    struct map series;  /* The values with these stems in these scopes have been looked at. */
    struct map ports;   /* So many of the values of a name in a scope are known to be ports. */

    struct map takers;   /* This has the index of the symbol that is to get each new name. */
    struct map verdicts; /* This says whether the locals of a name in a scope all fare alike. */

    struct map clues; /* A clue is a word that output has wherever it has a renamed global. */
    VEC(size_t) next_with_clue;
    struct range clue_lengths;
    struct map endings; /* This has the line of each word that may be the end of a name. */
    struct map words;   /* This has an `enum word_use` for each word of the code. */

    directory renamed, everything;
    struct map tried; /* These are the regexes that have been tried in each scope. */
    struct engine engine;
    part_vec word_parts;
    struct buf key, decoded, edited, spelled;
};

/* Leaves `symbol`, which may be NULL, alone for the sake of the current line. */
static inline void follower_refuse(const struct follower *follower, const struct symbol *symbol,
                                   const char *why) {
    if (follower->line.is_live)
        renaming_refuse(follower->renaming, symbol, "the check on line %zu %s",
                        follower->line.number, why);
}

/* A key for one of the maps, which is valid until the next is made. */
static inline struct str follower_key(struct follower *follower, size_t scope, char sigil,
                                      struct str name) {
    follower->key.len = 0;
    buf_add(&follower->key, (struct str){(const char *)&scope, sizeof scope});
    buf_add_char(&follower->key, sigil);
    buf_add(&follower->key, name);
    return buf_str(&follower->key);
}

/* names.c reads the mentions of the current line, and follows those that have a sigil. */
void follow_names(struct follower *follower);

/* Reads the mention that starts at `start`. `text` ends where the part or the regex does. */
typedef void read_function(struct follower *follower, struct str text, size_t start,
                           struct mention *mention);
typedef void follow_function(struct follower *follower, const struct mention *mention);

/* Goes through the mentions of the current line. */
void follow_mentions(struct follower *follower, read_function *read, follow_function *follow);

/* A check may be about any of these symbols of one name in `scope`, so they must all fare alike.
 * This returns one of them if they do, and otherwise NULL. */
const struct symbol *any_namesake(struct follower *follower, size_t scope, struct range locals);

/* The symbol whose name is `name`, or else the longest that a pass may have derived it from. */
const struct symbol *find_stem(struct follower *follower, char sigil, struct str name,
                               size_t scope);

/* The same for a type or a local. `lead` gets the length of what precedes its name, as `bb.1.`. */
const struct symbol *find_local(struct follower *follower, const struct mention *mention,
                                size_t *lead);

/* Edits a mention in which the name of `stem` starts after `lead` bytes. */
void rename_stem(struct follower *follower, const struct mention *mention,
                 const struct symbol *stem, size_t lead);

/* Refuses the symbol, if any, that is to get the name of a mention with `sigil` before it. */
void refuse_taker(struct follower *follower, const struct mention *mention, char sigil);

/* mlir.c does the work of names.c and words.c for a check of MLIR. */
void mlir_follower_prepare(struct follower *follower);
void follow_mlir_names(struct follower *follower);

/* Sets the scope of the check whose pattern is at `start`. `last_place` is kept between calls. */
void mlir_find_scope(struct follower *follower, size_t start, size_t *last_place);

/* words.c follows a mention that has no sigil, in the text of a pattern or in a regex. */
void follow_regex_word(struct follower *follower, const struct mention *mention);
void follow_word(struct follower *follower, const struct mention *mention);

/* Whether a mention stands in a string that comes from one of the code, and so must stay. */
bool stays_in_string(struct follower *follower, const struct mention *mention);

/* clues.c finds the renamed globals that lie within longer words, as in `__imp_f`. */
void clues_prepare(struct follower *follower);
bool clues_are_in(struct follower *follower, struct str word);
void clues_refuse(struct follower *follower, struct str word, const char *why);

/* Refuses the globals whose names lose one of the `endings`. This comes after the last line. */
void clues_refuse_endings(struct follower *follower);

/* regexes.c tries the regexes of the current line, whose edits start at `first_edit`. */
void follow_regexes(struct follower *follower, size_t first_edit);

/* Refuses the symbols whose names start with `start`, and would no longer. */
void refuse_longer_names(struct follower *follower, char sigil, struct str start);

#endif
