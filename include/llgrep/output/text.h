/* Adds the parts that several formats share, such as a path or a line, as the style wants them. */
#ifndef LLGREP_OUTPUT_TEXT_H
#define LLGREP_OUTPUT_TEXT_H

#include "llgrep/output/style.h"

#define ELLIPSIS "\xe2\x80\xa6"

/* With context, this stands between two rows that are not neighbours. */
#define GROUP_GAP "--\n"

/* The colours that more than one format has. */
#define COLOUR_BOLD "\033[1m"
#define COLOUR_OFF "\033[0m"

/* Adds the escape sequence of a colour, if the style has colours. */
void text_paint(struct buf *out, const struct style *style, const char *colour);

/* Adds text as it is, or escaped for a terminal. */
void text_add_safely(struct buf *out, const struct style *style, struct str text);

/* Adds a path. It is quoted if it has a character that could mislead a reader, such as a newline.
 */
void text_add_path(struct buf *out, const struct style *style, struct str path);

/* Adds a path and then `separator`. With -0, it adds the unquoted path and then NUL. */
void text_add_path_field(struct buf *out, const struct style *style, struct str path,
                         char separator);

void text_add_number(struct buf *out, const struct style *style, size_t number);

/* Adds GROUP_GAP if the style has groups, and `row` starts a new one within its file. */
void text_add_group_gap(struct buf *out, const struct style *style, const struct file_rows *file,
                        const struct row *row);

/* Adds the row's line, which the style may cut, squeeze and colour. It adds no newline. */
void text_add_line(struct buf *out, const struct style *style, struct str text,
                   const struct row *row);

#endif
