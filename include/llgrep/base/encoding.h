/* Turns text, however it was saved, into UTF-8 or plain bytes with LF or CRLF line ends. */
#ifndef LLGREP_BASE_ENCODING_H
#define LLGREP_BASE_ENCODING_H

#include "llgrep/base/buf.h"

/* Gives the text that `bytes` holds from `start` on: without its byte order mark, converted if it
 * is UTF-16 or UTF-32, and with LF for CR if that is its only line end. `bytes` may be replaced,
 * and `text` points into it. Returns 0 or an errno value. */
int encoding_normalise(struct buf *bytes, size_t start, struct str *text);

#endif
