/* Divides a file into its split-file parts and the dumps of a log, and each part into sections. */
#ifndef LLGREP_LANG_LAYOUT_H
#define LLGREP_LANG_LAYOUT_H

#include "llgrep/lang/host.h"
#include "llgrep/lang/lit/script.h"

/* What the text before a piece of a large file has shown. Zero is nothing. */
struct piece_context {
    const struct host *host; /* the language that the piece starts in */
    bool is_one_module;      /* the piece itself: `layout_may_have_modules` does not hold */
    bool has_function;
    bool mentions_split_file;
};

/* Lays out `text`. Unless `host` is IR or MIR, the content and its RUN lines have a say in the
 * language, and only then is `script` needed. */
void layout_scan(struct layout *layout, struct str text, const struct host *host,
                 const struct lit_script *script, const struct piece_context *context);

/* False if `text` has no banner, no separator and no mention of split-file. It takes just one pass.
 */
bool layout_may_have_modules(struct str text);

/* Whether `text` mentions the tool that cuts a test into parts. */
bool layout_mentions_split_file(struct str text);

/* The start of the first line from `offset` on, a line's start, that may open such a part; or the
 * length. */
size_t layout_find_separator(struct str text, size_t offset);

/* The dump that holds `offset`, or NULL. */
const struct dump *layout_dump_at(const struct layout *layout, size_t offset);

void layout_free(struct layout *layout);

#endif
