#include "llgrep/base/encoding.h"

#include "llgrep/base/mem.h"

#include <errno.h>
#include <iconv.h>

static const struct wide_encoding {
    const char *name;
    struct str mark; /* as long as one code unit */
} wide_encodings[] = {
    {"UTF-16LE", {"\xff\xfe", 2}},
    {"UTF-16BE", {"\xfe\xff", 2}},
    {"UTF-32LE", {"\xff\xfe\0\0", 4}},
    {"UTF-32BE", {"\0\0\xfe\xff", 4}},
};

/* Whether the text opens as ASCII would in UTF-16, with the zero of each pair at `zero`. */
static bool opens_as_utf16(struct str text, size_t zero) {
    enum {
        EVIDENCE = 16
    };
    if (text.len < EVIDENCE)
        return false;
    for (size_t i = 0; i < EVIDENCE; i++)
        if ((text.ptr[i] == '\0') != (i % 2 == zero))
            return false;
    return true;
}

static const struct wide_encoding *detect(struct str text) {
    /* Backwards, because the mark of UTF-32LE starts with that of UTF-16LE. */
    for (size_t i = COUNT_OF(wide_encodings); i-- > 0;) {
        struct str mark = wide_encodings[i].mark;
        if (text.len >= mark.len && text.ptr[0] == mark.ptr[0] &&
            str_equal(str_upto(text, mark.len), mark))
            return &wide_encodings[i];
    }
    if (opens_as_utf16(text, 1))
        return &wide_encodings[0];
    return opens_as_utf16(text, 0) ? &wide_encodings[1] : NULL;
}

/* Replaces `bytes` with the UTF-8 form of those from `start` on. A broken code unit becomes U+FFFD.
 */
static int convert(struct buf *bytes, size_t start, const struct wide_encoding *encoding) {
    static const char replacement[] = {'\xef', '\xbf', '\xbd'};
    iconv_t converter = iconv_open("UTF-8", encoding->name);
    if (converter == (iconv_t)-1) /* NOLINT(performance-no-int-to-ptr) */
        return errno == EINVAL ? EILSEQ : errno;

    size_t cap = (bytes->len / 2 + 1) * sizeof replacement + 1;
    char *converted = malloc(cap);
    if (!converted) {
        iconv_close(converter);
        return ENOMEM;
    }
    char *in = bytes->ptr + start;
    char *out = converted;
    size_t in_left = bytes->len - start;
    size_t out_left = cap;
    while (in_left > 0 && iconv(converter, &in, &in_left, &out, &out_left) == (size_t)-1) {
        size_t broken = MIN(encoding->mark.len, in_left);
        in += broken;
        in_left -= broken;
        memcpy(out, replacement, sizeof replacement);
        out += sizeof replacement;
        out_left -= sizeof replacement;
    }
    iconv_close(converter);
    free(bytes->ptr);
    *bytes = (struct buf){converted, cap - out_left, cap};
    return 0;
}

int encoding_normalise(struct buf *bytes, size_t start, struct str *text) {
    const struct wide_encoding *wide = detect(str_from(buf_str(bytes), start));
    int error = wide ? convert(bytes, start, wide) : 0;
    if (error)
        return error;

    start = wide ? 0 : start;
    *text = str_from(buf_str(bytes), start);
    if (!str_has_char(*text, '\n'))
        for (size_t i = 0; (i = str_find_char(*text, i, '\r')) < text->len; i++)
            bytes->ptr[start + i] = '\n';
    while (str_take(text, "\xef\xbb\xbf"))
        continue;
    return 0;
}
