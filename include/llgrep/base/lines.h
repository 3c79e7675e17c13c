/* Lines of a text. A line ends at LF; carriage returns before the LF are part of the line end. */
#ifndef LLGREP_BASE_LINES_H
#define LLGREP_BASE_LINES_H

#include "llgrep/base/lanes.h"
#include "llgrep/base/str.h"

/* The start of the line that holds `offset`, looking back no further than `floor`. */
size_t line_start(struct str text, size_t floor, size_t offset);

/* The offset just past the line end that follows `offset`, or the length. */
static inline size_t line_after(struct str text, size_t offset) {
    size_t newline = str_find_char(text, offset, '\n');
    return newline < text.len ? newline + 1 : newline;
}

/* The offset of the first LF or CR from `offset` on, or the length. */
static inline size_t line_find_break(struct str text, size_t offset) {
    return find_either(text, offset, '\n', '\r');
}

/* `line` without its line end. */
static inline struct span line_content(struct str text, struct span line) {
    while (line.end > line.start &&
           (text.ptr[line.end - 1] == '\n' || text.ptr[line.end - 1] == '\r'))
        line.end--;
    return line;
}

/* The line that holds `offset`, with its line end. It starts no earlier than `floor`. */
struct span line_around(struct str text, size_t floor, size_t offset);

/* Whether only blanks lie between the start of its line and `offset`. */
bool line_opens_at(struct str text, size_t offset);

/* Removes the first line from `rest` and gives its content. Returns false at the end. */
bool line_take(struct str *rest, struct str *content);

/* The number, from 1, of the line that holds `offset`. */
size_t line_number_at(struct str text, size_t offset);

/* Remembers the last answer of `line_counter_at`. Zero is at the start of a text. */
struct line_counter {
    size_t offset;
    size_t newlines; /* The text before `offset` has this many. */
};

/* The same as `line_number_at`, but it counts only from the offset that it was last asked for. */
size_t line_counter_at(struct line_counter *counter, struct str text, size_t offset);

/* How many lines `text` has. The last one needs no line end. */
size_t line_count(struct str text);

#endif
