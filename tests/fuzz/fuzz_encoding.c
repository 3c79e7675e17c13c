/* Decodes any bytes, edits the text, and encodes the edits. The edited bytes must decode to the
 * edited text, and the diff must turn the old bytes into them.
 *
 * The first byte chooses a byte order mark, and the next six describe two edits. */
#include "fuzz.h"

#include "llgrep/base/lines.h"
#include "llgrep/edit/proposal.h"

enum {
    HEADER_BYTES = 7
};

/* Applies a diff as `patch` would, but with no fuzz. */
static void patch(struct buf *out, struct str old, struct str diff) {
    size_t number = 1;
    diff = str_from(diff, line_after(diff, line_after(diff, 0)));
    for (struct str line; str_take_field(&diff, '\n', &line);) {
        size_t first;
        if (str_take(&line, "@@ -")) {
            REQUIRE(str_take_number(&line, &first));
            for (; number < first; number++) {
                buf_add(out, str_upto(old, line_after(old, 0)));
                old = str_from(old, line_after(old, 0));
            }
            continue;
        }
        struct str content = {line.ptr + 1, line.len}; /* with its line end */
        if (str_take(&diff, "\\ No newline at end of file\n"))
            content.len--;
        if (line.ptr[0] != '+') {
            REQUIRE(str_equal(str_upto(old, line_after(old, 0)), content));
            old = str_from(old, content.len);
            number++;
        }
        if (line.ptr[0] != '-') {
            REQUIRE(out->len == 0 || str_ends(buf_str(out), "\n"));
            buf_add(out, content);
        }
    }
    REQUIRE(old.len == 0 || out->len == 0 || str_ends(buf_str(out), "\n"));
    buf_add(out, old);
}

static void drop_line_ends(struct buf *out, struct str text) {
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] != '\r' && text.ptr[i] != '\n')
            buf_add_char(out, text.ptr[i]);
}

/* An edit may change what a file is taken for, or bring two halves of a surrogate pair together. */
static void require_text(struct str bytes, struct str expected, const struct decoded *before) {
    struct decoded after = {0};
    struct buf texts[2] = {0};
    REQUIRE(decode_source(&after, bytes) == 0);
    drop_line_ends(&texts[0], after.text);
    drop_line_ends(&texts[1], expected);
    if (after.encoding == before->encoding && after.mark_len == before->mark_len &&
        !str_contains(expected, "\xef\xbf\xbd\xef\xbf\xbd"))
        REQUIRE(str_equal(buf_str(&texts[0]), buf_str(&texts[1])));
    buf_free(&texts[0]);
    buf_free(&texts[1]);
    decoded_free(&after);
}

static void apply_all(struct buf *out, const struct edits *edits, struct str text) {
    edits_apply(out, edits, (struct range){0, edits->list.len}, text, (struct span){0, text.len});
}

static void edit(const struct source *source, const uint8_t *choices) {
    static const char *const texts[] = {"", "b", "\n", "a\r\nb\n", "é𝄞", "\xc4\x8a", "\xff"};
    struct str text = source->decoded.text;
    struct proposal proposal = {
        .file = &(struct file_rows){str_of("a"), .text = text, .source = source}};
    for (const uint8_t *choice = choices; choice < choices + HEADER_BYTES - 1; choice += 3) {
        size_t end = text.len - choice[0] % (text.len + 1);
        edits_add(&proposal.edits, (struct span){end - choice[1] % (end + 1), end},
                  str_of(texts[choice[2] % COUNT_OF(texts)]));
    }
    struct buf expected = {0};
    struct buf written = {0};
    struct buf diff = {0};
    struct buf patched = {0};
    size_t overlap;
    if (edits_settle(&proposal.edits, text, &overlap)) {
        apply_all(&expected, &proposal.edits, text);
        proposal_finish(&proposal);
        REQUIRE(proposal.refusals.len == 0 || source->decoded.encoding);
    } else {
        proposal.edits.list.len = 0;
    }
    if (proposal.edits.list.len > 0) {
        apply_all(&written, &proposal.edits, source->file.bytes);
        require_text(buf_str(&written), buf_str(&expected), &source->decoded);
        hunks_print(&diff, &(struct style){0}, str_of("a"), source->file.bytes, &proposal.edits);
        patch(&patched, source->file.bytes, buf_str(&diff));
        REQUIRE(str_equal(buf_str(&patched), buf_str(&written)));
    }
    buf_free(&patched);
    buf_free(&diff);
    buf_free(&written);
    buf_free(&expected);
    proposal_free(&proposal);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const struct str marks[] = {{"", 0},         {"\xef\xbb\xbf", 3}, {"\xff\xfe", 2},
                                       {"\xfe\xff", 2}, {"\xff\xfe\0\0", 4}, {"\0\0\xfe\xff", 4}};
    if (size <= HEADER_BYTES)
        return 0;
    /* The bytes have a block of their exact size, so that reading one too many is caught. */
    struct str mark = marks[data[0] % COUNT_OF(marks)];
    char *bytes = mem_alloc(mark.len + size - HEADER_BYTES, 1);
    memcpy(bytes, mark.ptr, mark.len);
    memcpy(bytes + mark.len, data + HEADER_BYTES, size - HEADER_BYTES);
    struct source source = {.file.bytes = {bytes, mark.len + size - HEADER_BYTES}};
    REQUIRE(decode_source(&source.decoded, source.file.bytes) == 0);
    edit(&source, data + 1);
    source_free(&source);
    free(bytes);
    return 0;
}
