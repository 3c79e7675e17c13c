/* Makes text of bytes: UTF-8 or plain bytes, with LF or CRLF line ends. The bytes are not changed,
 * and how they were saved is remembered. */
#ifndef LLGREP_INPUT_DECODE_H
#define LLGREP_INPUT_DECODE_H

#include "llgrep/base/buf.h"

/* Zero is ready for use. Decoding again reuses the memory, and ends the life of `text`. */
struct decoded {
    struct str text;      /* lies in the bytes, unless they had to be converted */
    const char *encoding; /* iconv's name for UTF-16 or UTF-32; NULL for plain bytes */
    size_t mark_len;      /* how long the byte order mark before the text was, in UTF-8 */
    bool cr_line_ends;    /* each LF of the text was saved as CR */
    struct buf converted;
};

/* Both return 0 or an errno value, for `file_explain`. */

/* Takes the encoding from the byte order mark, if there is one. */
int decode_marked(struct decoded *decoded, struct str bytes);

/* The same, but it also recognises UTF-16 that has no mark. Only for the files that are searched.
 */
int decode_source(struct decoded *decoded, struct str bytes);

/* How many bytes a part of the text was saved as. */
size_t decoded_saved_size(const struct decoded *decoded, struct str text);

/* Where the text starts in the bytes. */
size_t decoded_saved_start(const struct decoded *decoded);

/* Adds `text` as the file would have saved it. Fails if its encoding cannot hold it. */
bool decoded_encode(const struct decoded *decoded, struct buf *out, struct str text);

void decoded_free(struct decoded *decoded);

#endif
