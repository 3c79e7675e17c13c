/* The kinds of file that a test can be, and how to tell them by their names and their text. */
#ifndef LLGREP_LANG_HOST_H
#define LLGREP_LANG_HOST_H

#include "llgrep/lang/section.h"

struct host {
    const char *name;
    const char *endings; /* of file names, in any letter case, with a space between each two */
    enum language_id language;
    unsigned syntax; /* See `section_has_syntax`. A file's RUN lines add to it. */
};

/* The bytes that the comment markers of IR and MIR are made of, and those of all languages. */
#define LLVM_MARKER_BYTES ";#/*"
#define MARKER_BYTES LLVM_MARKER_BYTES "@!"

/* Whether the host alone says how a file is read, as it does for IR and MIR. For any other, the
 * file's RUN lines and content have a say. `host` may be NULL. */
static inline bool host_is_fixed(const struct host *host) {
    return host && (LLVM_LANGUAGES >> host->language & 1) != 0;
}

/* These two return NULL if there is no such language. */
const struct host *host_named(struct str name);
const struct host *host_of_path(struct str path);

/* Whether a line of `text` starts as only IR's do. */
bool has_ir_line(struct str text);

/* The language that `text` is most likely in. Its file's name suggests `named`, which may be NULL,
 * and the first RUN line there has the marker `run_syntax`, which is 0 if there is none. */
const struct host *host_of_text(struct str text, const struct host *named, unsigned run_syntax);

#endif
