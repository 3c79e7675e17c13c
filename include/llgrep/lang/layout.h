/* Divides a file into its split-file parts and the dumps of a log, and each part into sections. */
#ifndef LLGREP_LANG_LAYOUT_H
#define LLGREP_LANG_LAYOUT_H

#include "llgrep/lang/host.h"
#include "llgrep/lang/lit/script.h"

/* What is known when a piece of a large file is searched. Zero means that nothing is known. */
struct piece_context {
    const struct host *host; /* The host that the piece starts in. */
    /* The next two are shortcuts about the piece itself. Each may be false although it holds. */
    bool is_one_module;   /* It has no banner, no separator and no word `split-file`. */
    bool is_line_by_line; /* No string or block comment reaches over the end of a line. */
    size_t keywords_end;  /* The end of the last of its IR_KEYWORD_QUADS, or 0 if it has none. */
    bool may_be_log;      /* The file's name does not say that it is IR or MIR. */
    bool has_new_sides;   /* The text has come from `diff_new_sides`. */
    /* The text before the piece has a function. */
    bool has_function;
    /* The text before the piece has the word `split-file`. */
    bool mentions_split_file;
};

/* Lays out `text`. Unless `host` is IR or MIR, the language also depends on the content and on the
 * RUN lines. Only then is `script` needed. */
void layout_scan(struct layout *layout, struct str text, const struct host *host,
                 const struct lit_script *script, const struct piece_context *context);

/* Four bytes each of the word split-file, of a separator and of a banner, for `quads_make`. */
#define MODULE_QUADS                                                                               \
    "t-fi"                                                                                         \
    "--- " BANNER_WORD

/* Whether `text` has the word `split-file`, the name of the tool that cuts a test into parts. */
bool layout_mentions_split_file(struct str text);

/* Returns the start of the first line that may open such a part, or the length. The search begins
 * at `offset`, which is the start of a line. */
size_t layout_find_separator(struct str text, size_t offset);

/* The dump that holds `offset`, or NULL. */
const struct dump *layout_dump_at(const struct layout *layout, size_t offset);

void layout_free(struct layout *layout);

#endif
