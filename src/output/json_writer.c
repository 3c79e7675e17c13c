#include "llgrep/output/json_writer.h"

#include "llgrep/base/utf8.h"

void json_number(struct json *json, const char *key, size_t number) {
    json_literal(json, key, "");
    buf_add_number(json->out, number);
}

/* Control characters of every range are escaped, so the output is safe on a terminal too. */
void json_string(struct json *json, const char *key, struct str text) {
    struct buf *out = json->out;
    json_literal(json, key, "\"");
    size_t copied = 0;
    for (size_t i = 0; i < text.len;) {
        if (text.ptr[i] >= ' ' && text.ptr[i] <= '~' && text.ptr[i] != '"' && text.ptr[i] != '\\') {
            i++;
            continue;
        }
        struct utf8_char c = utf8_at(text, i);
        bool quoted = c.code == '"' || c.code == '\\';
        if (quoted || !c.valid || utf8_is_control(c) || c.code == 0x2028 || c.code == 0x2029) {
            buf_add(out, str_slice(text, copied, i));
            if (quoted || c.code == '\t')
                buf_printf(out, "\\%c", quoted ? text.ptr[i] : 't');
            else
                buf_printf(out, "\\u%04x", c.valid ? (unsigned)c.code : 0xfffdU);
            copied = i + c.len;
        }
        i += c.len;
    }
    buf_add(out, str_from(text, copied));
    buf_add_char(out, '"');
}

static void add_base64(struct buf *out, struct str bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    buf_add_char(out, '"');
    for (size_t i = 0; i < bytes.len; i += 3) {
        uint32_t group = 0;
        for (size_t j = 0; j < 3; j++)
            group = group << 8 | (unsigned char)str_peek(bytes, i + j);
        for (size_t j = 0; j < 4; j++)
            buf_add_char(out,
                         (char)(i + j <= bytes.len ? digits[group >> (18 - 6 * j) & 63] : '='));
    }
    buf_add_char(out, '"');
}

void json_bytes(struct json *json, const char *key, struct str bytes) {
    json_string(json, key, bytes);
    if (!utf8_is_valid(bytes)) {
        buf_printf(json->out, ",\"%s_base64\":", key);
        add_base64(json->out, bytes);
    }
}

void json_key(struct json *json, struct str key) {
    json_string(json, NULL, key);
    buf_add_char(json->out, ':');
    json->needs_comma = false;
}
