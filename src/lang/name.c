#include "llgrep/lang/name.h"

#include "llgrep/lang/mir/yaml.h"

const struct name_kind_info name_kinds[NAME_KIND_COUNT] = {
    [NAME_IR_LOCAL] = {.in_mir = true},
    [NAME_REGISTER] = {.in_mir = true, .takes_tail = true},
    [NAME_BLOCK] = {true, true, .stem = "bb."},
    [NAME_STACK] = {true, true, .stem = "stack.", .list = "stack"},
    [NAME_FIXED_STACK] = {true, true, .stem = "fixed-stack.", .list = "fixedStack"},
    [NAME_CONSTANT] = {true, true, .stem = "const.", .list = "constants"},
    [NAME_JUMP_TABLE] = {true, true, .stem = "jump-table.", .list = "jumpTable"},
};

bool name_may_be_unwritten(struct str part) {
    part.len = str_skip_back(part, part.len, CHAR_DIGIT);
    for (enum name_kind kind = 0; part.len > 0 && kind < NAME_KIND_COUNT; kind++) {
        struct str stem = str_of(name_kinds[kind].list ? name_kinds[kind].stem : "");
        if (str_has_part_caseless(stem, part))
            return true;
    }
    return false;
}

/* YAML doubles a single quote. In `%ir."x"` and `%bb.1."x"`, a quote follows a dot. */
struct str name_written_piece(struct str part) {
    struct str longest = str_upto(part, 0);
    size_t start = 0;
    for (size_t end = 1; end <= part.len; end++) {
        bool after_stem =
            part.ptr[end - 1] == '.' && (end == 1 || char_is(part.ptr[end - 2], CHAR_DIGIT) ||
                                         str_ends_caseless(str_upto(part, end), "ir.") ||
                                         str_ends_caseless(str_upto(part, end), "ir-block."));
        if (end < part.len && part.ptr[end - 1] != '\'' && !after_stem)
            continue;
        if (end - start > longest.len)
            longest = str_slice(part, start, end);
        start = end;
    }
    return longest;
}

int name_escaped_byte(struct str file, size_t offset) {
    char letter = str_peek(file, offset + 1);
    if (char_in(letter, "xuU"))
        return ESCAPES_ANY_BYTE; /* These are YAML's escapes by number. */
    int byte = char_from_hex(letter, str_peek(file, offset + 2));
    return byte >= 0 ? byte : ESCAPES_NO_NAME_BYTE;
}

bool name_escape_may_spell(struct str part, struct str file, size_t offset) {
    int byte = name_escaped_byte(file, offset);
    if (byte == ESCAPES_ANY_BYTE)
        return true;
    for (size_t i = 0; i < part.len; i++) {
        char c = part.ptr[i];
        /* No other escape of either language stands for a name character. */
        if (!char_is(c, CHAR_NAME) || (byte >= 0 && char_lower((char)byte) == char_lower(c)))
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
    if (name->form == FORM_BARE || name->form == FORM_NUMBER ||
        (name->form == FORM_ESCAPED && !str_has_char(text, '\\')))
        return text;
    scratch->len = 0;
    if (name->form == FORM_YAML_SINGLE) {
        yaml_decode_single(scratch, text);
    } else if (name->form == FORM_YAML_DOUBLE) {
        yaml_decode_double(scratch, text);
    } else if (name->form == FORM_SLOT_ID) {
        buf_add_string(scratch, name_kinds[name->kind].stem);
        buf_add(scratch, text);
    } else {
        name_unescape(scratch, text);
    }
    return buf_str(scratch);
}

/* The tail of a block or a stack slot is the name that it has in the IR. */
static bool may_have_ir_tail(const struct name *name) {
    return (name->kind == NAME_BLOCK || name->kind == NAME_STACK) && name->form != FORM_SLOT_ID;
}

/* The end of the quoted text that opens at `open` and closes on the same line; otherwise `open`. */
static size_t quoted_end(struct str file, size_t open) {
    if (str_peek(file, open) != '"')
        return open;
    size_t close = open + 1;
    while (close < file.len && !char_in(file.ptr[close], "\"\n"))
        close++;
    return str_peek(file, close) == '"' ? close + 1 : open;
}

struct span name_compound(struct str file, const struct name *name) {
    struct span whole = name->span;
    if (!name_kinds[name->kind].takes_tail || str_peek(file, whole.end) != '.')
        return whole;
    size_t tail = whole.end + 1;
    whole.end = str_skip(file, tail, CHAR_NAME);
    if (whole.end == tail && may_have_ir_tail(name))
        whole.end = quoted_end(file, tail);
    return whole;
}

bool name_tail(struct str file, const struct name *name, struct name *tail) {
    if (!may_have_ir_tail(name))
        return false;
    struct span written = {name->span.end + 1, name_compound(file, name).end};
    if (written.start >= written.end)
        return false;
    *tail = (struct name){.span = written, .text = written, .kind = NAME_IR_LOCAL, .sigil = '%'};
    if (file.ptr[written.start] == '"') {
        tail->text = (struct span){written.start + 1, written.end - 1};
        tail->form = FORM_ESCAPED;
    }
    return true;
}

static void add_escaped(struct buf *out, struct str text, const char *quote) {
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
}

void name_spell(struct buf *out, char sigil, struct str text) {
    bool bare = str_all(text, CHAR_NAME) && !char_is(text.ptr[0], CHAR_DIGIT);
    add_escaped(out, text, bare || sigil == '!' ? "" : "\"");
}

/* An alias has no dot, since that would make it an attribute or a type of a dialect. */
bool mlir_is_bare(char sigil, struct str text) {
    if (!str_all(text, CHAR_NAME))
        return false;
    if (sigil == '@')
        return (char_is(text.ptr[0], CHAR_LETTER) || text.ptr[0] == '_') &&
               !str_has_char(text, '-');
    return (!char_is(text.ptr[0], CHAR_DIGIT) || str_all(text, CHAR_DIGIT)) &&
           (char_in(sigil, "%^") || !str_has_char(text, '.'));
}

void mlir_spell(struct buf *out, char sigil, struct str text, bool is_quoted) {
    add_escaped(out, text, sigil == '@' && (is_quoted || !mlir_is_bare(sigil, text)) ? "\"" : "");
}

void name_print(struct buf *out, struct str file, const struct name *name) {
    struct buf scratch = {0};
    buf_add_char(out, name->sigil);
    if (name->form == FORM_NUMBER)
        buf_add(out, str_at(file, name->text));
    else
        name_spell(out, name->sigil, name_decode(file, name, &scratch));
    buf_free(&scratch);
}
