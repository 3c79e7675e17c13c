/* The FileCheck prefixes that the commands of a test enable. */
#ifndef LLGREP_LANG_LIT_PREFIXES_H
#define LLGREP_LANG_LIT_PREFIXES_H

#include "llgrep/base/map.h"
#include "llgrep/lang/lit/script.h"

/* What the commands make of a word. Two commands can differ, so these are bits. */
enum prefix_use {
    PREFIX_CHECKS = 1 << 0,
    PREFIX_COMMENTS = 1 << 1, /* as COM does, it switches off the rest of its line */
};

/* Zero is ready for use, and reading again reuses the memory. */
struct prefixes {
    struct map uses; /* enum prefix_use, by prefix */
    /* There are RUN lines, and no substitution hides a prefix: what is not listed is not run. */
    bool complete;
    struct buf word;
};

void prefixes_read(struct prefixes *prefixes, const struct lit_script *script);

void prefixes_free(struct prefixes *prefixes);

#endif
