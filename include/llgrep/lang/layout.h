/* Divides a file into its split-file parts, and each part into sections. */
#ifndef LLGREP_LANG_LAYOUT_H
#define LLGREP_LANG_LAYOUT_H

#include "llgrep/lang/host.h"
#include "llgrep/lang/lit/script.h"

/* Lays out `text`. Unless `host` is IR or MIR, the content and its RUN lines have a say in the
 * language, and only then is `script` needed. */
void layout_scan(struct layout *layout, struct str text, const struct host *host,
                 const struct lit_script *script);

void layout_free(struct layout *layout);

#endif
