#include "llgrep/lang/lit/read_prefixes.h"

#include "llgrep/base/lines.h"
#include "llgrep/base/shell.h"
#include "llgrep/lang/lit/run_reader.h"
#include "llgrep/lang/lit/suffix.h"

#define SEPARATORS "|;&()"

/* Marks the common bytes of a word. No blank, quote, backslash or separator is among them. */
static lane_mask is_plain(lanes bytes) {
    return (lanes_between(bytes, '*', '{') & (bytes != ';') & (bytes != '\\')) | (bytes == '%');
}

/* The length of the word that `line` starts with, if its bytes are all plain and a blank or the end
 * of the line follows. Otherwise this is 0. Nearly all words are plain, and need no copy. */
static size_t plain_word_length(struct str line) {
    size_t len = 0;
    for (size_t step = LANES; step == LANES && len + LANES <= line.len; len += step) {
        lanes bytes = lanes_at(line.ptr + len);
        step = lanes_first(~is_plain(bytes));
    }
    while (len < line.len && is_plain((lanes){(uint8_t)line.ptr[len]})[0])
        len++;
    return len == line.len || line.ptr[len] == ' ' ? len : 0;
}

/* Removes one word from `line`, and returns it without its quotes. An `&` or a `(` that touches the
 * word belongs to it, as in `2>&1`, `%(line+1)` and `$(cat x)`. `word` is memory to reuse. */
static struct str take_word(struct str *line, struct buf *word) {
    struct str plain = str_upto(*line, plain_word_length(*line));
    *line = str_from(*line, plain.len);
    if (plain.len > 0)
        return plain;
    word->len = 0;
    shell_take_word(line, SEPARATORS, word);
    while (str_starts(*line, "(") || (str_starts(*line, "&") && str_ends(buf_str(word), ">"))) {
        size_t len = 0;
        for (size_t depth = 0; len == 0 || (depth > 0 && len < line->len); len++)
            depth = depth + (line->ptr[len] == '(') - (line->ptr[len] == ')');
        buf_add(word, str_upto(*line, len));
        *line = str_from(*line, len);
        shell_take_word(line, SEPARATORS, word);
    }
    return buf_str(word);
}

static void take_line(struct run_reader *reader, struct str line) {
    reader->line = line;
    reader->command = (struct shell_command){.checker = reader->blank};
    while ((line = str_from(line, str_skip(line, 0, CHAR_SPACE))).len > 0) {
        size_t at = reader->line.len - line.len;
        if (str_starts(line, "&>")) {
            line = str_from(line, 1);
        } else if (char_in(line.ptr[0], SEPARATORS)) {
            reader_finish_command(reader, (struct span){at, at + 1});
            line = str_from(line, 1);
        } else {
            reader->unquoted = take_word(&line, &reader->prefixes->word);
            reader->word = (struct span){at, reader->line.len - line.len};
            reader_take_word(reader);
            reader->command.previous = reader->word;
        }
    }
    reader_finish_command(reader, (struct span){0, 0});
}

/* The same as `str_contains`, but faster where the first byte is as common as a dash is here. */
static inline bool line_has(struct str line, const char *string) {
    size_t last = strlen(string) - 1;
    size_t at = 0;
    while (at + last + LANES <= line.len &&
           lanes_first((lanes_at(line.ptr + at) == (uint8_t)string[0]) &
                       (lanes_at(line.ptr + at + last - 1) == (uint8_t)string[last - 1]) &
                       (lanes_at(line.ptr + at + last) == (uint8_t)string[last])) == LANES)
        at += LANES;
    return str_contains(str_from(line, at), string);
}

/* Guesses which language the tools of a RUN line print. Assembly is LANGUAGE_OTHER. */
static enum language_id language_printed_by(struct str line) {
    if (line_has(line, "-stop-") || line_has(line, "-run-pass"))
        return LANGUAGE_MIR;
    bool prints_assembly =
        line_has(line, "llc") || line_has(line, "llvm-mc") || line_has(line, "objdump");
    return prints_assembly && !line_has(line, "-print-") ? LANGUAGE_OTHER : LANGUAGE_IR;
}

/* Takes a RUN line once for each outcome of its conditions. */
static void take_variants(struct run_reader *reader, struct str line) {
    struct prefixes *prefixes = reader->prefixes;
    struct if_conditions conditions = {0};
    reader->blank.input = language_printed_by(line);
    reader->is_variant = str_contains(line, "%if ");
    for (unsigned truths = 0; truths < 1U << conditions.count; truths++) {
        if (reader->is_variant)
            variant_make(&prefixes->variant, line, &conditions, truths);
        take_line(reader, reader->is_variant ? buf_str(&prefixes->variant.text) : line);
    }
    /* A line that is one word, such as `ROUNDTRIP`, can only be a substitution for a whole test. */
    struct str word = str_trim(line);
    str_take(&word, "%");
    if (str_all(word, CHAR_PREFIX) && word.len > 2 && !str_is_among(word, "true false pwd env")) {
        prefixes->complete = false;
        map_put(&prefixes->unknown, str_trim(line));
    }
    prefixes->complete &= !conditions.too_many;
}

static void take_rust_headers(struct run_reader *reader) {
    const rust_header_vec *headers = &reader->prefixes->rust_headers;
    struct buf commands = {0};
    compiletest_commands(&commands, headers);
    reader->blank.line = str_of("");
    reader->blank.keyword = headers->items[0].marker;
    reader->blank.input = compiletest_checks_ir(headers) ? LANGUAGE_IR : LANGUAGE_OTHER;
    struct str rest = buf_str(&commands);
    for (struct str line; line_take(&rest, &line);)
        take_line(reader, line);
    buf_free(&commands);
}

void prefixes_read(struct prefixes *prefixes, struct str text, const struct lit_script *script,
                   struct str file_name) {
    prefixes_clear(prefixes);
    if (script->commands.len == 0 && str_ends(file_name, ".rs"))
        compiletest_read(&prefixes->rust_headers, text);
    prefixes->complete =
        script->commands.len + prefixes->rust_headers.len > 0 && !script->substitutions.gave_up;
    prefixes->certain = true;
    struct run_reader reader = {prefixes, script, .file_name = file_name,
                                .blank.file = CHECK_FILE_UNKNOWN};
    for (size_t i = 0; i < script->commands.len; i++) {
        reader.source = &script->commands.items[i];
        reader.blank.keyword = lit_keyword_of(script, i);
        reader.blank.line = lit_expanded(script, reader.source);
        take_variants(&reader, reader.blank.line);
    }
    if (prefixes->rust_headers.len > 0)
        take_rust_headers(&reader);
    /* If the lines show no FileCheck at all, any script or substitution may be the one. */
    for (size_t i = 0; i < prefixes->opaque.entries.len && prefixes->checkers.len == 0; i++)
        prefixes_blame(prefixes, map_key(&prefixes->opaque, i));
    prefixes->certain &= prefixes->complete;
    prefixes->certain_but_for_partial = prefixes->certain;
    for (size_t i = 0; i < prefixes->partial.entries.len; i++)
        prefixes_give_up(prefixes, map_key(&prefixes->partial, i));
    prefixes->has_suffixed_prefix = false;
    for (size_t i = 0; i < prefixes->uses.entries.len; i++) {
        struct str prefix = map_key(&prefixes->uses, i);
        prefixes->has_suffixed_prefix |= filecheck_without_suffix(prefix).len < prefix.len;
    }

    /* Where nothing runs FileCheck, `COM:` still shows that a line is off on purpose. */
    if (prefixes->uses.entries.len == 0)
        prefixes_add_comments(prefixes, str_of("COM,RUN"));
}
