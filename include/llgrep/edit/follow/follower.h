/* What the files behind `follow_checks` share.
 *
 * A check is not IR, but a pattern for the output of some tool. It may have a symbol's very name,
 * a name that a pass has derived from it, only its start, or the name without its sigil. */
#ifndef LLGREP_EDIT_FOLLOW_FOLLOWER_H
#define LLGREP_EDIT_FOLLOW_FOLLOWER_H

#include "llgrep/base/lines.h"
#include "llgrep/edit/edits.h"
#include "llgrep/edit/renaming.h"
#include "llgrep/lang/lit/parts.h"
#include "llgrep/query/pattern.h"

#define AMBIGUOUS "has a word that may be its name, or something else"

/* What the tools of an MLIR test call values, blocks and aliases in their output. */
enum printing {
    PRINTS_EITHER,      /* llgrep cannot tell. */
    PRINTS_OWN_NAMES,   /* They make names up, as mlir-opt does. */
    PRINTS_GIVEN_NAMES, /* They keep the names of the input, as xDSL does. */
};

/* The line that is being followed. */
struct check_line {
    struct str text; /* the file, up to the end of the pattern */
    part_vec parts;
    size_t number;
    size_t scope; /* the function that the check is about, or FILE_SCOPE if that is not known */
    enum language_id language; /* Assembly is LANGUAGE_OTHER. */
    enum directive_kind kind;
    bool is_live;       /* Only a live check can keep a symbol from being renamed. */
    bool is_diagnostic; /* It is no directive, but MLIR's `expected-error` or the like. */
};

/* A name or a bare word in a pattern, such as `%x.i`, `@"a b"` or `_f`. */
struct identifier {
    struct span span; /* This includes any quotes, but not the sigil. */
    struct str name;  /* This has no quotes or escapes. */
    char sigil;       /* This is NUL for a bare word. */
    bool is_quoted, in_regex, in_string;
};

/* A symbol, listed under a scope that holds it. One that is not local is listed under NO_INDEX. */
struct listing {
    size_t scope;
    const struct symbol *symbol;
};

/* These are sorted by scope, sigil and name. */
typedef VEC(struct listing) listing_vec;

struct follower {
    struct renaming *renaming;
    struct symbols *symbols;
    struct edits *edits;
    struct check_line line;
    struct line_counter lines;

    enum printing printing;
    bool shares_checks; /* The checks of an MLIR test may be about any of its parts. */

    /* The keys of these maps come from `follower_key`. All but `takers` only save repeated work. */
    struct map takers; /* For each new name, this has the index of the symbol that is to get it. */
    struct map verdicts; /* whether all the symbols of a name are to get the same new name */
    struct map refused;  /* the names whose symbols have all been refused */
    struct map series;   /* the stems whose numbered values have been looked at */
    struct map ports;    /* how many of the values of a name are known to be ports */
    struct map tried;    /* the regexes and the starts of names that have been tried */

    /* A clue is a word that any output must have wherever it names a renamed global. */
    struct map clues;
    VEC(size_t) next_with_clue;
    struct range clue_lengths;
    struct map endings; /* For each word that may be the end of a name, this has its line. */
    struct map words;   /* For each word of the code, this has its `enum word_use` bits. */

    listing_vec renamed, everything; /* `listings_of` makes these on first use. */
    struct engine engine;
    part_vec word_parts;
    struct buf key, decoded, edited, spelled;
};

/* follower.c has what the checks of all languages need. */

/* Fills `takers`. */
void find_takers(struct follower *follower);

void follower_free(struct follower *follower);

/* Keeps `symbol` from being renamed, if the current line is live. `symbol` may be NULL. */
void follower_refuse(const struct follower *follower, const struct symbol *symbol, const char *why);

/* A key for one of the maps, which is valid until the next is made. */
struct str follower_key(struct follower *follower, size_t scope, char sigil, struct str name);

/* Whether this is the first call for `what` with this scope and sigil. */
bool follower_is_untried(struct follower *follower, size_t scope, char sigil, struct str what);

/* Reads the identifier that starts at `start`. `text` ends where the part or the regex does. */
typedef void read_function(struct follower *follower, struct str text, size_t start,
                           struct identifier *identifier);
typedef void follow_function(struct follower *follower, const struct identifier *identifier);

/* Reads and follows each identifier of the current line. */
void follow_identifiers(struct follower *follower, read_function *read, follow_function *follow);

/* Sets the span and the name of an identifier whose `is_quoted` is known. */
void identifier_set_span(struct follower *follower, struct identifier *identifier,
                         struct span span);

/* Whether a live pattern ends with the identifier, which may then be only the start of a name. */
bool ends_live_pattern(const struct check_line *line, const struct identifier *identifier);

/* A check may be about any of the symbols at the indexes `locals`, which have one name in `scope`.
 * If they are all to get the same name, this returns one of them. Otherwise it refuses them all,
 * and returns NULL. */
const struct symbol *any_namesake(struct follower *follower, size_t scope, struct range locals);

/* Refuses a symbol whose new name the check already has for something else. */
void refuse_taker(struct follower *follower, const struct identifier *identifier, char sigil);

/* names.c follows a check of IR, MIR or assembly. It passes the bare words on to words.c. */

void follow_names(struct follower *follower);

/* The symbol that is called `name`, or else the one with the longest name from which a pass may
 * have derived `name`, as it derives `x.off` from `x`. This is NULL if there is none. */
const struct symbol *find_stem(struct follower *follower, char sigil, struct str name,
                               size_t scope);

/* The same for a type or a local. `lead` gets the length of any text such as `bb.1.` before it. */
const struct symbol *find_local(struct follower *follower, const struct identifier *identifier,
                                size_t *lead);

/* Edits an identifier in which the name of `stem` starts after `lead` bytes. */
void rename_stem(struct follower *follower, const struct identifier *identifier,
                 const struct symbol *stem, size_t lead);

/* words.c follows a bare word, in the text of a pattern or in a regex. */

void follow_word(struct follower *follower, const struct identifier *identifier);
void follow_regex_word(struct follower *follower, const struct identifier *identifier);

/* Whether the identifier is a part of a string that the code has too. It must then stay. */
bool stays_in_string(struct follower *follower, const struct identifier *identifier);

/* mlir.c does the work of names.c and words.c for a check of MLIR. */

void mlir_follower_prepare(struct follower *follower);
void follow_mlir_names(struct follower *follower);

/* Sets the scope of the check whose pattern is at `start`. `last_place` is kept between calls. */
void mlir_find_scope(struct follower *follower, size_t start, size_t *last_place);

/* This one is in mlir_printing.c. */
enum printing mlir_find_printing(struct document *document);

/* clues.c finds the renamed globals that lie within longer words, as in `__imp_f`. */

void clues_prepare(struct follower *follower);
bool clues_are_in(struct follower *follower, struct str word);

/* Refuses each global whose clue is in `word`. */
void clues_refuse(struct follower *follower, struct str word, const char *why);

/* Refuses the globals whose names would lose one of the `endings`. Call it after the last line. */
void clues_refuse_endings(struct follower *follower);

/* listings.c finds symbols by the start of their names. */

/* Lists the renamed symbols. With `everything`, it also lists those that keep their names. */
const listing_vec *listings_of(struct follower *follower, bool everything);

/* The listings under `scope` whose names have `sigil`, and start with `start`. */
struct range listings_find(const listing_vec *listings, size_t scope, char sigil, struct str start);

/* Refuses the symbols whose old names start with `start`, and whose new names do not. */
void refuse_longer_names(struct follower *follower, char sigil, struct str start);

/* regexes.c tries the regexes of the current line, whose edits start at the index `first_edit`. */
void follow_regexes(struct follower *follower, size_t first_edit);

#endif
