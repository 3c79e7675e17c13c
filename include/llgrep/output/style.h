/* How rows are to look, and the formats that turn them into bytes. */
#ifndef LLGREP_OUTPUT_STYLE_H
#define LLGREP_OUTPUT_STYLE_H

#include "llgrep/base/buf.h"
#include "llgrep/search/row.h"

enum format {
    FORMAT_LISTING,
    FORMAT_GREP,
    FORMAT_VIMGREP,
    FORMAT_JSON,
    FORMAT_GITHUB,
    FORMAT_NAMES,
    FORMAT_PATHS,   /* -l and --files */
    FORMAT_COUNTS,  /* -c */
    FORMAT_NOTHING, /* -q */
};

struct style {
    enum format format;
    struct str query; /* in normal form */
    bool filenames;
    bool nul_after_path;
    bool compact;
    size_t width; /* or 0 */
    bool grouped; /* `--` stands between rows that are not neighbours */
    bool colour;
    bool terminal;              /* control characters are shown escaped */
    bool failing;               /* an annotation is an error, not a notice */
    const char *annotation_dir; /* what an annotation's path is relative to, or NULL */
};

/* Each adds the rows of one file. */
void format_listing(struct buf *out, const struct style *style, const struct file_rows *file);
void format_grep(struct buf *out, const struct style *style, const struct file_rows *file);
void format_vimgrep(struct buf *out, const struct style *style, const struct file_rows *file);
void format_paths(struct buf *out, const struct style *style, const struct file_rows *file);
void format_counts(struct buf *out, const struct style *style, const struct file_rows *file);
void format_json(struct buf *out, const struct style *style, const struct file_rows *file);
void format_github(struct buf *out, const struct style *style, const struct file_rows *file);

/* Adds the line that opens a listing, and the blank line after it. */
void format_listing_header(struct buf *out, const struct style *style);

/* Adds what stands between the rows of two files. */
void format_file_gap(struct buf *out, const struct style *style);

#endif
