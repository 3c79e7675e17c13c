#include "llgrep/lint/heads.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/lit/markers.h"
#include "llgrep/lint/allow.h"

/* Where the comment after some code may start, or the end of `line`. */
static size_t trailing_marker(struct str line, size_t offset, bool only_semicolons) {
    if (only_semicolons)
        return str_find_char(line, offset, ';');
    for (; offset + 1 < line.len; offset++) {
        char c = line.ptr[offset];
        if (c == '/' ? char_in(line.ptr[offset + 1], "/*")
                     : is_marker(c) && char_is(line.ptr[offset + 1], CHAR_BLANK) &&
                           skip_markers(line, offset) < line.len &&
                           !str_has_lower_case(str_slice(line, offset, MIN(offset + 4, line.len))))
            return offset;
    }
    return line.len;
}

struct head_search {
    struct linter *linter;
    bool only_semicolons; /* The file is IR or MIR, so only `;` opens a comment after code. */
    bool is_bare;         /* The file has no known syntax, so any line may be a directive. */
    bool has_rust_headers;
    struct str own_marker; /* the comment marker of a file without a known syntax, or empty */
    const struct live_directive *above, *below; /* These enclose the lines that are searched. */
};

static void add_head(const struct head_search *search, struct span line, struct str content,
                     size_t start, bool opens_line) {
    struct linter *linter = search->linter;
    struct span word = {start, str_skip(content, start, CHAR_PREFIX)};
    if (word.start == word.end || lit_segment_at(document_script(linter->document), start))
        return;
    struct str text = str_at(content, word);
    bool has_colon = char_in(str_peek(content, word.end), ":{");
    /* The word is a prefix, such as COM, which switches off whatever follows. */
    if (str_peek(content, word.end) == ':' &&
        map_value(&document_prefixes(linter->document)->uses, text) != 0)
        return;
    /* An allow comment must not change the finding that it is there to silence. */
    if (linter_skip_allows(linter, line.start) > line.start)
        return;
    bool is_below =
        search->above && linter_skip_allows(linter, search->above->line.end) == line.start;
    bool is_above =
        search->below && linter_skip_allows(linter, line.end) == search->below->line.start;
    VEC_PUSH(&linter->heads, (struct head){word, line.start, content.len, opens_line,
                                           .above = is_below ? search->above : NULL,
                                           .below = is_above ? search->below : NULL});
    struct str prefix = filecheck_without_suffix(text);
    if (has_colon && prefix.len < text.len && prefix.len > 0)
        ++*map_put(&linter->shown, prefix);
}

static void search_line(const struct head_search *search, struct span line) {
    struct str text = search->linter->text;
    struct str content = str_upto(text, line_content(text, line).end);
    size_t first = str_skip(content, line.start, CHAR_BLANK);
    size_t start = skip_markers(content, first);
    if (start == first && search->is_bare &&
        str_starts_str(str_from(content, first), search->own_marker))
        start = skip_markers(content, first + search->own_marker.len);
    if (search->has_rust_headers && str_starts(str_from(content, first), "//@"))
        return;
    char c = str_peek(content, start);
    bool is_marked = start > first && (!search->only_semicolons || !char_in(text.ptr[first], "@!"));
    if (is_marked || (c >= 'A' && c <= 'Z') || search->is_bare)
        add_head(search, line, content, start, true);
    if (is_marked && (search->only_semicolons || start > first + 1))
        return;
    size_t marker = trailing_marker(content, start, search->only_semicolons);
    if (marker < content.len)
        add_head(search, line, content, skip_markers(content, marker), false);
}

/* A line of IR or MIR can have a head only if it has a semicolon, or if it opens with a capital or
 * with a marker other than `@` and `!`. This returns the start of the next such line in `lines`, or
 * their end. */
static size_t skip_code(struct str text, struct span lines) {
    size_t at = lines.start;
    for (uint64_t carry = 1; at < lines.end && at + LANES <= text.len; at += LANES) {
        lanes bytes = lanes_at(text.ptr + at);
        uint64_t leads = lanes_bits((bytes <= '!') | (bytes == '@'));
        /* The addition carries the bit of each newline over the blanks, `!` and `@` after it. */
        uint64_t firsts = (lanes_bits(bytes == '\n') + leads + carry) & ~leads;
        uint64_t openers = lanes_bits(lanes_between(bytes, '*', 'Z') | (bytes == '#'));
        uint64_t signs = (firsts & openers) | lanes_bits(bytes == ';');
        if (signs != 0) {
            at += (size_t)__builtin_ctzll(signs);
            break;
        }
        carry = firsts >> LANES;
    }
    return at < lines.end ? line_start(text, lines.start, at) : lines.end;
}

static void search_lines(const struct head_search *search, struct span lines) {
    struct str text = search->linter->text;
    bool may_skip =
        search->only_semicolons && !search->is_bare && !search->linter->document->exhaustive;
    while ((lines.start = may_skip ? skip_code(text, lines) : lines.start) < lines.end) {
        struct span line = {lines.start, line_after(text, lines.start)};
        search_line(search, line);
        lines.start = line.end;
    }
}

/* A RUN line that is switched off still shows which words are prefixes. */
static void take_disabled_commands(struct linter *linter) {
    for (size_t i = 0; i < linter->heads.len; i++) {
        const struct head *head = &linter->heads.items[i];
        struct str rest = str_slice(linter->text, head->word.end, head->line_end);
        for (size_t at = str_find_char(rest, 0, '-');
             at < rest.len && (at = str_find(rest, at, "-check-prefix")) < rest.len;) {
            at = str_skip(rest, at, CHAR_PREFIX);
            do {
                size_t start = MIN(at + 1, rest.len);
                at = str_skip(rest, start, CHAR_PREFIX);
                map_put(&linter->shown, str_slice(rest, start, at));
            } while (str_peek(rest, at) == ',');
        }
    }
}

static void find_heads(struct linter *linter) {
    const directive_vec *directives = document_directives(linter->document);
    const struct layout *layout = document_layout(linter->document);
    struct head_search search = {linter, .only_semicolons = !layout->has_other_language,
                                 .is_bare = layout->sections.items[0].syntax & SYNTAX_BARE,
                                 .has_rust_headers =
                                     document_prefixes(linter->document)->rust_headers.len > 0};
    search.own_marker =
        search.is_bare && !linter->is_frozen ? linter_run_marker(linter) : str_of("");
    linter->heads.len = 0;
    map_clear(&linter->shown);
    for (size_t i = 0; i <= directives->len; i++) {
        search.above = search.below;
        search.below = i < directives->len ? &directives->items[i] : NULL;
        struct span gap = {search.above ? search.above->line.end : 0,
                           search.below ? search.below->line.start : linter->text.len};
        if (gap.start < gap.end)
            search_lines(&search, gap);
    }
    take_disabled_commands(linter);
}

head_vec *linter_heads(struct linter *linter) {
    if (!linter->has_heads)
        find_heads(linter);
    linter->has_heads = true;
    return &linter->heads;
}

const struct map *linter_shown_prefixes(struct linter *linter) {
    linter_heads(linter);
    return &linter->shown;
}

bool head_is_placed(struct linter *linter, const struct head *head) {
    const struct token *token = linter_token_at(linter, head->word.start);
    if (!token || token->kind == TOKEN_COMMENT || token->kind == TOKEN_STRING)
        return token && token->kind == TOKEN_COMMENT;
    if (!head->opens_line)
        return false;
    const struct section *section = linter->lexer.section;
    if (section->syntax & SYNTAX_BARE)
        return true;
    /* Outside a comment it takes a suffix and a colon, which no label of C can have. Right below
     * a directive, `CHECK-` will do in place of the suffix. */
    struct str word = str_at(linter->text, head->word);
    return str_peek(linter->text, head->word.end) == ':' &&
           (filecheck_without_suffix(word).len < word.len ||
            (!linter->is_frozen && head->above && str_starts(word, "CHECK-"))) &&
           !outline_has_name_at(document_outline(linter->document), head->word.start);
}
