#include "llgrep/lang/host.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/mir/layout.h"
#include "llgrep/lang/mlir/layout.h"

/* The common hosts come first, because every path is looked up in this. */
static const struct host hosts[] = {
    {"ll", ".ll", LANGUAGE_IR, .syntax = 0},
    {"mir", ".mir", LANGUAGE_MIR, .syntax = 0},
    {"mlir", ".mlir", LANGUAGE_MLIR, .syntax = MLIR_SYNTAX},
    {"c",
     ".c .h .cc .cpp .cxx .hpp .cppm .m .mm .cl .clcpp .cu .hip .hlsl .glsl .td .swift .rs .d .go "
     ".java .js",
     .syntax = SYNTAX_SLASHES | SYNTAX_BLOCKS},
    {"cir", ".cir", LANGUAGE_MLIR, .syntax = MLIR_SYNTAX},
    {"pdll", ".pdll .sil", .syntax = MLIR_SYNTAX},
    {"assembly", ".s .asm",
     .syntax = SYNTAX_SLASHES | SYNTAX_BLOCKS | SYNTAX_HASH | SYNTAX_AT | SYNTAX_ASSEMBLY |
               SYNTAX_DOTTED_WORDS},
    {"fortran", ".f .f90 .f95 .f03 .cuf", .syntax = SYNTAX_BANG},
    {"script", ".py .sh .cmake .yaml .yml", .syntax = SYNTAX_HASH},
    {"other", "", .syntax = SYNTAX_DOTTED_WORDS},
};

const struct host *host_named(struct str name) {
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        if (str_is(name, hosts[i].name))
            return &hosts[i];
    return NULL;
}

const struct host *host_of_path(struct str path) {
    size_t start = str_skip_back(path, path.len, CHAR_WORD);
    if (start == 0)
        return NULL;
    struct str ending = str_from(path, start - 1);
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        if (str_is_among_caseless(ending, hosts[i].endings))
            return &hosts[i];
    return NULL;
}

bool has_ir_line(struct str text) {
    for (struct str line; line_take(&text, &line);)
        if (((str_starts(line, "define ") || str_starts(line, "declare ")) &&
             str_has_char(line, '@')) ||
            str_starts(line, "target triple = ") || str_starts(line, "; ModuleID = "))
            return true;
    return false;
}

/* Tests of object files are YAML too, so MIR must also have one of its own keys. */
static bool has_mir_key(struct str text) {
    return str_contains(text, "body:") || str_contains(text, "--- |") ||
           str_contains(text, "\nname:");
}

const struct host *host_of_text(struct str text, const struct host *named, unsigned run_syntax) {
    if (host_is_fixed(named))
        return named;
    if (named && named->language == LANGUAGE_MLIR && run_syntax != SYNTAX_SEMICOLON)
        return named;
    if (!named && (run_syntax & ~(unsigned)SYNTAX_SLASHES) == 0 && mlir_recognise(text))
        return host_named(str_of("mlir"));
    bool may_be_ir = (run_syntax & ~(unsigned)SYNTAX_SEMICOLON) == 0;
    if (!named && may_be_ir)
        return host_named(str_of(mir_recognise(text) ? "mir" : "ll"));
    if ((may_be_ir || run_syntax == SYNTAX_HASH) && mir_recognise(text) && has_mir_key(text))
        return host_named(str_of("mir"));
    if ((may_be_ir || run_syntax == SYNTAX_BARE) && has_ir_line(text))
        return host_named(str_of("ll"));
    return named ? named : host_named(str_of("other"));
}
