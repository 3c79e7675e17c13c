/* The languages that a test can be written in, and the dialects that they are made of. */
#ifndef LLGREP_LANG_HOST_H
#define LLGREP_LANG_HOST_H

#include "llgrep/lang/token.h"

struct dialect_info {
    lex_function *lex;
    enum language language;
};

/* By enum dialect. */
extern const struct dialect_info dialects[];

struct host {
    const char *name;
    const char *endings; /* of file names, in any letter case, with a space between each two */
    /* For IR and MIR: adds the sections (at least one) and the machine functions of `text` from
     * `start` on. */
    void (*lay_out)(struct layout *layout, struct str text, size_t start, size_t module);
    unsigned syntax; /* for the others. A file's RUN lines add to it. */
};

/* The bytes that the comment markers of IR and MIR are made of, and those of all languages. */
#define LLVM_MARKER_BYTES ";#/*"
#define MARKER_BYTES LLVM_MARKER_BYTES "@!"

/* Whether it is IR or MIR, the two that a walk takes and whose structure llgrep knows. */
static inline bool host_is_llvm(const struct host *host) {
    return host && host->lay_out;
}

bool path_is_llvm(struct str path);

/* These two return NULL if there is no such language. */
const struct host *host_named(struct str name);
const struct host *host_of_path(struct str path);

/* Whether a line of `text` starts as only IR's do. */
bool has_ir_line(struct str text);

/* The language that `text` is most likely in. Its file's name suggests `named`, which may be NULL,
 * and the first RUN line there has the marker `run_syntax`, which is 0 if there is none. */
const struct host *host_of_text(struct str text, const struct host *named, unsigned run_syntax);

#endif
