#include "llgrep/lang/name.h"

const char *name_stem(enum name_kind kind) {
    switch (kind) {
    case NAME_BLOCK:
        return "bb.";
    case NAME_STACK:
        return "stack.";
    case NAME_FIXED_STACK:
        return "fixed-stack.";
    case NAME_CONSTANT:
        return "const.";
    case NAME_JUMP_TABLE:
        return "jump-table.";
    default:
        return NULL;
    }
}

bool name_may_be_unwritten(struct str part) {
    part.len = str_skip_back(part, part.len, CHAR_DIGIT);
    for (enum name_kind kind = NAME_STACK; part.len > 0 && kind <= NAME_JUMP_TABLE; kind++) {
        struct str stem = str_of(name_stem(kind));
        for (size_t i = 0; i + part.len <= stem.len; i++)
            if (str_equal_caseless(str_slice(stem, i, i + part.len), part))
                return true;
    }
    return false;
}

void name_unescape(struct buf *out, struct str text) {
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '\\') {
            int byte = char_from_hex(str_peek(text, i + 1), str_peek(text, i + 2));
            if (byte >= 0) {
                c = (char)byte;
                i += 2;
            } else if (str_peek(text, i + 1) == '\\') {
                i++;
            }
        }
        buf_add_char(out, c);
    }
}

struct str name_decode(struct str file, const struct name *name, struct buf *scratch) {
    struct str text = str_at(file, name->text);
    if (name->form == FORM_BARE || name->form == FORM_NUMBER)
        return text;
    scratch->len = 0;
    if (name->form == FORM_SLOT_ID)
        buf_add_string(scratch, name_stem(name->kind));
    name_unescape(scratch, text);
    return buf_str(scratch);
}

struct span name_compound(struct str file, const struct name *name) {
    struct span whole = name->span;
    if (name->kind >= NAME_REGISTER && str_peek(file, whole.end) == '.')
        whole.end = str_skip(file, whole.end, CHAR_NAME);
    return whole;
}

bool name_tail(struct str file, const struct name *name, struct name *tail) {
    if ((name->kind != NAME_BLOCK && name->kind != NAME_STACK) || name->form == FORM_SLOT_ID)
        return false;
    struct span text = {name->span.end + 1, name_compound(file, name).end};
    *tail = (struct name){.span = text, .text = text, .kind = NAME_IR_LOCAL, .sigil = '%'};
    return text.start < text.end;
}

void name_print(struct buf *out, struct str file, const struct name *name) {
    struct buf scratch = {0};
    struct str text = name_decode(file, name, &scratch);
    bool bare = name->form == FORM_NUMBER ||
                (str_all(text, CHAR_NAME) && !char_is(text.ptr[0], CHAR_DIGIT));
    const char *quote = bare || name->sigil == '!' ? "" : "\"";
    buf_add_char(out, name->sigil);
    buf_add_string(out, quote);
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = (unsigned char)text.ptr[i];
        bool printable = byte >= ' ' && byte < 0x7f && byte != '"' && byte != '\\';
        if (*quote ? printable : char_is(text.ptr[i], CHAR_NAME))
            buf_add_char(out, text.ptr[i]);
        else
            buf_printf(out, "\\%02X", byte);
    }
    buf_add_string(out, quote);
    buf_free(&scratch);
}
