#include "llgrep/lang/host.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/ir/tokens.h"
#include "llgrep/lang/log/layout.h"
#include "llgrep/lang/mir/layout.h"
#include "llgrep/lang/mir/tokens.h"
#include "llgrep/lang/other/tokens.h"

const struct dialect_info dialects[] = {
    [DIALECT_IR] = {ir_lex, LANGUAGE_IR},
    [DIALECT_IR_LINES] = {ir_lex, LANGUAGE_IR},
    [DIALECT_OTHER] = {other_lex, LANGUAGE_OTHER},
    [DIALECT_SEPARATOR] = {ir_lex_line_comment, LANGUAGE_OTHER},
    [DIALECT_BANNER] = {log_lex_banner, LANGUAGE_OTHER},
    [DIALECT_BODY] = {mir_lex_body, LANGUAGE_MIR},
    [DIALECT_YAML] = {mir_lex_yaml, LANGUAGE_MIR},
    [DIALECT_FUNCTION_NAME] = {mir_lex_yaml, LANGUAGE_MIR},
    [DIALECT_SLOTS] = {mir_lex_yaml, LANGUAGE_MIR},
};

static void lay_out_ir(struct layout *layout, struct str text, size_t start, size_t module) {
    VEC_PUSH(&layout->sections,
             (struct section){.span = {start, text.len}, .dialect = DIALECT_IR, .module = module});
}

/* IR and MIR come first. */
static const struct host hosts[] = {
    {"ll", ".ll", .lay_out = lay_out_ir},
    {"mir", ".mir", .lay_out = mir_lay_out},
    {"c",
     ".c .h .cc .cpp .cxx .hpp .cppm .m .mm .cl .clcpp .cu .hip .hlsl .glsl .td .swift .rs .d .go "
     ".java .js",
     .syntax = SYNTAX_SLASHES | SYNTAX_BLOCKS},
    {"mlir", ".mlir .cir .pdll .sil", .syntax = SYNTAX_SLASHES | SYNTAX_DOTTED_WORDS},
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

static bool has_ending_of(const struct host *host, struct str path) {
    struct str endings = str_of(host->endings);
    for (struct str ending; str_take_field(&endings, ' ', &ending);)
        if (path.len >= ending.len &&
            str_equal_caseless(str_from(path, path.len - ending.len), ending))
            return true;
    return false;
}

bool path_is_llvm(struct str path) {
    for (const struct host *host = hosts; host_is_llvm(host); host++)
        if (has_ending_of(host, path))
            return true;
    return false;
}

const struct host *host_of_path(struct str path) {
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        if (has_ending_of(&hosts[i], path))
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

/* Tests of object files are YAML too. */
static bool has_mir_key(struct str text) {
    return str_contains(text, "body:") || str_contains(text, "--- |") ||
           str_contains(text, "\nname:");
}

const struct host *host_of_text(struct str text, const struct host *named, unsigned run_syntax) {
    if (host_is_llvm(named))
        return named;
    bool may_be_ir = (run_syntax & ~(unsigned)SYNTAX_SEMICOLON) == 0;
    if (!named && may_be_ir)
        return host_named(str_of(mir_recognise(text) ? "mir" : "ll"));
    if ((may_be_ir || run_syntax == SYNTAX_HASH) && mir_recognise(text) && has_mir_key(text))
        return host_named(str_of("mir"));
    if ((may_be_ir || run_syntax == SYNTAX_BARE) && has_ir_line(text))
        return host_named(str_of("ll"));
    return named ? named : host_named(str_of("other"));
}
