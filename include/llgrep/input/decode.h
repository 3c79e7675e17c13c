/* Makes text of bytes: UTF-8 or plain bytes, with LF or CRLF line ends. The bytes are not changed,
 * and how they were saved is remembered. */
#ifndef LLGREP_INPUT_DECODE_H
#define LLGREP_INPUT_DECODE_H

#include "llgrep/base/buf.h"

/* Zero is ready for use. Decoding again reuses the memory, and ends the life of `text`. */
struct decoded {
    struct str text;      /* It lies in the bytes, unless they had to be converted. */
    const char *encoding; /* iconv's name for UTF-16 or UTF-32; NULL for plain bytes */
    size_t mark_len;      /* The length of the byte order mark that was dropped, in UTF-8. */
    bool cr_line_ends;    /* Each LF of the text was saved as CR. */
    struct buf converted;
};

/* Both return 0 or an errno value, for `file_explain`. */

/* Takes the encoding from the byte order mark, if there is one. */
int decode_marked(struct decoded *decoded, struct str bytes);

/* Does the same for a file that is searched, and also recognises UTF-16 without a mark. */
int decode_source(struct decoded *decoded, struct str bytes);

/* One place, as an offset in the text and as an offset in the bytes that it was decoded from. */
struct saved_place {
    size_t in_text, in_bytes;
};

struct saved_place decoded_start(const struct decoded *decoded);

/* Finds where `span` of the text lies in the file's `bytes`, and moves `place` forward to there.
 * In UTF-16 and UTF-32, it fails if the span has half a character or a broken code unit. */
bool decoded_locate(const struct decoded *decoded, struct str bytes, struct saved_place *place,
                    struct span span, struct span *saved);

/* Adds `text` as the file would have saved it. Fails if its encoding cannot hold it. */
bool decoded_encode(const struct decoded *decoded, struct buf *out, struct str text);

void decoded_free(struct decoded *decoded);

#endif
