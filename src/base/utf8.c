#include "llgrep/base/utf8.h"

struct utf8_char utf8_at(struct str text, size_t offset) {
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)text.ptr[offset];
    struct utf8_char single = {lead, 1, lead < 0x80};
    if (lead < 0xc0 || lead >= 0xf8)
        return single;

    size_t len = 2U + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t code = lead & (0x7fU >> len);
    for (size_t i = 1; i < len; i++) {
        uint32_t next = (unsigned char)str_peek(text, offset + i);
        if ((next & 0xc0) != 0x80)
            return single;
        code = code << 6 | (next & 0x3f);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < least_of_length[len] || code > 0x10ffff || surrogate)
        return single;
    return (struct utf8_char){code, len, true};
}

void utf8_add(struct buf *out, uint32_t code) {
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    if (code > 0x10ffff)
        code = 0xfffd;
    size_t trailing = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buf_add_char(out, (char)(leads[trailing] | code >> (6 * trailing)));
    while (trailing-- > 0)
        buf_add_char(out, (char)(0x80 | (code >> (6 * trailing) & 0x3f)));
}

bool utf8_is_control(struct utf8_char c) {
    return c.code < 0x20 || (c.code >= 0x7f && c.code < 0xa0);
}

bool utf8_is_valid(struct str text) {
    for (size_t i = 0; i < text.len;) {
        struct utf8_char c = utf8_at(text, i);
        if (!c.valid)
            return false;
        i += c.len;
    }
    return true;
}

size_t utf8_count(struct str text, size_t offset) {
    size_t count = 0;
    for (size_t i = 0; i < offset; i += utf8_at(text, i).len)
        count++;
    return count;
}

size_t utf8_offset(struct str text, size_t index) {
    size_t offset = 0;
    for (; index > 0 && offset < text.len; index--)
        offset += utf8_at(text, offset).len;
    return offset;
}
