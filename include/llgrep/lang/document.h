/* One file's text, and what is known about it. Each answer is worked out on first use, and lives
 * until the document is opened on another text. */
#ifndef LLGREP_LANG_DOCUMENT_H
#define LLGREP_LANG_DOCUMENT_H

#include "llgrep/lang/host.h"
#include "llgrep/lang/ir/attributes.h"
#include "llgrep/lang/layout.h"
#include "llgrep/lang/lexer.h"
#include "llgrep/lang/lit/directive.h"
#include "llgrep/lang/lit/script.h"
#include "llgrep/lang/outline.h"
#include "llgrep/lang/usage.h"

/* Zero is ready to be opened. The members after `too_deep_at` are private; use the functions
 * below. */
struct document {
    struct str text;
    struct str path;
    const struct host *host;
    bool exhaustive;
    /* The user's substitutions for RUN lines. They may be set once, and then hold for every
     * text. */
    const define_vec *defines;
    struct piece_context context; /* For a piece of a large file, set this after `document_open`. */
    /* The offset at which MLIR nests past its limit, or NO_INDEX. If there is one, the outline is
     * wrong. */
    size_t too_deep_at;

    bool has_layout, has_outline, has_attribute_groups, has_script, has_prefixes;
    bool has_directives, has_checked_code;
    char marked_sigils[sizeof SIGILS]; /* The sigils whose unused names are marked. */
    struct layout layout;
    struct outline outline, coarse_outline;
    struct outline *skeleton; /* One of those two, or NULL. */
    bool has_unused_globals;
    struct usage usage;
    struct attribute_groups attribute_groups;
    struct lit_script script;
    struct prefixes prefixes;
    directive_vec directives;
    struct document *checked_code;
    struct buf checked_text;
};

/* Borrows `text` and `path`, which may be empty, and reuses the memory from the text before. `host`
 * is the kind of file that its name or the user suggests, or NULL. With `exhaustive`, no shortcut
 * is taken; the answers are the same. */
void document_open(struct document *document, struct str text, struct str path,
                   const struct host *host, bool exhaustive);

const struct layout *document_layout(struct document *document);

/* The set of the languages that it has. IR and MIR count as one, since each may hold the other. */
unsigned document_languages(struct document *document);

/* A lexer at the start of the text. */
struct lexer document_lexer(struct document *document);

const struct outline *document_outline(struct document *document);

/* An outline that may have only the names with @, # or $. It is several times as fast to make. */
const struct outline *document_skeleton(struct document *document);

/* An outline, with `unused` set on the names that have `sigil`, or on all if that is NUL. */
const struct outline *document_usage(struct document *document, char sigil);

const struct attribute_groups *document_attribute_groups(struct document *document);

const struct lit_script *document_script(struct document *document);

const struct prefixes *document_prefixes(struct document *document);

const directive_vec *document_directives(struct document *document);

/* A document that has only the code in this one's live directives, at the same offsets. */
struct document *document_checked_code(struct document *document);

void document_free(struct document *document);

#endif
