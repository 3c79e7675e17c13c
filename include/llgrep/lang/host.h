/* The kinds of file that a test can be, and how to tell them by their names and their text. */
#ifndef LLGREP_LANG_HOST_H
#define LLGREP_LANG_HOST_H

#include "llgrep/lang/section.h"

struct host {
    const char *name;
    /* The endings of its files' names, in any case, with a space between each two. */
    const char *endings;
    enum language_id language;
    unsigned syntax; /* A set of `enum syntax`. A file's RUN lines add to it. */
};

/* The bytes that the comment markers of IR and MIR are made of, and those of all languages. */
#define LLVM_MARKER_BYTES ";#/*"
#define MARKER_BYTES LLVM_MARKER_BYTES "@!"

/* Whether the host alone says how a file is read, as it does for IR and MIR. For other hosts, that
 * also depends on the file's RUN lines and content. `host` may be NULL. */
static inline bool host_is_fixed(const struct host *host) {
    return host && (LLVM_LANGUAGES >> host->language & 1) != 0;
}

/* These two return NULL if there is no such host. */
const struct host *host_named(struct str name);
const struct host *host_of_path(struct str path);

/* Whether `text` has a line that can only be IR, such as `define ... @f`. */
bool has_ir_line(struct str text);

/* The most likely host of `text`. `named` is the one that its file's name suggests, or NULL.
 * `run_syntax` is the comment marker of the first RUN line, or 0 if there is none. */
const struct host *host_of_text(struct str text, const struct host *named, unsigned run_syntax);

#endif
