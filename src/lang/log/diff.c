#include "llgrep/lang/log/diff.h"

#include "llgrep/base/lines.h"

/* Returns `line` without the escape sequences that `cdiff` puts at its ends. */
static struct str without_colour(struct str line) {
    if (str_starts(line, "\033["))
        line = str_from(line, MIN(str_find_char(line, 0, 'm') + 1, line.len));
    str_drop(&line, "\033[0m");
    return line;
}

/* What `line` holds on that side, without its sign. */
static struct str side_of(struct str line, enum diff_side side) {
    line = without_colour(line);
    if (str_starts(line, side == SIDE_NEW ? "-" : "+"))
        return str_upto(line, 0);
    str_take(&line, side == SIDE_NEW ? "+" : "-");
    return line;
}

void diff_new_sides(struct buf *out, struct str text, const dump_vec *dumps) {
    out->len = 0;
    buf_add(out, text);
    for (const struct dump *dump = dumps->items; dump != VEC_END(dumps); dump++) {
        assert(dump->banner.end <= dump->extent.end && dump->extent.end <= text.len);
        struct str rest = str_slice(text, dump->banner.end, dump->extent.end);
        for (struct str line; dump->is_diff && line_take(&rest, &line);) {
            struct str kept = side_of(line, SIDE_NEW);
            memset(out->ptr + (line.ptr - text.ptr), ' ', line.len);
            memcpy(out->ptr + (kept.ptr - text.ptr), kept.ptr, kept.len);
        }
    }
}

uint64_t diff_hash_side(struct str lines, enum diff_side side) {
    uint64_t hash = 0;
    for (struct str line; line_take(&lines, &line);) {
        line = side_of(line, side);
        for (size_t i = 0; i < line.len && line.ptr[i] != ';';) {
            char c = line.ptr[i++];
            if (!char_is(c, CHAR_SPACE))
                hash = hash * 1099511628211U + (unsigned char)c;
            if (c == '!' || c == '#')
                i = str_skip(line, i, CHAR_DIGIT);
        }
    }
    return hash;
}
