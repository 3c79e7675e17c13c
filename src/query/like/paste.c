#include "llgrep/query/like/paste.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/host.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/query/like/alive.h"

/* Finds a directive such as `; CHECK-NEXT:` at the start of `line`. A paste may have no RUN lines,
 * so this goes by looks. `; TODO:` and Alive2's `ERROR:` do not count. */
static bool find_directive(struct str line, struct live_directive *directive) {
    size_t start = 0;
    while (char_in(str_peek(line, start), " \t" LLVM_MARKER_BYTES))
        start++;
    size_t end = str_skip(line, start, CHAR_PREFIX);
    struct str prefix = str_slice(line, start, end);
    struct str rest = str_from(line, end);
    bool is_literal = str_take(&rest, "{LITERAL}");
    enum directive_kind kind = filecheck_drop_suffix(&prefix);
    if (!str_take(&rest, ":") || !char_is(str_peek(prefix, 0), CHAR_LETTER))
        return false;
    *directive = (struct live_directive){.prefix = {start, start + prefix.len},
                                         .pattern = {line.len - rest.len, line.len},
                                         .kind = kind,
                                         .is_literal = is_literal};
    bool has_marker = str_trim(str_upto(line, start)).len > 0;
    return kind != DIRECTIVE_PLAIN || str_starts(prefix, "CHECK") ||
           (has_marker && !str_has_lower_case(prefix) &&
            !str_is_among(prefix, "RUN TODO FIXME NOTE COM") &&
            (str_has_char(rest, '%') || str_contains(rest, "[[")));
}

/* Whether `line`, which has lost its `+` or `-`, could be an instruction or the start of a
 * function. */
static bool looks_like_code(struct str line) {
    line = str_trim(line);
    struct str word = str_upto(line, str_skip(line, 0, CHAR_NAME));
    if (char_in(str_peek(line, 0), "%$"))
        return str_contains(line, " = ");
    bool may_open = opcode_named(word) || str_is_among(word, "define tail return") ||
                    str_has_char(str_upto(word, word.len - (word.len > 0)), '.') ||
                    str_starts(word, "G_");
    return may_open && (str_has_char(line, '%') || str_has_char(line, '@'));
}

/* What the `-` lines or the `+` lines of a diff contain. */
struct side {
    bool has_code, has_checks;
};

static struct side side_of(struct str text, char sign) {
    struct side side = {0};
    struct live_directive directive;
    for (struct str line; line_take(&text, &line);) {
        if (str_peek(line, 0) != sign)
            continue;
        side.has_code |= looks_like_code(str_from(line, 1));
        side.has_checks |= find_directive(str_from(line, 1), &directive) &&
                           directive.pattern.start < directive.pattern.end;
    }
    return side;
}

/* Returns the sign of the side to keep: `-` if the old side has any code, or else `+`. Returns NUL
 * if the text is not a diff. */
static char choose_side(struct paste *paste, struct str text) {
    struct side old = side_of(text, '-');
    struct side new = side_of(text, '+');
    paste->changes_only_checks =
        !old.has_code && !new.has_code && (old.has_checks || new.has_checks);
    bool has_old = paste->changes_only_checks ? old.has_checks : old.has_code;
    bool has_new = paste->changes_only_checks ? new.has_checks : new.has_code;
    paste->has_both_sides = has_old && has_new;
    if (!has_old && !has_new)
        return '\0';
    return has_old ? '-' : '+';
}

static struct str line_of_side(struct str line, char sign) {
    if (str_starts(line, "--- ") || str_starts(line, "+++ ") || str_starts(line, "@@") ||
        str_starts(line, "diff ") || str_starts(line, "index ") || str_starts(line, "\\ "))
        return str_of("");
    if (!char_in(str_peek(line, 0), "+- "))
        return line;
    return line.ptr[0] == sign || line.ptr[0] == ' ' ? str_from(line, 1) : str_of("");
}

/* Whether `line` is only an arrow, or only words such as "can be folded to:". */
static bool announces_result(struct str line) {
    line = str_trim(line);
    if (str_is_among(line, "=> ==> -> --> ---> \u2192"))
        return true;
    str_drop(&line, ":");
    return str_all(line, CHAR_LETTER | CHAR_BLANK) &&
           str_is_among(str_from(line, str_skip_back(line, line.len, CHAR_LETTER)),
                        "to into becomes");
}

/* Adds `line` without a remark such as `<-- here`, and with plain spaces for a web page's. */
static void add_plain_line(struct buf *out, struct str line) {
    if (!str_has_char(line, '"'))
        line.len = MIN(str_find(line, 0, " <- "), str_find(line, 0, " <--"));
    while (line.len > 0) {
        if (str_take(&line, "\u00a0")) {
            buf_add_char(out, ' ');
        } else {
            buf_add_char(out, line.ptr[0]);
            line = str_from(line, 1);
        }
    }
}

/* Copies `text` without Markdown's fences and marks of quotation. Code outside a function ends at a
 * fence or an arrow, since what it should become follows. */
static void remove_markdown(struct buf *out, struct str text) {
    bool has_function = str_contains(text, "define ") || str_contains(text, "func ");
    bool has_code = false;
    for (struct str line; line_take(&text, &line); buf_add_char(out, '\n')) {
        while (str_take(&line, "> ") || (str_is(line, ">") && str_take(&line, ">")))
            continue;
        bool is_fence = str_starts(str_trim(line), "```") || str_starts(str_trim(line), "~~~");
        if (has_code && !has_function && (is_fence || announces_result(line)))
            break;
        has_code |= str_starts(str_trim(line), "%") && looks_like_code(line);
        if (!is_fence)
            add_plain_line(out, line);
    }
}

static void add_directive(struct paste *paste, struct live_directive directive, struct str line) {
    size_t base = paste->checks.len;
    directive.line = (struct span){base, base + line.len};
    directive.prefix = (struct span){base + directive.prefix.start, base + directive.prefix.end};
    directive.pattern = (struct span){base + directive.pattern.start, base + line.len};
    if (directive.kind != DIRECTIVE_NOT)
        VEC_PUSH(&paste->directives, directive);
    buf_add(&paste->checks, line);
}

/* Checks for several commands may be interleaved. This keeps those with the prefix CHECK, those
 * with the first prefix that has a result, and all labels. */
static void keep_one_command(struct paste *paste) {
    struct str text = buf_str(&paste->checks);
    directive_vec *directives = &paste->directives;
    struct str chosen = str_of("");
    size_t kept = 0;
    for (size_t i = 0; i < directives->len; i++) {
        struct str prefix = str_at(text, directives->items[i].prefix);
        bool is_shared = str_is(prefix, "CHECK") || directives->items[i].kind == DIRECTIVE_LABEL;
        if (!is_shared && chosen.len == 0 &&
            str_contains(str_at(text, directives->items[i].pattern), " = "))
            chosen = prefix;
        if (is_shared || chosen.len == 0 || str_equal(prefix, chosen))
            directives->items[kept++] = directives->items[i];
    }
    directives->len = kept;
}

void paste_read(struct paste *paste, struct str text) {
    struct buf plain = {0};
    struct buf code = {0};
    remove_markdown(&plain, text);
    text = buf_str(&plain);
    char sign = choose_side(paste, text);
    size_t number = 1;
    for (struct str line; line_take(&text, &line); number++) {
        if (sign && str_peek(line, 0) == sign && looks_like_code(str_from(line, 1)))
            paste->last_changed_line = number;
        line = sign ? line_of_side(line, sign) : line;
        struct live_directive directive;
        if (find_directive(line, &directive))
            add_directive(paste, directive, line);
        else
            buf_add(&code, line);
        buf_add_char(&code, '\n');
        buf_add_char(&paste->checks, '\n');
    }
    keep_one_command(paste);
    alive_to_ir(&paste->code, buf_str(&code));
    buf_free(&plain);
    buf_free(&code);
}

void paste_free(struct paste *paste) {
    buf_free(&paste->code);
    buf_free(&paste->checks);
    free(paste->directives.items);
}
