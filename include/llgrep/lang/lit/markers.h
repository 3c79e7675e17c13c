/* The comment markers that may stand before a directive or a keyword, in a test of any language. */
#ifndef LLGREP_LANG_LIT_MARKERS_H
#define LLGREP_LANG_LIT_MARKERS_H

#include "llgrep/lang/host.h"

static inline bool is_marker(char c) {
    bool found = false;
#pragma GCC unroll 8
    for (size_t i = 0; i < strlen(MARKER_BYTES); i++)
        found |= c == MARKER_BYTES[i];
    return found;
}

/* The first offset from `offset` on that has neither a marker nor a blank, or the length. */
static inline size_t skip_markers(struct str text, size_t offset) {
    while (offset < text.len &&
           (char_is(text.ptr[offset], CHAR_BLANK) || is_marker(text.ptr[offset])))
        offset++;
    return offset;
}

#endif
