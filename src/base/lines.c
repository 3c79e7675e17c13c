#include "llgrep/base/lines.h"

#include "llgrep/base/find.h"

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

size_t line_counter_at(struct line_counter *counter, struct str text, size_t offset) {
    assert(offset <= text.len);
    if (offset < counter->offset / 2)
        *counter = (struct line_counter){0};
    if (offset < counter->offset)
        counter->newlines -=
            count_newlines(simd_kernels(), str_slice(text, offset, counter->offset));
    else
        counter->newlines +=
            count_newlines(simd_kernels(), str_slice(text, counter->offset, offset));
    counter->offset = offset;
    return counter->newlines + 1;
}

size_t line_count(struct str text) {
    return text.len > 0 ? line_number_at(text, text.len - 1) : 0;
}
