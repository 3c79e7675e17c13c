#include "llgrep/base/lines.h"

#include "llgrep/base/find.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

size_t line_find_break(struct str text, size_t offset) {
#ifdef __SSE2__
    for (; text.len - offset >= 16; offset += 16) {
        __m128i bytes = _mm_loadu_si128((const void *)(text.ptr + offset));
        int found = _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('\n')) |
                                      _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\r')));
        if (found)
            return offset + (size_t)__builtin_ctz((unsigned)found);
    }
    while (offset < text.len && text.ptr[offset] != '\n' && text.ptr[offset] != '\r')
        offset++;
    return offset;
#else
    /* The window keeps the search for LF from running far past a CR. */
    struct str window;
    do {
        window = str_upto(text, MIN(offset + 256, text.len));
        offset = str_find_char(str_upto(window, str_find_char(window, offset, '\n')), offset, '\r');
    } while (offset == window.len && offset < text.len);
    return offset;
#endif
}

size_t line_start(struct str text, size_t floor, size_t offset) {
#ifdef __linux__
    const char *newline = memrchr(text.ptr + floor, '\n', offset - floor);
    return newline ? (size_t)(newline - text.ptr) + 1 : floor;
#else
    while (offset > floor && text.ptr[offset - 1] != '\n')
        offset--;
    return offset;
#endif
}

struct span line_around(struct str text, size_t floor, size_t offset) {
    return (struct span){line_start(text, floor, offset), line_after(text, offset)};
}

bool line_opens_at(struct str text, size_t offset) {
    offset = str_skip_back(text, offset, CHAR_BLANK);
    return offset == 0 || text.ptr[offset - 1] == '\n';
}

bool line_take(struct str *rest, struct str *content) {
    if (rest->len == 0)
        return false;
    struct span line = {0, line_after(*rest, 0)};
    *content = str_at(*rest, line_content(*rest, line));
    *rest = str_from(*rest, line.end);
    return true;
}

size_t line_number_at(struct str text, size_t offset) {
    return count_newlines(simd_kernels(), str_upto(text, offset)) + 1;
}

size_t line_count(struct str text) {
    return text.len > 0 ? line_number_at(text, text.len - 1) : 0;
}
