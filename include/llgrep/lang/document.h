/* One file's text, and what is known about it. Each answer is worked out on first use, and lives
 * until the document is opened on another text. */
#ifndef LLGREP_LANG_DOCUMENT_H
#define LLGREP_LANG_DOCUMENT_H

#include "llgrep/lang/host.h"
#include "llgrep/lang/ir/attributes.h"
#include "llgrep/lang/lexer.h"
#include "llgrep/lang/lit/prefixes.h"
#include "llgrep/lang/lit/script.h"
#include "llgrep/lang/outline.h"
#include "llgrep/lang/usage.h"

/* Zero is ready to be opened. Only `text` is for reading directly. */
struct document {
    struct str text;
    const struct host *host;
    bool exhaustive;
    bool has_layout, has_outline, has_attribute_groups, has_script, has_prefixes;
    char marked_sigils[sizeof SIGILS]; /* those whose unused definitions are marked */
    struct layout layout;
    struct outline outline;
    struct usage usage;
    struct attribute_groups attribute_groups;
    struct lit_script script;
    struct prefixes prefixes;
};

/* Borrows `text`, and reuses the memory of the document before. If `host` is NULL, the language is
 * guessed. With `exhaustive` no shortcut is taken, which changes no answer. */
void document_open(struct document *document, struct str text, const struct host *host,
                   bool exhaustive);

const struct layout *document_layout(struct document *document);

/* A lexer at the start of the text. */
struct lexer document_lexer(struct document *document);

const struct outline *document_outline(struct document *document);

/* The outline, with `unused` set on the names that have `sigil`, or on all if that is NUL. */
const struct outline *document_usage(struct document *document, char sigil);

const struct attribute_groups *document_attribute_groups(struct document *document);

const struct lit_script *document_script(struct document *document);

const struct prefixes *document_prefixes(struct document *document);

void document_free(struct document *document);

#endif
