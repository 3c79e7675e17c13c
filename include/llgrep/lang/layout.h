/* Divides a file into its split-file parts and the dumps of a log, and each part into sections. */
#ifndef LLGREP_LANG_LAYOUT_H
#define LLGREP_LANG_LAYOUT_H

#include "llgrep/lang/host.h"
#include "llgrep/lang/lit/script.h"

/* What the text before a piece of a large file has shown. Zero is nothing. */
struct piece_context {
    const struct host *host; /* the language that the piece starts in */
    /* These two are about the piece itself, and may be false when they could be true. */
    bool is_one_module;   /* it has no banner, no separator and no mention of split-file */
    bool is_line_by_line; /* No string or block comment reaches over the end of a line. */
    size_t keywords_end;  /* where the last of its IR_KEYWORD_QUADS ends, or 0 if it has none */
    bool may_be_log;      /* No name says that it is IR or MIR. */
    bool has_new_sides;   /* The text has come from `diff_new_sides`. */
    bool has_function;
    bool mentions_split_file;
};

/* Lays out `text`. Unless `host` is IR or MIR, the content and its RUN lines have a say in the
 * language, and only then is `script` needed. */
void layout_scan(struct layout *layout, struct str text, const struct host *host,
                 const struct lit_script *script, const struct piece_context *context);

/* Four bytes each of the word split-file, of a separator and of a banner, for `quads_make`. */
#define MODULE_QUADS                                                                               \
    "t-fi"                                                                                         \
    "--- " BANNER_WORD

/* Whether `text` mentions the tool that cuts a test into parts. */
bool layout_mentions_split_file(struct str text);

/* The start of the first line from `offset` on, a line's start, that may open such a part; or the
 * length. */
size_t layout_find_separator(struct str text, size_t offset);

/* The dump that holds `offset`, or NULL. */
const struct dump *layout_dump_at(const struct layout *layout, size_t offset);

void layout_free(struct layout *layout);

#endif
