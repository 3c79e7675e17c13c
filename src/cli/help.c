#include "llgrep/cli/help.h"

#include "llgrep/base/simd.h"
#include "llgrep/base/version.h"
#include "llgrep/cli/flags.h"
#include "llgrep/lint/rules.h"
#include "llgrep/query/field.h"
#include "llgrep/query/pattern.h"

enum {
    HELP_COLUMN = 28,
    HELP_WIDTH = 80,
};

static const char examples[] =
    "Usage: llgrep [OPTIONS] QUERY [PATH...]   Search LLVM IR, MIR and MLIR.\n"
    "\n"
    "  llgrep %tmp1 test.ll                      where %tmp1 is, and not %tmp1.i\n"
    "  llgrep 'inst:\"add nsw (zext _), _\"'       a chain of instructions\n"
    "  llgrep 'func(code:freeze code:select)'    functions that have both\n"
    "  llgrep --lint=all --lit clang/test        CHECK lines that check nothing\n"
    "  llgrep --since=main --forbid ir:undef     a change may add no undef\n"
    "  llgrep --replace=poison ir:undef          a diff that makes the change\n"
    "\n";

static const char syntax[] =
    "Values:    text, wild*card, \"a phrase\", /PCRE2 regex/\n"
    "Operators: NOT, AND (or a space), OR, (Q), func(Q), line(Q), dump(Q), has(Q)\n";

static void add_flag(struct buf *out, const struct flag *flag) {
    size_t start = out->len;
    if (flag->letter)
        buf_printf(out, "  -%c%s", flag->letter, flag->name ? ", " : "");
    else
        buf_add_string(out, "      ");
    if (flag->name)
        buf_printf(out, "--%s", flag->name);
    if (flag->argument)
        buf_printf(out, flag_takes_next_word(flag) ? "=%s" : "[=%s]", flag->argument);
    buf_printf(out, "%*s%s\n", (int)(HELP_COLUMN - (out->len - start)), "", flag->help);
    if (flag->choices)
        buf_printf(out, "%*s(%s)\n", (int)MIN(HELP_COLUMN, HELP_WIDTH - 2 - strlen(flag->choices)),
                   "", flag->choices);
}

static void add_field_names(struct buf *out) {
    static const char label[] = "Fields:   ";
    size_t line_start = out->len;
    buf_add_string(out, label);
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        if (out->len - line_start + 1 + strlen(fields[i].name) > HELP_WIDTH) {
            line_start = out->len + 1;
            buf_printf(out, "\n%*s", (int)strlen(label), "");
        }
        buf_printf(out, " %s", fields[i].name);
    }
}

void help_short(struct buf *out) {
    buf_add_string(out, examples);
    add_field_names(out);
    buf_printf(out, "\n%s\n", syntax);
    for (size_t i = 0; i < flag_count; i++)
        if (flags[i].traits & TRAIT_BRIEF)
            add_flag(out, &flags[i]);
}

void help_long(struct buf *out) {
    buf_add_string(out, examples);
    buf_add_string(
        out, "A term is field:value. Without a field it is refs: if it starts with % or @,\n"
             "and otherwise full:. No PATH is the current directory, and - is standard input.\n\n");
    for (size_t i = 0; i < FIELD_COUNT; i++)
        buf_printf(out, "  %s:%*s%s\n", fields[i].name, (int)(8 - strlen(fields[i].name)), "",
                   fields[i].summary);
    buf_printf(out, "\n%s\nThe rules of lint: are\n", syntax);
    for (enum rule rule = 0; rule < RULE_COUNT; rule++)
        buf_printf(out, "  %s\n", rules[rule].name);
    for (size_t i = 0; i < flag_count; i++) {
        if (flags[i].heading)
            buf_printf(out, "\n%s:\n", flags[i].heading);
        if (flag_is_listed(&flags[i]))
            add_flag(out, &flags[i]);
    }
    buf_add_string(
        out, "\nThe exit status is 0 for a match or a gate that passes, 1 for no match or a gate\n"
             "that fails, and 2 after any error. For more, see: man llgrep\n");
}

void help_version(struct buf *out) {
    buf_add_string(out, "llgrep " LLGREP_VERSION "\n");
    pattern_describe_library(out);
    buf_printf(out, "; %s search\n", simd_kernels()->name);
}
