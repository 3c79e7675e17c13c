#include "llgrep/cli/help.h"

#include "llgrep/base/simd/kernel.h"
#include "llgrep/base/version.h"
#include "llgrep/cli/flags.h"
#include "llgrep/lint/rules.h"
#include "llgrep/query/field.h"
#include "llgrep/query/pattern.h"

enum {
    HELP_WIDTH = 80,
    /* The descriptions of each list start in these columns. */
    FIELD_COLUMN = 12,
    RULE_COLUMN = 24,
    FLAG_COLUMN = 28,
};

/* The texts keep the lines that they are printed with. tests/cli/options.bats runs their queries.
 */
/* clang-format off */
static const char examples[] =
    "Usage: llgrep [OPTIONS] QUERY [PATH...]   Search LLVM IR, MIR and MLIR.\n"
    "\n"
    "  llgrep %tmp1 test.ll                      where %tmp1 is, and not %tmp1.i\n"
    "  llgrep 'inst:\"add nsw (zext _), _\"'       a chain of instructions\n"
    "  llgrep inst:arith.muli mlir/test          an MLIR operation, in any form\n"
    "  llgrep 'func(inst:freeze inst:select)'    functions that have both\n"
    "  llgrep --lint=all --lit clang/test        CHECK lines that check nothing\n"
    "  llgrep --since=main --forbid ir:undef     fail if a change adds an undef\n"
    "  llgrep --replace=poison ir:undef          print a diff; --write applies it\n"
    "\n";

static const char short_syntax[] =
    "Values:     text, wild*card, \"a phrase\", /PCRE2 regex/\n"
    "Operators:  NOT, AND (or a space), OR, (Q), func(Q), line(Q), dump(Q), has(Q)\n"
    "\n";

static const char about_queries[] =
    "\n"
    "Without a PATH, llgrep searches the current directory; - is standard input.\n"
    "The exit status is 0 for a match, 1 for none, and 2 after any error. With\n"
    "--forbid, --lint and the other gates for CI, 0 is a pass and 1 is a failure.\n"
    "\n"
    "Queries:\n"
    "  A query is one argument, so put it in single quotes. It is made of terms such\n"
    "  as defs:%x, where the field (defs) says what to look for. Without a field, %x\n"
    "  and @f mean refs:, and any other word means full:. The fields are:\n"
    "\n";

static const char long_syntax[] =
    "\n"
    "  A value is plain text, a wild*card, \"a phrase\" or a /PCRE2 regex/.\n"
    "  Operators ask about a whole file, unless you name a smaller part:\n"
    "\n"
    "  inst:load inst:store              both; AND may be written out\n"
    "  ir:undef OR ir:poison             either; parentheses group\n"
    "  func(inst:load NOT inst:store)    a function with a load and no store\n"
    "  line(code:call code:undef)        both on one line\n"
    "  dump(pass:licm inst:select)       both in one dump of a compiler's log\n"
    "  has(run:instcombine) inst:select  require a term, but do not list its lines\n"
    "\n"
    "Patterns:\n"
    "  A pattern is an instruction with parts left out. _ is any opcode, type or\n"
    "  operand, and ... is any number of operands. Whatever you do not write, such as\n"
    "  flags, types and the last operands, may be anything.\n"
    "\n"
    "  inst:\"add nsw (zext _), _\"              one operand is the result of a zext\n"
    "  inst:\"select (icmp %a, %b), %a, %b\"     %a is the same value in each place\n"
    "  inst:\"call @llvm.memcpy.*(_, _, C)\"     C, C1, C2 and so on are constants\n"
    "  inst:\"%v = load _, %p; store _, %p\"     two instructions in one function\n"
    "  inst:\"add (zext|sext _), undef|poison\"  | separates alternatives\n"
    "  inst:\"store NOT volatile _, NOT (alloca)\"\n"
    "                                          NOT rules out the part after it\n"
    "  inst:\"and _, C WHERE pow2(C + 1)\"       WHERE adds a condition\n"
    "  inst:\"shl _, pick(C)\"                   only the picked part is the match,\n"
    "                                          for --replace or --format=names\n"
    "\n"
    "  A condition has C's operators, but write u<, s<, u>= and so on to compare.\n"
    "  Its functions are pow2, ctpop, ctlz, cttz, width(%x) and uses(%x).\n"
    "\n"
    "MLIR:\n"
    "  A query that names an operation searches .mlir files. For any other query, add\n"
    "  -t mlir, or -t ll -t mlir for both kinds. Every dialect works, in its custom\n"
    "  form and in the generic form.\n"
    "\n"
    "  inst:linalg.*                           any operation of that dialect\n"
    "  inst:\"arith.addf (arith.mulf), _\"       a chain of operations\n"
    "  inst:\"arith.cmpi slt\"                   with that keyword or attribute\n"
    "  inst:\"arith.addf : vector<_>\"           with that type\n"
    "  inst:\"memref.alloc IN scf.for\"          nested at any depth; also NOT IN\n"
    "\n"
    "Lint rules:\n"
    "  --lint=all runs every rule, --lint=typo,bare-regex runs two, and --lint alone\n"
    "  runs the first six. Add --lit for tests in MLIR, C and other languages. The\n"
    "  comment \"llgrep: allow RULE\" silences a finding on the next line.\n"
    "\n";
/* clang-format on */

/* Adds `text` from `column` on, and ends the line. A word that does not fit starts a new line, in
 * the same column. */
static void add_wrapped(struct buf *out, size_t line_start, size_t column, const char *text) {
    for (struct str word, rest = str_of(text); str_take_field(&rest, ' ', &word);) {
        if (out->len - line_start + 1 + word.len > HELP_WIDTH) {
            buf_add_char(out, '\n');
            line_start = out->len;
        }
        do
            buf_add_char(out, ' ');
        while (out->len - line_start < column);
        buf_add(out, word);
    }
    buf_add_char(out, '\n');
}

static void add_flag(struct buf *out, const struct flag *flag) {
    size_t line_start = out->len;
    if (flag->letter)
        buf_printf(out, "  -%c%s", flag->letter, flag->name ? ", " : "");
    else
        buf_add_string(out, "      ");
    if (flag->name)
        buf_printf(out, "--%s", flag->name);
    if (flag->argument)
        buf_printf(out, flag_takes_next_word(flag) ? "=%s" : "[=%s]", flag->argument);
    struct buf text = {0};
    buf_add_string(&text, flag->help);
    if (flag->choices)
        buf_printf(&text, " (%s)", flag->choices);
    add_wrapped(out, line_start, FLAG_COLUMN, buf_string(&text));
    buf_free(&text);
}

static void add_common_flags(struct buf *out) {
    for (size_t i = 0; i < flag_count; i++)
        if (flags[i].traits & TRAIT_COMMON)
            add_flag(out, &flags[i]);
}

static void add_all_flags(struct buf *out) {
    for (size_t i = 0; i < flag_count; i++) {
        if (flags[i].heading)
            buf_printf(out, "\n%s\n", flags[i].heading);
        if (flag_is_listed(&flags[i]))
            add_flag(out, &flags[i]);
    }
}

void help_field_names(struct buf *out) {
    for (size_t i = 0; i < FIELD_COUNT; i++)
        buf_printf(out, "%s%s:", i > 0 ? " " : "", fields[i].name);
}

static void add_field_names(struct buf *out) {
    struct buf names = {0};
    help_field_names(&names);
    size_t line_start = out->len;
    buf_add_string(out, "Fields:");
    add_wrapped(out, line_start, FIELD_COLUMN, buf_string(&names));
    buf_free(&names);
}

static void add_fields(struct buf *out) {
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        size_t line_start = out->len;
        buf_printf(out, "  %s:", fields[i].name);
        add_wrapped(out, line_start, FIELD_COLUMN, fields[i].summary);
    }
}

static void add_rules(struct buf *out) {
    for (enum rule rule = 0; rule < RULE_COUNT; rule++) {
        size_t line_start = out->len;
        buf_printf(out, "  %s", rules[rule].name);
        add_wrapped(out, line_start, RULE_COLUMN, rules[rule].summary);
    }
}

void help_short(struct buf *out) {
    buf_add_string(out, examples);
    add_field_names(out);
    buf_add_string(out, short_syntax);
    add_common_flags(out);
    buf_add_string(
        out, "For patterns, MLIR, the lint rules and the other options, see llgrep --help.\n");
}

void help_long(struct buf *out) {
    buf_add_string(out, examples);
    add_common_flags(out);
    buf_add_string(out, about_queries);
    add_fields(out);
    buf_add_string(out, long_syntax);
    add_rules(out);
    add_all_flags(out);
    buf_add_string(out, "\nFor more, see: man llgrep\n");
}

void help_version(struct buf *out) {
    buf_add_string(out, "llgrep " LLGREP_VERSION "\n");
    pattern_describe_library(out);
    buf_printf(out, "; %s search\n", simd_kernels()->name);
}
