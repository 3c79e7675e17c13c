/* How rows are to look. */
#ifndef LLGREP_OUTPUT_STYLE_H
#define LLGREP_OUTPUT_STYLE_H

#include "llgrep/base/buf.h"
#include "llgrep/search/sink.h"

enum format {
    FORMAT_LISTING,
    FORMAT_GREP,
    FORMAT_VIMGREP,
    FORMAT_JSON,
    FORMAT_GITHUB,
    FORMAT_DIAGNOSTIC,
    FORMAT_SARIF,
    FORMAT_NAMES,
    FORMAT_PATHS,   /* -l and --files */
    FORMAT_COUNTS,  /* -c */
    FORMAT_NOTHING, /* -q */
};

/* GitHub wants a path from the root of the repository, which is worked out from these. Any of them
 * may be NULL. */
struct annotation_base {
    const char *repository; /* This is the absolute path of that root. */
    const char *here;       /* This is the absolute path of the current directory. */
    const char *outside;    /* The printed path of a file in no repository is relative to this. */
};

struct style {
    enum format format;
    struct str query; /* in normal form */
    bool filenames;
    bool nul_after_path;
    bool compact;
    size_t width; /* or 0 */
    bool grouped; /* `--` stands between rows that are not neighbours. */
    bool colour;
    bool terminal;  /* Control characters are shown escaped. */
    bool failing;   /* An annotation is an error, not a notice. */
    bool is_stored; /* The output is compared with a golden. */
    unsigned rules; /* This is the set of rules that the query's `lint:` terms select. */
    struct annotation_base annotation_base;
};

/* Adds the rows of one file. */
typedef void format_function(struct buf *out, const struct style *style,
                             const struct file_rows *file);

#endif
