/* A dialect may name a symbol in a string, as `firrtl.circuit "Top"` does, and a port by a word, as
 * the `a: %x` of an instance does. Only the dialect knows whether it is meant, so such a name
 * stays. */
#include "llgrep/edit/follow/follow.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/mlir/tokens.h"

struct scan {
    struct renaming *renaming;
    struct str text;
    size_t part;
    size_t line;
    struct map seen; /* These names have been refused in the part. */
};

static void refuse(struct scan *scan, char sigil, struct str name, const char *where) {
    struct symbols *symbols = &scan->renaming->symbols;
    size_t *seen = map_put(&scan->seen, name);
    size_t bit = sigil == '@' ? 1 : 2;
    if (*seen & bit)
        return;
    *seen |= bit;
    struct range found = symbols_within(symbols, scan->part, sigil, name);
    for (size_t i = found.start; i < found.end; i++)
        if (sigil == '@' || symbols->all.items[i]->is_port)
            renaming_refuse(scan->renaming, symbols->all.items[i], "%s on line %zu may name it",
                            where, scan->line);
}

/* A string with blanks is prose, and so is one that writes the sigil. */
static void follow_string(struct scan *scan, struct str string) {
    if (str_has_char(string, ' ') || str_has_char(string, '@') || str_has_char(string, '%'))
        return;
    refuse(scan, '@', string, "a string");
    for (size_t start = 0, end; start < string.len; start = end + 1) {
        end = str_skip(string, start, CHAR_NAME);
        refuse(scan, '@', str_slice(string, start, end), "a string");
        refuse(scan, '%', str_slice(string, start, end), "a string");
    }
}

static void follow_part(struct scan *scan, const mlir_token_vec *tokens, size_t *counted) {
    const struct outline *outline = document_skeleton(scan->renaming->symbols.document);
    for (const struct mlir_token *token = tokens->items + 1; token->kind != MLIR_END; token++) {
        if (!char_in(token->kind, (char[]){MLIR_WORD, MLIR_DOTTED, MLIR_STRING, '\0'}))
            continue;
        scan->line += line_number_at(str_from(scan->text, *counted), token->start - *counted) - 1;
        *counted = token->start;
        struct str content = str_at(scan->text, mlir_token_content(scan->text, token));
        bool is_operation = token[1].kind == '(' && str_has_char(content, '.');
        if (token->kind != MLIR_STRING)
            map_put(&scan->renaming->keywords, content);
        if (token->kind != MLIR_STRING && token[1].kind == ':' && char_in(token[-1].kind, "(,"))
            refuse(scan, '%', content, "a word");
        if (token->kind == MLIR_STRING && !is_operation &&
            !outline_has_name_at(outline, token->start))
            follow_string(scan, content);
    }
}

void follow_mlir_code(struct renaming *renaming) {
    struct document *document = renaming->symbols.document;
    const struct layout *layout = document_layout(document);
    struct scan scan = {renaming, document->text, .line = 1};
    mlir_token_vec tokens = {0};
    size_t counted = 0;
    for (size_t i = 0; i < layout->sections.len; i++) {
        const struct section *section = &layout->sections.items[i];
        if (section->lexicon != LEXICON_MLIR)
            continue;
        scan.part = symbols_part_at(&renaming->symbols, section->span.start);
        map_clear(&scan.seen);
        mlir_tokenize(&tokens, scan.text, section->span);
        follow_part(&scan, &tokens, &counted);
    }
    free(tokens.items);
    map_free(&scan.seen);
}
