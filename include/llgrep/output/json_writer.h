/* Writes JSON without spaces, and puts in the commas.
 *
 * Each function that adds a value takes the key of its member, which needs no escapes. The key is
 * NULL in an array, at the top, and after `json_key`. */
#ifndef LLGREP_OUTPUT_JSON_WRITER_H
#define LLGREP_OUTPUT_JSON_WRITER_H

#include "llgrep/base/buf.h"

/* Set `out`, and zero the rest. */
struct json {
    struct buf *out;
    bool needs_comma;
};

/* Adds text that is JSON already, such as `true`. */
static inline void json_literal(struct json *json, const char *key, const char *text) {
    if (json->needs_comma)
        buf_add_char(json->out, ',');
    if (key) {
        buf_add_char(json->out, '"');
        buf_add_string(json->out, key);
        buf_add_string(json->out, "\":");
    }
    buf_add_string(json->out, text);
    json->needs_comma = true;
}

/* These open and close an object or an array. The bracket may have a line end beside it. */
static inline void json_open(struct json *json, const char *key, const char *bracket) {
    json_literal(json, key, bracket);
    json->needs_comma = false;
}

static inline void json_close(struct json *json, const char *bracket) {
    buf_add_string(json->out, bracket);
    json->needs_comma = true;
}

void json_number(struct json *json, const char *key, size_t number);

/* Each byte that is not UTF-8 becomes U+FFFD. */
void json_string(struct json *json, const char *key, struct str text);

/* Adds a string and, unless it is valid UTF-8, a member `KEY_base64` with its exact bytes. */
void json_bytes(struct json *json, const char *key, struct str bytes);

/* Adds a key that may have any bytes. */
void json_key(struct json *json, struct str key);

#endif
