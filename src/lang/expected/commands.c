#include "llgrep/lang/expected/commands.h"

/* The tools that print IR may print MIR too, and the other way round. */
static unsigned languages_of(struct document *document, const struct checker *checker) {
    struct str line = checker->line;
    if (str_contains(line, "to-llvmir") || str_contains(line, "-emit-llvm"))
        return LLVM_LANGUAGES;
    if (document_languages(document) & 1U << LANGUAGE_MLIR || str_contains(line, "mlir") ||
        str_contains(line, "-emit-fir") || str_contains(line, "-emit-hlfir") ||
        str_contains(line, "-emit-cir"))
        return 1U << LANGUAGE_MLIR;
    bool prints_assembly = checker->input == LANGUAGE_OTHER ||
                           (str_contains(line, "clang") && str_contains(line, " -S "));
    return prints_assembly ? 0 : LLVM_LANGUAGES;
}

/* The key has a byte for each prefix of the test, which is 1 if the command enables it. The last
 * byte has the command's languages. */
static bool is_new(struct check_commands *commands, const struct prefixes *prefixes,
                   const struct checker *checker) {
    struct buf *key = &commands->key;
    key->len = 0;
    memset(buf_reserve(key, prefixes->uses.entries.len), 0, prefixes->uses.entries.len);
    key->len = prefixes->uses.entries.len;
    for (size_t i = checker->prefixes.start; i < checker->prefixes.end; i++)
        key->ptr[prefixes->enabled.items[i].index] = 1;
    buf_add_char(key, (char)commands->languages);
    return (*map_put(&commands->seen, buf_str(key)))++ == 0;
}

bool check_commands_next(struct check_commands *commands, unsigned wanted) {
    const struct prefixes *prefixes = document_prefixes(commands->document);
    while (commands->next < prefixes->checkers.len) {
        const struct checker *checker = &prefixes->checkers.items[commands->next++];
        commands->languages = languages_of(commands->document, checker) & wanted;
        if (checker->file == CHECK_FILE_OTHER || !commands->languages ||
            !is_new(commands, prefixes, checker))
            continue;
        const directive_vec *all = document_directives(commands->document);
        commands->directives.len = 0;
        for (size_t i = 0; i < all->len; i++)
            if (commands->key.ptr[all->items[i].prefix_index])
                VEC_PUSH(&commands->directives, all->items[i]);
        return true;
    }
    return false;
}

void check_commands_free(struct check_commands *commands) {
    free(commands->directives.items);
    map_free(&commands->seen);
    buf_free(&commands->key);
}
