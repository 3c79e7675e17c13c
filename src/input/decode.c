#include "llgrep/input/decode.h"

#include "llgrep/base/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <pthread.h>

#define UTF8_REPLACEMENT "\xef\xbf\xbd" /* U+FFFD */

static const struct wide_encoding {
    const char *name;
    struct str mark; /* as long as one code unit */
} wide_encodings[] = {
    {"UTF-16LE", {"\xff\xfe", 2}},
    {"UTF-16BE", {"\xfe\xff", 2}},
    {"UTF-32LE", {"\xff\xfe\0\0", 4}},
    {"UTF-32BE", {"\0\0\xfe\xff", 4}},
};

/* Whether the text starts with ASCII in UTF-16, where every second byte is zero. `zero` is the
 * offset of the first such byte: 1 for little-endian, and 0 for big-endian. */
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

static const struct wide_encoding *marked_encoding(struct str bytes) {
    /* Backwards, because the mark of UTF-32LE starts with that of UTF-16LE. */
    for (size_t i = COUNT_OF(wide_encodings); i-- > 0;) {
        struct str mark = wide_encodings[i].mark;
        if (bytes.len >= mark.len && bytes.ptr[0] == mark.ptr[0] &&
            str_equal(str_upto(bytes, mark.len), mark))
            return &wide_encodings[i];
    }
    return NULL;
}

static const struct wide_encoding *guessed_encoding(struct str bytes) {
    if (opens_as_utf16(bytes, 1))
        return &wide_encodings[0];
    return opens_as_utf16(bytes, 0) ? &wide_encodings[1] : NULL;
}

/* Empties `buf` and gives it room for `cap` bytes. A whole file may not fit, so this can fail. */
static bool make_room(struct buf *buf, size_t cap) {
    buf_free(buf);
    buf->ptr = malloc(cap);
    buf->cap = buf->ptr ? cap : 0;
    return buf->ptr != NULL;
}

/* glibc loads and unloads the modules of iconv under a lock that ThreadSanitizer cannot see. This
 * one shows it the same order, so that the tests need not suppress any report. */
static pthread_mutex_t iconv_lock = PTHREAD_MUTEX_INITIALIZER;

/* Returns 0 or an errno value. */
static int open_iconv(iconv_t *handle, const char *to, const char *from) {
    pthread_mutex_lock(&iconv_lock);
    *handle = iconv_open(to, from);
    int error = *handle == (iconv_t)-1 ? errno : 0; /* NOLINT(performance-no-int-to-ptr) */
    pthread_mutex_unlock(&iconv_lock);
    return error == EINVAL ? EILSEQ : error;
}

static void close_iconv(iconv_t handle) {
    pthread_mutex_lock(&iconv_lock);
    iconv_close(handle);
    pthread_mutex_unlock(&iconv_lock);
}

/* Fills `out` with the UTF-8 form of `bytes`. A broken code unit becomes U+FFFD. */
static int convert(struct buf *out, struct str bytes, const struct wide_encoding *encoding) {
    struct str replacement = str_of(UTF8_REPLACEMENT);
    if (!make_room(out, (bytes.len / 2 + 1) * replacement.len + 1))
        return ENOMEM;
    iconv_t handle;
    int error = open_iconv(&handle, "UTF-8", encoding->name);
    if (error)
        return error;

    char *in = unconst(bytes.ptr);
    char *next = out->ptr;
    size_t in_left = bytes.len;
    size_t out_left = out->cap;
    while (in_left > 0 && iconv(handle, &in, &in_left, &next, &out_left) == (size_t)-1) {
        assert(errno != E2BIG && out_left >= replacement.len);
        size_t broken = MIN(encoding->mark.len, in_left);
        in += broken;
        in_left -= broken;
        memcpy(next, replacement.ptr, replacement.len);
        next += replacement.len;
        out_left -= replacement.len;
    }
    close_iconv(handle);
    out->len = out->cap - out_left;
    return 0;
}

static int turn_cr_into_lf(struct decoded *decoded) {
    struct buf *copy = &decoded->converted;
    if (!decoded->encoding) {
        if (!make_room(copy, decoded->text.len + 1))
            return ENOMEM;
        buf_add(copy, decoded->text);
        decoded->text = buf_str(copy);
    }
    for (size_t i = 0; (i = str_find_char(decoded->text, i, '\r')) < copy->len; i++)
        copy->ptr[i] = '\n';
    return 0;
}

static int decode(struct decoded *decoded, struct str bytes, const struct wide_encoding *wide) {
    *decoded = (struct decoded){.text = bytes, .converted = decoded->converted};
    int error = 0;
    if (wide) {
        error = convert(&decoded->converted, bytes, wide);
        decoded->encoding = wide->name;
        decoded->text = buf_str(&decoded->converted);
    }
    decoded->cr_line_ends = !str_has_char(decoded->text, '\n') && str_has_char(decoded->text, '\r');
    if (!error && decoded->cr_line_ends)
        error = turn_cr_into_lf(decoded);
    while (str_take(&decoded->text, UTF8_MARK))
        decoded->mark_len += strlen(UTF8_MARK);
    return error;
}

int decode_marked(struct decoded *decoded, struct str bytes) {
    return decode(decoded, bytes, marked_encoding(bytes));
}

int decode_source(struct decoded *decoded, struct str bytes) {
    const struct wide_encoding *marked = marked_encoding(bytes);
    return decode(decoded, bytes, marked ? marked : guessed_encoding(bytes));
}

/* The size of a character in the file, which is in UTF-16 or UTF-32. */
static size_t saved_size(const struct decoded *decoded, uint32_t code) {
    return code > 0xffff || str_starts(str_of(decoded->encoding), "UTF-32") ? 4 : 2;
}

struct saved_place decoded_start(const struct decoded *decoded) {
    size_t marks = decoded->mark_len / strlen(UTF8_MARK);
    return (struct saved_place){0, decoded->encoding ? marks * saved_size(decoded, 0xfeff)
                                                     : decoded->mark_len};
}

/* Whether the U+FFFD at `place` stands for a broken code unit, and was not saved as itself. */
static bool is_broken(const struct decoded *decoded, struct str bytes, struct saved_place place) {
    struct buf saved = {0};
    decoded_encode(decoded, &saved, str_of(UTF8_REPLACEMENT));
    bool broken = place.in_bytes + saved.len > bytes.len ||
                  memcmp(bytes.ptr + place.in_bytes, buf_string(&saved), saved.len) != 0;
    buf_free(&saved);
    return broken;
}

bool decoded_locate(const struct decoded *decoded, struct str bytes, struct saved_place *place,
                    struct span span, struct span *saved) {
    assert(place->in_text <= span.start && span.start <= span.end && span.end <= decoded->text.len);
    if (!decoded->encoding) {
        *saved = (struct span){decoded->mark_len + span.start, decoded->mark_len + span.end};
        return true;
    }
    bool starts_whole = false;
    for (;;) {
        if (place->in_text == span.start) {
            starts_whole = true;
            saved->start = place->in_bytes;
        }
        if (place->in_text >= span.end)
            break;
        struct utf8_char c = utf8_at(decoded->text, place->in_text);
        if (starts_whole && c.code == 0xfffd && is_broken(decoded, bytes, *place))
            return false;
        place->in_text += c.len;
        place->in_bytes += saved_size(decoded, c.code);
    }
    saved->end = place->in_bytes;
    /* A last code unit that is cut short has fewer bytes than were counted for it. */
    return starts_whole && place->in_text == span.end && saved->end <= bytes.len;
}

bool decoded_encode(const struct decoded *decoded, struct buf *out, struct str text) {
    if (!decoded->encoding) {
        buf_add(out, text);
        return true;
    }
    iconv_t handle;
    if (open_iconv(&handle, decoded->encoding, "UTF-8") != 0)
        return false;
    char *in = unconst(text.ptr);
    size_t room = 4 * text.len;
    char *next = buf_reserve(out, room);
    bool encoded = iconv(handle, &in, &text.len, &next, &room) != (size_t)-1;
    close_iconv(handle);
    out->len = (size_t)(next - out->ptr);
    return encoded;
}

void decoded_free(struct decoded *decoded) {
    buf_free(&decoded->converted);
}
