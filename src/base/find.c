#include "llgrep/base/find.h"

/* The bytes of LLVM's tests, commonest first. All others are rarer still. */
static const char by_frequency[] = " ie,tl\na2s:1r%onmEd3xv-0c_C;6[]4pXf.TN8bu=A<>(g)HKLS5*{}hV9PIy"
                                   "OBR@GFDw#7k$Mz+q!U\"YW\t/|'j\\~ZQ^J&?`";

size_t byte_rarity(char c, bool caseless) {
    struct str order = {by_frequency, sizeof by_frequency - 1};
    return str_find_char(order, 0, (char)(caseless ? char_lower(c) : c));
}

/* The offset of the rarest byte that the first `taken` tests do not use. A literal that is too
 * short gives offset 0 again. */
static size_t rarest_offset(const struct needle *needle, size_t taken) {
    size_t best = 0;
    size_t best_score = 0;
    for (size_t offset = 0; offset < needle->literal.len; offset++) {
        size_t score = byte_rarity(needle->literal.ptr[offset], needle->caseless) + 1;
        for (size_t i = 0; i < taken; i++)
            if (needle->probe.offset[i] == offset)
                score = 0;
        if (score > best_score) {
            best = offset;
            best_score = score;
        }
    }
    return best;
}

struct needle needle_make(struct str literal, bool caseless, char extra_byte) {
    struct needle needle = {
        .literal = literal,
        .caseless = caseless,
        .has_extra = extra_byte != '\0',
        .probe.extra_byte =
            (uint8_t)(extra_byte ? extra_byte : '\xff'), /* a byte that UTF-8 never has */
        .kernel = simd_kernels(),
    };
    for (size_t i = 0; i < PROBE_BYTES; i++) {
        size_t offset = rarest_offset(&needle, i);
        char c = literal.ptr[offset];
        needle.probe.offset[i] = offset;
        needle.probe.fold[i] = caseless && char_is(c, CHAR_LETTER) ? 0x20 : 0;
        needle.probe.byte[i] = (uint8_t)c | needle.probe.fold[i];
    }
    return needle;
}

static bool probe_passes(const struct probe *probe, const char *at) {
    for (size_t i = 0; i < PROBE_BYTES; i++)
        if (((uint8_t)at[probe->offset[i]] | probe->fold[i]) != probe->byte[i])
            return (uint8_t)*at == probe->extra_byte;
    return true;
}

static bool is_find(const struct needle *needle, const char *at) {
    if (needle->has_extra && (uint8_t)*at == needle->probe.extra_byte)
        return true;
    struct str here = {at, needle->literal.len};
    return needle->caseless ? str_equal_caseless(here, needle->literal)
                            : str_equal(here, needle->literal);
}

size_t needle_find(const struct needle *needle, struct str text, size_t offset) {
    /* The literal fits at the offsets below `fits`. */
    size_t fits = text.len >= needle->literal.len ? text.len - needle->literal.len + 1 : 0;
    while (offset < fits) {
        offset += needle->kernel->skip(text.ptr + offset, fits - offset, &needle->probe);
        while (offset < fits && !probe_passes(&needle->probe, text.ptr + offset))
            offset++;
        if (offset == fits)
            break;
        if (is_find(needle, text.ptr + offset))
            return offset;
        offset++;
    }
    if (needle->has_extra && offset < text.len)
        return str_find_char(text, offset, (char)needle->probe.extra_byte);
    return text.len;
}

struct quads quads_make(const char *words) {
    struct quads quads = {.count = strlen(words) / QUAD_BYTES};
    assert(quads.count <= MOST_QUADS);
    memcpy(quads.words, words, quads.count * QUAD_BYTES);
    /* Where no word starts, the first byte is expected to be one that cannot lead there. */
    for (uint8_t slot = 0; slot < 16; slot++)
        quads.expected[0][slot] = slot ^ 1;
    for (size_t i = 0; i < quads.count; i++) {
        size_t slot = (size_t)quads.words[i][0] & 15;
        assert(quads.expected[0][slot] == (slot ^ 1));
        for (size_t j = 0; j < QUAD_BYTES; j++)
            quads.expected[j][slot] = (uint8_t)quads.words[i][j];
    }
    return quads;
}

size_t quads_find(const struct kernel *kernel, const struct quads *quads, struct str text,
                  size_t offset) {
    if (offset + QUAD_BYTES > text.len)
        return text.len;
    size_t fits = text.len - QUAD_BYTES + 1;
    for (offset += kernel->skip_to_quad(text.ptr + offset, fits - offset, quads); offset < fits;
         offset++)
        if (quad_at(quads, text, offset) < quads->count)
            return offset;
    return text.len;
}

size_t skip_plain_code(const struct kernel *kernel, struct str text, struct span span,
                       const struct stops *stops) {
    assert(span.start <= span.end && span.end <= text.len);
    struct halt halt = kernel->walk_code(text.ptr + span.start, span.end - span.start,
                                         text.len - span.start, stops);
    size_t offset = span.start + halt.offset;
    while (halt.is_in_string && text.ptr[--offset] != '"')
        continue;
    return offset;
}

struct survey survey_code(const struct kernel *kernel, struct str text, const struct quads *quads) {
    if (kernel->survey)
        return kernel->survey(text.ptr, text.len, quads);
    struct span all = {0, text.len};
    struct survey survey = {.newlines = count_newlines(kernel, text),
                            .is_plain = skip_plain_code(kernel, text, all, NULL) == text.len};
    for (size_t at = 0; (at = quads_find(kernel, quads, text, at)) < text.len; at++)
        survey.ends[quad_at(quads, text, at)] = at + QUAD_BYTES;
    return survey;
}

size_t count_newlines(const struct kernel *kernel, struct str text) {
    size_t total = 0;
    for (size_t i = kernel->count_newlines(text.ptr, text.len, &total); i < text.len; i++)
        total += text.ptr[i] == '\n';
    return total;
}
