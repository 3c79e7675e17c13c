/* A dialect may name a symbol in a string, as in `firrtl.circuit "Top"`. It may also name a port by
 * a bare word, as in the `a: %x` of an instance. Only the dialect knows whether the string or the
 * word means that symbol, so the symbol keeps its name. */
#include "llgrep/edit/follow/follow.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/mlir/signs.h"

struct scan {
    struct renaming *renaming;
    struct str text;
    size_t part;
    size_t offset; /* the start of the current token */
    struct line_counter lines;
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
                            where, line_counter_at(&scan->lines, scan->text, scan->offset));
}

static void follow_string(struct scan *scan, struct str string) {
    refuse(scan, '@', string, "a string");
    for (size_t start = 0, end; start < string.len; start = end + 1) {
        end = str_skip(string, start, CHAR_NAME);
        refuse(scan, '@', str_slice(string, start, end), "a string");
        refuse(scan, '%', str_slice(string, start, end), "a string");
    }
}

static void follow_part(struct scan *scan, const mlir_token_vec *tokens) {
    const struct outline *outline = document_skeleton(scan->renaming->symbols.document);
    for (const struct mlir_token *token = tokens->items + 1; token->kind != MLIR_END; token++) {
        if (!char_in(token->kind, (char[]){MLIR_WORD, MLIR_DOTTED, MLIR_STRING, '\0'}))
            continue;
        scan->offset = token->start;
        struct str content = str_at(scan->text, mlir_token_content(scan->text, token));
        if (token->kind != MLIR_STRING)
            map_put(&scan->renaming->keywords, content);
        if (token->kind != MLIR_STRING && token[1].kind == ':' && char_in(token[-1].kind, "(,"))
            refuse(scan, '%', content, "a word");
        if (mlir_may_name_symbols(scan->text, token) && !outline_has_name_at(outline, token->start))
            follow_string(scan, content);
    }
}

void follow_mlir_code(struct renaming *renaming) {
    struct document *document = renaming->symbols.document;
    const struct layout *layout = document_layout(document);
    struct scan scan = {renaming, document->text, .part = FILE_SCOPE};
    mlir_token_vec tokens = {0};
    for (size_t i = 0; i < layout->sections.len; i++) {
        const struct section *section = &layout->sections.items[i];
        if (section->lexicon != LEXICON_MLIR)
            continue;
        scan.part = symbols_part_at(&renaming->symbols, section->span.start);
        map_clear(&scan.seen);
        mlir_tokenize(&tokens, scan.text, section->span);
        follow_part(&scan, &tokens);
    }
    free(tokens.items);
    map_free(&scan.seen);
}
