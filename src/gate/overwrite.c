#include "llgrep/gate/golden.h"

#include "llgrep/input/decode.h"
#include "llgrep/input/file_type.h"
#include "llgrep/input/packed.h"
#include "llgrep/lang/document.h"
#include "llgrep/query/pattern.h"

/* This regex matches the start of each of llgrep's formats. A golden is known by that and not by
 * its name, which may well be `expected.ll`. */
static const char output_start[] =
    "\\A(?:\\z"
    /* a listing, JSON or SARIF */
    "|Lines Matching |\\{\"(?:path|\\$schema)\":"
    /* a row or a count without its path, or a count of a name */
    "|\\d++(?:[:=-]| \\S|\\r?$)"
    /* the path of a source, alone or in front of a row */
    "|(?!//)[^;#=\\n]*?(?:\\.(?i:ll|ml?ir|bc)(?i:\\.(?:gz|xz|zst|bz2))?\"?|<stdin>)"
    "(?:[\\0:]|[-=]\\d|\\r?\\n|\\z)"
    /* a row with any other path */
    "|[^\\s;#/]\\S*?[\\0:]\\d++:)";

static bool starts_like_output(struct str text) {
    struct pattern pattern = {0};
    struct engine engine = {0};
    size_t error_offset;
    int error = pattern_compile(&pattern, str_of(output_start), PATTERN_ONCE, &error_offset);
    if (error)
        mem_exhausted(); /* The regex is valid, so only memory can have run out. */
    bool starts_so = pattern_matches(&pattern, &engine, str_upto(text, MIN(text.len, 8192)));
    engine_free(&engine);
    pattern_free(&pattern);
    return starts_so;
}

static bool has_source_ending(const char *path) {
    char *target = realpath(path, NULL);
    bool has = file_type_of(str_of(path)) != LANGUAGE_OTHER ||
               (target && file_type_of(str_of(target)) != LANGUAGE_OTHER);
    free(target);
    return has;
}

/* A source defines something, or is run by lit. */
static bool reads_as_source(struct str text) {
    struct document document = {0};
    document_open(&document, text, str_of(""), NULL, false);
    const struct outline *outline = document_outline(&document);
    bool is_source = document_script(&document)->commands.len > 0;
    for (size_t i = 0; i < outline->names.len && !is_source; i++)
        is_source = outline->names.items[i].role != ROLE_USE;
    document_free(&document);
    return is_source;
}

bool is_source_file(const char *path, struct str bytes) {
    if (packed_format_of(bytes))
        return true;
    struct decoded decoded = {0};
    bool is_source = decode_source(&decoded, bytes) != 0 ||
                     (!starts_like_output(decoded.text) &&
                      (has_source_ending(path) || reads_as_source(decoded.text)));
    decoded_free(&decoded);
    return is_source;
}
