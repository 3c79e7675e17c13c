/* Divides a file into its split-file parts, and each part into sections. */
#ifndef LLGREP_LANG_LAYOUT_H
#define LLGREP_LANG_LAYOUT_H

#include "llgrep/lang/host.h"

/* Lays out `text`. If `host` is NULL, the language is guessed from the content. */
void layout_scan(struct layout *layout, struct str text, const struct host *host);

void layout_free(struct layout *layout);

#endif
