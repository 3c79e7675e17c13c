#include "llgrep/lang/lit/programs.h"

#include "llgrep/base/path.h"

/* Substitutions that every configuration uses for a tool that runs no FileCheck. */
#define PLAIN_TOOLS "%clang %opt %llc %lli %flang %gold %lld %ld %not_opt %mlir %bbc %Protect"

/* lit itself defines `%s`, `%/t`, `%{s:real}` and their kin. Up to two more letters, as in `%tab`,
 * are taken for the end of a file's name. */
bool lit_is_configured(struct str word) {
    if (!str_take(&word, "%") || str_starts(word, "basename_t"))
        return false;
    if (str_starts(word, "{"))
        return !str_has_char(word, ':');
    word = str_from(word, char_in(str_peek(word, 0), "/:") ? 1 : 0);
    return !char_in(str_peek(word, 0), "sSptT%") || str_skip(word, 0, CHAR_LETTER) > 3;
}

bool lit_is_bare_substitution(struct str word) {
    return !str_has_lower_case(word) && str_has_upper_case(word) && str_all(word, CHAR_PREFIX);
}

/* filecheck = [ directory | "%" ] "FileCheck" [ "-" version ] [ ".exe" ]
 * The port to Python is `filecheck`. As an argument, a path that ends so is more likely a file. */
bool lit_names_filecheck(struct str word, bool is_program) {
    if (word.len < strlen("FileCheck"))
        return false;
    str_drop(&word, ".exe");
    struct str versioned = word;
    while (versioned.len > 0 &&
           (char_is(versioned.ptr[versioned.len - 1], CHAR_DIGIT) || str_ends(versioned, ".")))
        versioned.len--;
    if (versioned.len < word.len && str_drop(&versioned, "-"))
        word = versioned;
    return str_ends(word, "FileCheck") || str_is(is_program ? path_base(word) : word, "filecheck");
}

static bool is_plain_tool(struct str program) {
    struct str tools = str_of(PLAIN_TOOLS);
    for (struct str tool; str_take_field(&tools, ' ', &tool);)
        if (program.len >= tool.len && str_equal(str_upto(program, tool.len), tool))
            return true;
    return false;
}

bool lit_is_opaque(struct str program) {
    return (lit_is_configured(program) && !is_plain_tool(program)) ||
           lit_is_bare_substitution(program) || str_ends(program, ".py") ||
           str_ends(program, ".sh") || str_is_among(program, "python python3 sh bash");
}

bool lit_names_the_test(struct str word) {
    return str_is(word, "%s") || str_is(word, "%/s") || str_is(word, "<%s");
}
