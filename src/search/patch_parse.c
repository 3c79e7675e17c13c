/* Reads a unified diff. Hunks are read by their counts, so no added line can pose as a header.
 * Text between files, such as a commit message, is passed over. */
#include "llgrep/search/patch.h"

#include "llgrep/base/lines.h"
#include "llgrep/base/quote.h"

#define CUT_SHORT "the patch is cut short"

struct parser {
    struct str rest;
    struct str line;
    size_t line_number;
    bool ends_in_newline;
    bool saw_diff;
    patch_vec *files;
    const char *error;
};

/* What the headers say about one file. */
struct header {
    struct buf path;
    bool exact;      /* the path has no prefix */
    bool renamed;    /* `path` is from `rename to` or `copy to` */
    bool irrelevant; /* deleted, a link or a submodule */
    bool is_git;
    bool whole; /* it needs no hunk to be complete */
};

static bool advance(struct parser *parser) {
    bool more = line_take(&parser->rest, &parser->line);
    parser->line_number += more;
    return more;
}

/* Moves to the next line if it starts with `prefix`, and leaves what follows that in `line`. */
static bool take_line(struct parser *parser, const char *prefix) {
    return str_starts(parser->rest, prefix) && advance(parser) && str_take(&parser->line, prefix);
}

static bool fail(struct parser *parser, const char *error) {
    parser->error = error;
    return false;
}

/* path = quoted | { byte } [ tab time ] */
static void set_path(struct header *header, struct str text) {
    struct str quoted = text;
    header->path.len = 0;
    if (unquote_git(&header->path, &quoted))
        return;
    header->path.len = 0;
    /* Blanks that belong to a path have a tab after them. Others would hide its ending. */
    size_t tab = str_find_char(text, 0, '\t');
    buf_add(&header->path,
            str_upto(text, tab < text.len ? tab : str_skip_back(text, tab, CHAR_BLANK)));
}

static struct patched_file *add_file(struct parser *parser, const struct header *header,
                                     enum patch_content content) {
    struct str path = buf_str(&header->path);
    parser->saw_diff = true;
    VEC_PUSH(parser->files, (struct patched_file){
                                .path = str_copy(path),
                                .has_prefix = !header->exact && str_peek(path, 1) == '/' &&
                                              char_is(path.ptr[0], CHAR_WORD),
                                .content = content,
                            });
    return VEC_LAST(parser->files);
}

/* range = start [ "," count ] */
static bool take_range(struct str *text, size_t *start, size_t *count) {
    *count = 1;
    return str_take_number(text, start) && *start < SIZE_MAX / 2 &&
           (!str_take(text, ",") || str_take_number(text, count));
}

/* hunk = "@@ -" range " +" range " @@" { ( " " | "-" | "+" | "\" ) text } */
static bool parse_hunk(struct parser *parser, struct patched_file *file, bool is_git) {
    size_t old_start;
    size_t old_left;
    size_t number;
    size_t new_left;
    struct str *line = &parser->line;
    if (!take_range(line, &old_start, &old_left) || !str_take(line, " +") ||
        !take_range(line, &number, &new_left) || !str_take(line, " @@") || (new_left && !number))
        return fail(parser, "this hunk header is malformed, or " CUT_SHORT);
    if (new_left && file->lines.len > 0 && number <= VEC_LAST(&file->lines)->number)
        return fail(parser, "this hunk is out of order");
    file->may_be_deleted = !is_git && number == 0;

    while (old_left > 0 || new_left > 0) {
        if (!advance(parser))
            return fail(parser, CUT_SHORT " in a hunk");
        /* Editors and mailers strip the space from an empty line of context. */
        char mark = (char)(line->len > 0 ? line->ptr[0] : ' ');
        bool in_old = mark == ' ' || mark == '-';
        bool in_new = mark == ' ' || mark == '+';
        if (mark != '\\' && (!(in_old || in_new) || old_left < in_old || new_left < in_new))
            return fail(parser,
                        "this line does not fit its hunk: the patch is damaged or cut short");
        /* A last line with no line end may have been cut, which the file will show. */
        bool may_be_cut = in_new && parser->rest.len == 0 && !parser->ends_in_newline;
        if (mark == '+' || may_be_cut)
            VEC_PUSH(&file->lines,
                     (struct patch_line){number, str_from(*line, line->len > 0), mark == '+'});
        old_left -= in_old;
        new_left -= in_new;
        number += in_new;
    }
    take_line(parser, "\\");
    if (take_line(parser, "+"))
        return fail(parser, "this added line is outside any hunk: the patch is damaged");
    return true;
}

/* changes = "--- " path "+++ " path hunk { hunk }, of which the first line has been read */
static bool parse_changes(struct parser *parser, struct header *header) {
    if (!take_line(parser, "+++ "))
        return fail(parser, CUT_SHORT ": no +++ line follows");
    if (!header->renamed)
        set_path(header, parser->line);
    header->irrelevant |= str_is(buf_str(&header->path), "/dev/null");
    struct patched_file *file = add_file(parser, header, PATCH_TEXT);
    if (!str_starts(parser->rest, "@@ -"))
        return fail(parser, CUT_SHORT ": no hunk follows");
    while (take_line(parser, "@@ -"))
        if (!parse_hunk(parser, file, header->is_git))
            return false;
    return true;
}

/* "Binary files " old " and " new " differ", after the first two words */
static void parse_binary(struct parser *parser, struct header *header) {
    struct str names = parser->line;
    names.len -= str_ends(names, " differ") ? strlen(" differ") : 0;
    size_t and = str_find(names, 0, " and ");
    if (!header->is_git && and < names.len)
        set_path(header, str_from(names, and+strlen(" and ")));
    add_file(parser, header, PATCH_BINARY);
}

/* The two paths after `diff --git` can be told apart only if they are quoted or of one length.
 * Otherwise the file was renamed, and a later line names it. */
static void parse_git_paths(struct header *header, struct str paths) {
    size_t middle = paths.len / 2;
    size_t quote = str_find(paths, 0, " \"");
    if (str_peek(paths, middle) != ' ' && quote < paths.len)
        middle = quote;
    struct str new_path = str_from(paths, MIN(middle + 1, paths.len));
    set_path(header, new_path);
    header->exact = str_equal(str_upto(paths, middle), new_path);
}

static bool is_link_or_submodule(struct str line) {
    return str_ends(line, " 120000") || str_ends(line, " 160000");
}

/* Whether an `index` line ends in the hash of an empty file, for which git writes no hunk. */
static bool makes_empty_file(struct str index) {
    return str_contains(index, "..e69d") || str_contains(index, "..473a");
}

static bool take_git_header_line(struct parser *parser, struct header *header) {
    if (take_line(parser, "rename to ") || take_line(parser, "copy to ")) {
        set_path(header, parser->line);
        header->exact = header->renamed = header->whole = true;
    } else if (take_line(parser, "deleted file mode")) {
        header->irrelevant = true;
    } else if (take_line(parser, "new file mode")) {
        header->irrelevant = is_link_or_submodule(parser->line);
    } else if (take_line(parser, "new mode")) {
        header->whole = true;
    } else if (take_line(parser, "index ")) {
        header->irrelevant |= is_link_or_submodule(parser->line);
        header->whole = header->irrelevant || makes_empty_file(parser->line);
    } else {
        return take_line(parser, "old mode") || take_line(parser, "rename from ") ||
               take_line(parser, "copy from ") || take_line(parser, "similarity index") ||
               take_line(parser, "dissimilarity index");
    }
    return true;
}

/* git-file = "diff --git " paths { header-line } [ changes | binary ] */
static bool parse_git_file(struct parser *parser, struct header *header) {
    header->is_git = true;
    parse_git_paths(header, parser->line);
    while (take_git_header_line(parser, header))
        continue;
    if (take_line(parser, "--- "))
        return parse_changes(parser, header);
    if (take_line(parser, "Binary files ") || take_line(parser, "GIT binary patch"))
        parse_binary(parser, header);
    else if (header->whole || line_after(parser->rest, 0) < parser->rest.len)
        add_file(parser, header, PATCH_TEXT);
    else
        return fail(parser, CUT_SHORT " in a header");
    return true;
}

/* "Only in " directory ": " name, after the first two words */
static void parse_omitted(struct parser *parser, struct header *header) {
    size_t colon = str_find(parser->line, 0, ": ");
    if (colon == parser->line.len)
        return;
    buf_add(&header->path, str_upto(parser->line, colon));
    buf_add_char(&header->path, '/');
    buf_add(&header->path, str_from(parser->line, colon + strlen(": ")));
    add_file(parser, header, PATCH_OMITTED);
}

/* Whether the last line of the input is, or begins like, a line that needs another after it. */
static bool is_loose_end(const struct parser *parser) {
    static const char *const openers[] = {"diff -", "--- ", "@@ -"};
    struct str line = parser->line;
    for (size_t i = 0; parser->rest.len == 0 && line.len > 0 && i < COUNT_OF(openers); i++)
        if (memcmp(line.ptr, openers[i], MIN(line.len, strlen(openers[i]))) == 0)
            return true;
    return false;
}

/* Reads what the current line opens, if anything. */
static bool parse_entry(struct parser *parser, struct header *header) {
    struct str *line = &parser->line;
    if (str_take(line, "diff --git "))
        return parse_git_file(parser, header);
    if (str_starts(*line, "--- ") && str_starts(parser->rest, "+++ "))
        return parse_changes(parser, header);
    if (str_starts(*line, "\033["))
        return fail(parser, "the patch is coloured; make it with --color=never");
    if (str_starts(*line, "diff --cc ") || str_starts(*line, "diff --combined "))
        return fail(parser, "this is the combined diff of a merge; diff against one parent");
    if (str_starts(*line, "@@ -") || str_starts(*line, "+++ "))
        return fail(parser, "this line belongs to no file: the patch is damaged");
    if (is_loose_end(parser))
        return fail(parser, CUT_SHORT);
    if (str_ends(*line, " differ") && str_take(line, "Binary files "))
        parse_binary(parser, header);
    else if (str_take(line, "Only in "))
        parse_omitted(parser, header);
    return true;
}

const char *patch_parse(patch_vec *files, struct str text, size_t *error_line) {
    struct parser parser = {.rest = text, .ends_in_newline = str_ends(text, "\n"), .files = files};
    while (!parser.error && advance(&parser)) {
        struct header header = {0};
        size_t before = files->len;
        parse_entry(&parser, &header);
        if (header.irrelevant && files->len > before) {
            free(VEC_LAST(files)->path);
            free(VEC_LAST(files)->lines.items);
            files->len--;
        }
        buf_free(&header.path);
    }
    *error_line = parser.error ? parser.line_number : 0;
    if (!parser.saw_diff && !parser.error && str_trim(text).len > 0)
        return "this is no unified diff; make one with git diff or diff -u";
    return parser.error;
}
