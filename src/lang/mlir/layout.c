#include "llgrep/lang/mlir/layout.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"
#include "llgrep/lang/mlir/signs.h"

#define SPLIT_MARKER "// -----"

/* A dotted word alone proves little: assembly has `b.eq label`, and scripts have `os.exit(1)`. */
static bool is_plainly_mlir(struct str line, const struct mlir_token *first,
                            const struct mlir_token *last) {
    if (first->kind == '#' && mlir_defines_alias(first))
        return char_is(line.ptr[first->start + 1], CHAR_LETTER) &&
               (first[3].kind == '<' || first[3].kind == '(');
    const struct mlir_token *name = mlir_operation_name(first);
    if (!name)
        return false;
    struct str word = str_at(line, mlir_token_content(line, name));
    if (name->kind == MLIR_WORD)
        return name == first && str_is_among(word, "module func") &&
               (name[1].kind == '@' || name[1].kind == '{' ||
                str_is(mlir_token_text(line, name + 1), "attributes"));
    if (!str_has_char(word, '.') || !str_all(word, CHAR_NAME) ||
        str_has_upper_case(str_upto(word, 1)))
        return false;
    return name != first || name->kind == MLIR_STRING ||
           (name->end < name[1].start &&
            (name[1].kind == '@' || name[2].kind == '@' || last->kind == '{' ||
             (name[1].kind == '%' && str_contains(line, " : "))));
}

bool mlir_recognise(struct str text) {
    enum {
        MOST_BYTES = 1000
    };
    for (struct str line; line_take(&text, &line);) {
        line = str_trim(line);
        /* The alias of a type looks like IR's metadata. */
        if (line.len == 0 || str_starts(line, "//") ||
            (str_starts(line, "!") && str_contains(line, " = ")))
            continue;
        mlir_token_vec tokens = {0};
        mlir_tokenize(&tokens, line, (struct span){0, MIN(line.len, MOST_BYTES)});
        bool is_mlir = is_plainly_mlir(line, tokens.items + 1, VEC_LAST(&tokens) - MLIR_LOOKAHEAD);
        free(tokens.items);
        return is_mlir;
    }
    return false;
}

void mlir_lay_out(struct layout *layout, struct str text, size_t start, size_t module) {
    struct section section = {
        {start, text.len}, LEXICON_MLIR, .module = module, .syntax = MLIR_SYNTAX};
    struct needle marker = needle_make(str_of(SPLIT_MARKER), false, '\0');
    /* mlir-opt also cuts at a longer line of dashes. But in a test that does not ask to be split,
     * such a line is only a decoration. */
    bool has_asked = false;
    bool is_split = false;
    struct span line = {start, start};
    for (size_t found; (found = needle_find(&marker, text, line.end)) < text.len;) {
        line = line_around(text, line.end, found);
        bool is_exact = str_is(str_trim(str_at(text, line)), SPLIT_MARKER);
        if (!is_exact && !has_asked) {
            is_split = str_contains(text, "split-input-file");
            has_asked = true;
        }
        if (line.start > section.span.start &&
            (is_exact || (is_split && line_opens_at(text, found)))) {
            section.span.end = line.start;
            VEC_PUSH(&layout->sections, section);
            section.span = (struct span){line.start, text.len};
            section.module++;
        }
    }
    VEC_PUSH(&layout->sections, section);
}
