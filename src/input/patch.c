/* Hunks are read by their counts, so no added line can pose as a header. Text between entries, such
 * as a commit message, is passed over.
 *
 * A function with a rule of the grammar above it is called after the rule's first string has been
 * taken from the line. */
#include "llgrep/input/patch.h"

#include "llgrep/base/lines.h"
#include "llgrep/input/patch_header.h"

#define CUT_SHORT "the patch is cut short"

struct parser {
    struct str rest;
    struct str line;
    size_t line_number;
    bool ends_in_newline;
    bool saw_diff;
    bool in_message; /* We are between the start of a commit and its first entry. */
    const char *error;
};

/* An entry while it is read. */
struct draft {
    struct patch_entry entry;
    struct buf old_path, new_path, source_path;
    bool is_entry; /* What has been read does change a file. */
    bool is_git;
    bool is_link;    /* It is a symbolic link or a submodule. */
    bool needs_hunk; /* Its header announces lines, so a hunk must follow. */
    bool is_exact_copy;
};

static bool advance(struct parser *parser) {
    if (!line_take(&parser->rest, &parser->line))
        return false;
    parser->line_number++;
    return true;
}

/* Moves to the next line if it starts with `prefix`, and leaves what follows that in `line`. */
static bool take_line(struct parser *parser, const char *prefix) {
    return str_starts(parser->rest, prefix) && advance(parser) && str_take(&parser->line, prefix);
}

static bool fail(struct parser *parser, const char *error) {
    parser->error = error;
    return false;
}

/* A last line without a newline may be cut short. It may also be whole, because a shell's `$(...)`
 * drops the last newline. */
static bool line_may_be_cut(const struct parser *parser) {
    return parser->rest.len == 0 && !parser->ends_in_newline;
}

/* The lines of one side of a hunk that have yet to be read. */
struct hunk_range {
    size_t number, left;
};

/* range = start [ "," count ] */
static bool take_range(struct str *text, struct hunk_range *range) {
    range->left = 1;
    return str_take_number(text, &range->number) && range->number < SIZE_MAX / 2 &&
           (!str_take(text, ",") || str_take_number(text, &range->left));
}

static bool is_out_of_order(const patch_line_vec *lines, struct hunk_range range) {
    return range.left > 0 && lines->len > 0 && range.number <= VEC_LAST(lines)->number;
}

static void add_line(const struct parser *parser, patch_line_vec *lines, struct hunk_range *range,
                     bool changed) {
    struct str text = str_from(parser->line, MIN(parser->line.len, 1));
    VEC_PUSH(lines, (struct patch_line){range->number, text, changed, line_may_be_cut(parser)});
    range->number++;
    range->left--;
}

/* hunk = "@@ -" range " +" range " @@" { ( " " | "-" | "+" | "\" ) text } */
static bool parse_hunk(struct parser *parser, struct draft *draft) {
    struct patch_entry *entry = &draft->entry;
    struct hunk_range old;
    struct hunk_range new;
    struct str *line = &parser->line;
    if (!take_range(line, &old) || !str_take(line, " +") || !take_range(line, &new) ||
        !str_take(line, " @@") || (new.left && !new.number))
        return fail(parser, "this hunk header is malformed, or " CUT_SHORT);
    if (is_out_of_order(&entry->new_lines, new))
        return fail(parser, "this hunk is out of order");
    entry->may_be_deleted = !draft->is_git && new.number == 0;

    while (old.left > 0 || new.left > 0) {
        if (!advance(parser))
            return fail(parser, CUT_SHORT " in a hunk");
        /* Editors and mailers strip the space from an empty line of context. */
        char mark = (char)(line->len > 0 ? line->ptr[0] : ' ');
        bool in_old = mark == ' ' || mark == '-';
        bool in_new = mark == ' ' || mark == '+';
        if (mark != '\\' && (!(in_old || in_new) || (in_old && !old.left) || (in_new && !new.left)))
            return fail(parser,
                        "this line does not fit its hunk: the patch is damaged or cut short");
        if (in_old)
            add_line(parser, &entry->old_lines, &old, !in_new);
        if (in_new)
            add_line(parser, &entry->new_lines, &new, !in_old);
    }
    take_line(parser, "\\");
    if (take_line(parser, "+"))
        return fail(parser, "this added line is outside any hunk: the patch is damaged");
    return true;
}

/* Takes the path of a `---` or `+++` line. /dev/null means that the file is absent on that side, so
 * the entry's action is `if_absent`. */
static void take_side(struct draft *draft, struct buf *path, struct str text,
                      enum patch_action if_absent) {
    struct buf named = {0};
    header_read_path(&named, text);
    if (str_is(buf_str(&named), "/dev/null")) {
        draft->entry.action = if_absent;
    } else if (draft->source_path.len == 0) {
        path->len = 0;
        buf_add(path, buf_str(&named));
    }
    buf_free(&named);
}

/* changes = "--- " path "+++ " path hunk { hunk } */
static bool parse_changes(struct parser *parser, struct draft *draft) {
    take_side(draft, &draft->old_path, parser->line, PATCH_CREATES);
    if (!take_line(parser, "+++ "))
        return fail(parser, CUT_SHORT ": no +++ line follows");
    take_side(draft, &draft->new_path, parser->line, PATCH_DELETES);
    draft->is_entry = true;
    if (!str_starts(parser->rest, "@@ -"))
        return fail(parser, CUT_SHORT ": no hunk follows");
    while (take_line(parser, "@@ -"))
        if (!parse_hunk(parser, draft))
            return false;
    return true;
}

/* binary = "Binary files " old " and " new " differ" */
static void parse_binary(const struct parser *parser, struct draft *draft) {
    struct str names = parser->line;
    str_drop(&names, " differ");
    size_t joint = str_find(names, 0, " and ");
    if (!draft->is_git && joint < names.len)
        header_read_path(&draft->new_path, str_from(names, joint + strlen(" and ")));
    draft->entry.content = PATCH_BINARY;
    draft->is_entry = true;
}

static bool is_link_or_submodule(struct str line) {
    return str_ends(line, " 120000") || str_ends(line, " 160000");
}

/* git writes no hunk for an empty file. These are its hashes, by SHA-1 and by SHA-256. */
static bool is_empty_hash(struct str hash) {
    return str_starts(hash, "e69d") || str_starts(hash, "473a");
}

/* index = "index " hash ".." hash [ " " mode ] */
static void take_index(struct draft *draft, struct str line) {
    struct patch_entry *entry = &draft->entry;
    draft->is_link |= is_link_or_submodule(line);
    entry->old_hash = str_upto(line, str_skip(line, 0, CHAR_HEX));
    line = str_from(line, entry->old_hash.len);
    str_take(&line, "..");
    entry->new_hash = str_upto(line, str_skip(line, 0, CHAR_HEX));
    bool of_empty_file =
        is_empty_hash(entry->action == PATCH_DELETES ? entry->old_hash : entry->new_hash);
    draft->needs_hunk = !of_empty_file || entry->old_hash.len != entry->new_hash.len;
}

/* Takes the path of a `rename to` or `copy to` line. `paths` is what follows `diff --git`. */
static void take_target(const struct parser *parser, struct draft *draft, struct str paths) {
    struct str target = parser->line;
    header_read_path(&draft->new_path, target);
    draft->needs_hunk = !draft->is_exact_copy;
    if (!line_may_be_cut(parser))
        return;
    /* The `diff --git` line ends with the same path, so it shows whether this one is whole. */
    bool quoted = str_take(&target, "\"");
    size_t unexplained = paths.len - MIN(paths.len, target.len + draft->source_path.len);
    bool whole = target.len > 0 && paths.len > target.len &&
                 str_equal(str_from(paths, paths.len - target.len), target) &&
                 (quoted ? str_ends(target, "\"") : unexplained <= strlen("a/ b/"));
    draft->needs_hunk |= !whole;
}

static bool take_git_header_line(struct parser *parser, struct draft *draft, struct str paths) {
    struct patch_entry *entry = &draft->entry;
    if (take_line(parser, "rename from ")) {
        entry->action = PATCH_RENAMES;
        header_read_path(&draft->source_path, parser->line);
    } else if (take_line(parser, "copy from ")) {
        entry->action = PATCH_COPIES;
        header_read_path(&draft->source_path, parser->line);
    } else if (take_line(parser, "rename to ") || take_line(parser, "copy to ")) {
        take_target(parser, draft, paths);
    } else if (take_line(parser, "deleted file mode")) {
        entry->action = PATCH_DELETES;
        draft->is_link = is_link_or_submodule(parser->line);
    } else if (take_line(parser, "new file mode")) {
        entry->action = PATCH_CREATES;
        draft->is_link = is_link_or_submodule(parser->line);
    } else if (take_line(parser, "new mode ")) {
        draft->needs_hunk = parser->line.len < strlen("100644");
    } else if (take_line(parser, "similarity index")) {
        draft->is_exact_copy = str_contains(parser->line, "100%");
        draft->needs_hunk = true;
    } else if (take_line(parser, "index ")) {
        take_index(draft, parser->line);
    } else {
        return take_line(parser, "old mode") || take_line(parser, "dissimilarity index");
    }
    return true;
}

/* Whether all that is left of the patch is one line without its newline. */
static bool cut_line_follows(const struct parser *parser) {
    return parser->rest.len > 0 && !str_has_char(parser->rest, '\n');
}

/* git-entry = "diff --git " paths { header-line } [ changes | binary ] */
static bool parse_git_entry(struct parser *parser, struct draft *draft) {
    struct str paths = parser->line;
    draft->is_git = draft->needs_hunk = true;
    header_read_git_paths(&draft->old_path, &draft->new_path, paths);
    while (take_git_header_line(parser, draft, paths))
        continue;
    if (take_line(parser, "--- "))
        return parse_changes(parser, draft);
    if (take_line(parser, "Binary files ")) {
        parse_binary(parser, draft);
        return str_ends(parser->line, " differ") || fail(parser, CUT_SHORT " in a header");
    }
    if (take_line(parser, "GIT binary patch")) {
        parse_binary(parser, draft);
        return true;
    }
    /* `git diff -w` and -D leave hunks out, so only the end of the patch proves a cut. */
    bool at_end = line_after(parser->rest, 0) == parser->rest.len;
    bool hunk_left_out = draft->entry.action == PATCH_DELETES && draft->entry.new_hash.len > 0 &&
                         parser->rest.len == 0 && parser->ends_in_newline;
    if (cut_line_follows(parser) || (draft->needs_hunk && at_end && !hunk_left_out))
        return fail(parser, CUT_SHORT " in a header");
    draft->is_entry = true;
    return true;
}

/* omitted = "Only in " directory ": " name */
static void parse_omitted(const struct parser *parser, struct draft *draft) {
    size_t colon = str_find(parser->line, 0, ": ");
    if (colon == parser->line.len)
        return;
    buf_add(&draft->new_path, str_upto(parser->line, colon));
    buf_add_char(&draft->new_path, '/');
    buf_add(&draft->new_path, str_from(parser->line, colon + strlen(": ")));
    draft->entry.content = PATCH_OMITTED;
    draft->is_entry = true;
}

/* Whether the patch ends with a line that opens an entry or a hunk, or with the start of one. */
static bool is_loose_end(const struct parser *parser) {
    static const char *const openers[] = {"diff -", "--- ", "@@ -"};
    struct str line = parser->line;
    for (size_t i = 0; parser->rest.len == 0 && line.len > 0 && i < COUNT_OF(openers); i++)
        if (memcmp(line.ptr, openers[i], MIN(line.len, strlen(openers[i]))) == 0)
            return true;
    return false;
}

/* Whether `line` opens a commit of `git log` or `git format-patch`, or any other mail. */
static bool opens_message(struct str line) {
    if (str_take(&line, "commit ") || str_take(&line, "From "))
        return str_skip(line, 0, CHAR_HEX) >= 7;
    return str_starts(line, "Subject: ");
}

/* Whether `text` opens with git's table of changed files, a blank line and an entry. */
static bool opens_with_diffstat(struct str text) {
    bool has_total = false;
    struct str line = text;
    while (line_take(&text, &line) && str_starts(line, " "))
        has_total |= str_contains(line, " changed");
    return has_total && line.len == 0 && str_starts(text, "diff --git ");
}

/* A mail's message may quote a whole diff, which must not be read as part of the patch. git's table
 * of changed files marks the end of the message, so this skips to that table if there is one. */
static void skip_message(struct parser *parser) {
    struct parser ahead = *parser;
    while (advance(&ahead) && !(opens_message(ahead.line) && str_starts(ahead.line, "From "))) {
        if (str_is(ahead.line, "---") && opens_with_diffstat(ahead.rest)) {
            *parser = ahead;
            return;
        }
    }
}

static bool hunk_follows(struct str rest) {
    return str_starts(rest, "+++ ") && str_starts(str_from(rest, line_after(rest, 0)), "@@ -");
}

/* Reads the entry or the message that starts at the current line, if one does. */
static bool parse_entry(struct parser *parser, struct draft *draft) {
    struct str *line = &parser->line;
    bool in_message = parser->in_message;
    if (str_take(line, "diff --git "))
        return parse_git_entry(parser, draft);
    if ((in_message ? hunk_follows(parser->rest) : str_starts(parser->rest, "+++ ")) &&
        str_take(line, "--- "))
        return parse_changes(parser, draft);
    if (str_starts(*line, "\033["))
        return fail(parser, "the patch is coloured; make it with --color=never");
    if (str_starts(*line, "diff --cc ") || str_starts(*line, "diff --combined "))
        return fail(parser, "this is the combined diff of a merge; diff against one parent");
    if (!in_message && (str_starts(*line, "@@ -") || str_starts(*line, "+++ ")))
        return fail(parser, "this line belongs to no file: the patch is damaged");
    if (is_loose_end(parser))
        return fail(parser, CUT_SHORT);
    if (opens_message(*line)) {
        parser->in_message = true;
        if (str_starts(*line, "From "))
            skip_message(parser);
    } else if (!in_message && str_ends(*line, " differ") && str_take(line, "Binary files ")) {
        parse_binary(parser, draft);
    } else if (!in_message && str_take(line, "Only in ")) {
        parse_omitted(parser, draft);
    }
    return true;
}

static void free_entry(struct patch_entry *entry) {
    free(entry->path);
    free(entry->source_path);
    free(entry->old_lines.items);
    free(entry->new_lines.items);
}

static void finish_draft(struct draft *draft, patch_vec *entries) {
    struct patch_entry *entry = &draft->entry;
    struct str old_path = buf_str(&draft->old_path);
    struct str new_path = draft->new_path.len > 0 ? buf_str(&draft->new_path) : old_path;
    entry->path = str_copy(new_path);
    if (entry->action == PATCH_RENAMES || entry->action == PATCH_COPIES)
        entry->source_path = str_copy(buf_str(&draft->source_path));
    else
        entry->prefix_len = header_prefix_length(old_path, str_of(entry->path), draft->is_git);
    if (draft->is_entry && !draft->is_link)
        VEC_PUSH(entries, *entry);
    else
        free_entry(entry);
    buf_free(&draft->old_path);
    buf_free(&draft->new_path);
    buf_free(&draft->source_path);
}

const char *patch_parse(patch_vec *entries, struct str text, size_t *error_line) {
    struct parser parser = {.rest = text, .ends_in_newline = str_ends(text, "\n")};
    while (!parser.error && advance(&parser)) {
        struct draft draft = {.entry = {.old_hash = str_of(""), .new_hash = str_of("")}};
        parse_entry(&parser, &draft);
        if (draft.is_entry) {
            parser.saw_diff = true;
            parser.in_message = false;
        }
        finish_draft(&draft, entries);
    }
    *error_line = parser.error ? parser.line_number : 0;
    if (!parser.saw_diff && !parser.error && str_trim(text).len > 0)
        return "this is no unified diff; make one with git diff or diff -u";
    return parser.error;
}

void patch_free(patch_vec *entries) {
    for (size_t i = 0; i < entries->len; i++)
        free_entry(&entries->items[i]);
    free(entries->items);
}
