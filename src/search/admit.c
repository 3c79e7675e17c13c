#include "llgrep/search/stages.h"

#include "llgrep/base/lines.h"
#include "llgrep/input/packed.h"
#include "llgrep/lang/lit/near_keyword.h"

bool source_is_binary(const struct source *source) {
    enum {
        HEAD_BYTES = 256 /* A binary format has a NUL among them. Some tests have one further on. */
    };
    struct str text = source->decoded.text;
    return packed_format_of(source->file.bytes) ||
           str_has_char(str_upto(text, MIN(HEAD_BYTES, line_after(text, 0))), '\0');
}

bool source_is_test(const struct source *source) {
    return !source_is_binary(source) && lit_is_test(source->decoded.text);
}

/* Fails with a message unless the file has the lines that the patch adds. */
static bool check_patch(const struct target *target, const struct decoded *decoded,
                        struct results *results) {
    struct str path = buf_str(&target->path);
    size_t line = patched_find_mismatch(target->root->patched, decoded->text, false);
    if (line == 0)
        return true;
    if (decoded->encoding || decoded->cr_line_ends)
        return results_add_error(results,
                                 "%.*s: the file %s%s, so the lines of a patch are not its lines. "
                                 "Save it as UTF-8 with LF or CRLF",
                                 STR_ARG(path),
                                 decoded->encoding ? "is " : "has CR alone for line ends",
                                 decoded->encoding ? decoded->encoding : "");
    return results_add_error(results,
                             "%.*s:%zu: this line is not the one in the patch, which is of another "
                             "tree or commit, or is cut short",
                             STR_ARG(path), line);
}

static bool refuse_packed(struct str path, const struct packed_format *packed,
                          const struct conversion *conversion, struct results *results) {
    if (conversion && conversion_has_program(conversion))
        return results_add_error(results, "%.*s: what %s prints for it is %s, and not text",
                                 STR_ARG(path), conversion_last_program(conversion),
                                 packed->description);
    if (packed->option)
        return results_add_error(
            results, "%.*s: this is %s; search its text with: %s | llgrep QUERY - (or use %s)",
            STR_ARG(path), packed->description, packed->command, packed->option);
    return results_add_error(results, "%.*s: this is %s; search its text with: %s | llgrep QUERY -",
                             STR_ARG(path), packed->description, packed->command);
}

/* Fails with a message if what has come out cannot be the file's text. */
static bool check_conversion(const struct target *target, const struct source *source,
                             const struct conversion *conversion, struct results *results) {
    struct str path = buf_str(&target->path);
    if (!conversion_has_program(conversion) && path_looks_packed(path) &&
        (packed_is_stub(source->file.bytes) || source_is_binary(source)))
        return results_add_error(
            results, "%.*s: this is neither text nor packed; is it cut short or damaged?",
            STR_ARG(path));
    if (conversion->converter->command && conversion->had_input && target->inputs->required &&
        str_trim(source->decoded.text).len == 0)
        return results_add_error(
            results, "%.*s: %s printed nothing for it, so the gate has nothing to search",
            STR_ARG(path), conversion_last_program(conversion));
    return true;
}

bool admit_source(const struct target *target, const struct source *source,
                  const struct conversion *conversion, struct results *results) {
    struct str path = buf_str(&target->path);
    const struct packed_format *packed = packed_format_of(source->file.bytes);
    if (packed)
        return refuse_packed(path, packed, conversion, results);
    if (conversion && !check_conversion(target, source, conversion, results))
        return false;
    bool may_be_pointer = target->version || (conversion && path_looks_packed(path));
    if (may_be_pointer && str_starts(source->file.bytes, "version https://git-lfs."))
        return results_add_error(results,
                                 "%.*s: its text is kept by Git LFS; search a checkout that has it",
                                 STR_ARG(path));
    results->totals.bytes += source->decoded.text.len;

    /* An empty file is an empty module, but an empty pipe is what a failed command leaves. */
    if (target->batch->is_stream && target->inputs->required &&
        str_trim(source->decoded.text).len == 0)
        return results_add_error(results,
                                 "%.*s: the stream is empty, so the gate has nothing to search. "
                                 "Did the command that feeds it fail?",
                                 STR_ARG(path));
    return !target->root->patched || check_patch(target, &source->decoded, results);
}
