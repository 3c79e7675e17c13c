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

bool check_commands_next(struct check_commands *commands, unsigned wanted) {
    const struct prefixes *prefixes = document_prefixes(commands->document);
    while (commands->next < prefixes->checkers.len) {
        const struct checker *checker = &prefixes->checkers.items[commands->next++];
        commands->languages = languages_of(commands->document, checker) & wanted;
        if (checker->file != CHECK_FILE_OTHER && commands->languages &&
            series_read(&commands->seen, &commands->directives,
                        document_directives(commands->document), prefixes, checker,
                        commands->languages))
            return true;
    }
    return false;
}

void check_commands_free(struct check_commands *commands) {
    free(commands->directives.items);
    series_set_free(&commands->seen);
}
