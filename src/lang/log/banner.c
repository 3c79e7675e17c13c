#include "llgrep/lang/log/banner.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"

#include <pthread.h>

static struct needle banner_start;

static void prepare_needle(void) {
    banner_start = needle_make(str_of(BANNER_WORD), false, '\0');
}

static struct span span_of(struct str text, struct str part) {
    assert(part.ptr >= text.ptr && part.ptr + part.len <= text.ptr + text.len);
    size_t start = (size_t)(part.ptr - text.ptr);
    return (struct span){start, start + part.len};
}

/* target = "[module]" | "(" functions ")" | function | "Loop " ...
 *        | "loop " ... " in function " function */
static void read_target(struct str text, struct str target, struct dump *dump) {
    static const char owner[] = " in function ";
    if (str_find(target, 0, owner) < target.len)
        target = str_from(target, str_find(target, 0, owner) + strlen(owner));
    else if (str_take(&target, "("))
        str_drop(&target, ")");
    if (str_is(target, "[module]") && dump->scope == DUMP_FUNCTIONS)
        dump->scope = DUMP_MODULE;
    else if (!str_has_char(target, ' ') && !str_is(target, "[module]"))
        dump->function = span_of(text, target);
}

/* subject = pass [ " (" argument ")" ] [ " on " target ] */
static void read_subject(struct str text, struct str subject, struct dump *dump) {
    size_t on = str_find(subject, 0, " on ");
    if (on < subject.len &&
        (!str_ends(subject, ")") || str_peek(subject, on + strlen(" on ")) == '(')) {
        read_target(text, str_from(subject, on + strlen(" on ")), dump);
        subject.len = on;
    }
    size_t open = str_skip_back(subject, subject.len - MIN(subject.len, 1), CHAR_NAME);
    if (str_ends(subject, ")") && str_ends(str_upto(subject, open), " (")) {
        dump->argument = span_of(text, str_slice(subject, open, subject.len - 1));
        subject.len = open - strlen(" (");
    }
    dump->pass = span_of(text, subject);
}

/* title = ( "Dump After " | "Dump Before " | "Deleted After " | "Pass " ) subject [ remark ]
 *       | "Dump At Start" */
static bool read_title(struct str text, struct str title, struct dump *dump) {
    dump->scope = DUMP_FUNCTIONS;
    dump->is_before = str_take(&title, "Dump Before ");
    if (str_starts(title, "Dump At Start")) {
        dump->scope = DUMP_MODULE;
        return true;
    }
    if (str_take(&title, "Deleted After "))
        dump->scope = DUMP_DELETED;
    else if (str_take(&title, "Pass "))
        dump->scope = DUMP_NOTHING;
    else if (!dump->is_before && !str_take(&title, "Dump After "))
        return false;
    if (str_drop(&title, " omitted because no change") || str_drop(&title, " filtered out") ||
        str_drop(&title, " ignored") || str_drop(&title, " invalidated"))
        dump->scope = DUMP_NOTHING;
    /* With this remark the pass has deleted its loop or function, and the dump shows what is
     * left. */
    str_drop(&title, " (invalidated)");
    read_subject(text, title, dump);
    return true;
}

/* A diff's first line has a sign or a blank before a label or an instruction. Other dumps may open
 * with a blank too: one that is indented, and one that says ` (loop: %5)` before its function. */
static bool starts_like_diff(struct str text, const struct dump *dump, struct str body) {
    if (body.len == 0 || text.ptr[dump->banner.start] != '*')
        return false;
    return str_starts(body, DIFF_HEADING) || char_in(body.ptr[0], "+-\033") ||
           (body.ptr[-1] == ' ' && !char_in(body.ptr[0], "(;") && !str_starts(body, "define "));
}

/* A loop, a module or a diff shows what it is in its first line. */
static void read_body(struct str text, struct dump *dump) {
    struct str body = str_from(text, str_skip(text, dump->banner.end, CHAR_SPACE));
    if (!dump_shows_code(dump))
        return;
    if (str_starts(body, "; Preheader:") || str_starts(body, "; Loop:"))
        dump->scope = DUMP_LOOP;
    else if (str_starts(body, "; ModuleID"))
        dump->scope = DUMP_MODULE;
    else
        dump->is_diff = starts_like_diff(text, dump, body);
}

/* banner = [ ";" | "#" ] BANNER_START title " ***" */
static bool read_banner(struct str text, struct span line, struct dump *dump) {
    size_t start = str_find(str_upto(text, line.end), line.start, BANNER_START);
    if (start == line.end)
        return false;
    struct str lead = str_trim(str_slice(text, line.start, start));
    struct str rest = str_slice(text, start + strlen(BANNER_START), line.end);
    size_t close = str_find(rest, 0, " ***");
    *dump = (struct dump){.extent = {line.start, text.len}, .banner = line};
    if (!(lead.len == 0 || str_is(lead, ";") || str_is(lead, "#")) || close == rest.len ||
        !read_title(text, str_upto(rest, close), dump))
        return false;
    struct str after = str_from(rest, close + strlen(" ***"));
    if (str_starts(after, "define ") || str_starts(after, "declare "))
        dump->banner.end = span_of(text, after).start;
    read_body(text, dump);
    return true;
}

/* The aliases of a dump come before its operation. */
static bool starts_with_module(struct str body) {
    for (struct str line; line_take(&body, &line);)
        if (line.len > 0 && !char_in(line.ptr[0], "#!"))
            return str_starts(line, "module ") || str_starts(line, "\"builtin.module\"");
    return false;
}

/* mlir-banner = "// -----// IR Dump " ( "After " | "Before " ) pass [ " Failed" ]
 *               [ " (" argument ")" | ": " argument [ "{" options "}" ] ]
 *               [ " ('" operation ")" ] " //----- //" */
static bool read_mlir_banner(struct str text, struct span line, struct dump *dump) {
    struct str title = str_trim(str_at(text, line));
    *dump = (struct dump){{line.start, text.len}, line, .is_mlir = true};
    if (!str_take(&title, "// -----// IR Dump ") || !str_drop(&title, " //----- //"))
        return false;
    dump->is_before = str_take(&title, "Before ");
    if (!dump->is_before && !str_take(&title, "After "))
        return false;
    /* With --mlir-print-ir-module-scope, the banner names an operation and the dump has the whole
     * module. */
    size_t operation = str_find(title, 0, " ('");
    bool is_module = operation < title.len || starts_with_module(str_from(text, line.end));
    dump->scope = is_module ? DUMP_MODULE : DUMP_FUNCTIONS;
    title.len = operation;
    size_t colon = str_find(title, 0, ": ");
    size_t argument = MIN(colon, str_find(title, 0, " ("));
    if (argument < title.len)
        dump->argument =
            span_of(text, str_slice(title, argument + 2, str_skip(title, argument + 2, CHAR_NAME)));
    title.len = argument;
    str_drop(&title, " Failed");
    dump->pass = span_of(text, title);
    return true;
}

bool banner_find(struct str text, size_t offset, struct dump *dump) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_needle);
    struct span line = {offset, offset};
    for (size_t start; (start = needle_find(&banner_start, text, line.end)) < text.len;) {
        line = line_around(text, line.end, start);
        if (read_banner(text, line, dump) || read_mlir_banner(text, line, dump))
            return true;
    }
    return false;
}

bool dump_lacks_function(struct str text, const struct dump *dump) {
    return dump->function.start == dump->function.end && dump->scope != DUMP_MODULE &&
           (dump->scope == DUMP_LOOP ||
            str_contains(str_at(text, dump->banner), " Loop at depth "));
}
