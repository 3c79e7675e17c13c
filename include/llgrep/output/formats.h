/* The formats, each of which turns the rows of one file into bytes. docs/output.md shows them. */
#ifndef LLGREP_OUTPUT_FORMATS_H
#define LLGREP_OUTPUT_FORMATS_H

#include "llgrep/base/map.h"
#include "llgrep/output/json_writer.h"
#include "llgrep/output/style.h"

format_function format_listing, format_grep, format_vimgrep, format_paths, format_counts;
format_function format_diagnostic, format_json, format_sarif, format_names, format_transitions;

/* Adds the line that opens a listing, and the blank line after it. */
void format_listing_header(struct buf *out, const struct style *style);

/* Adds `==> path <==` if this is a listing that names its files. For a file that is searched in
 * pieces, the printer calls this, and `format_listing` does not. */
void format_file_heading(struct buf *out, const struct style *style, struct str path);

/* Adds the blank line between two parts of a listing, unless the style is compact. */
void format_listing_gap(struct buf *out, const struct style *style);

/* Adds the object that `format_json` prints for one row. */
void format_json_row(struct json *json, const struct file_rows *file, const struct row *row);

/* A SARIF log is its opening, the results of each file with a comma between, and its closing. Each
 * result is on a line of its own. `searched` is whether the search ran without errors. */
void sarif_open(struct buf *out, const struct style *style);
void sarif_close(struct buf *out, const struct style *style, size_t results, bool searched);

/* `format_names` gives a line for each match, and `names_count` counts those lines over all files.
 * `names_print` then adds `count name` for each distinct one. The most frequent come first, and
 * ties are in byte order. */
void names_count(struct map *counts, struct str rendered);
void names_print(struct buf *out, const struct style *style, const struct map *counts);

#endif
