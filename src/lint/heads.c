#include "llgrep/lint/heads.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/lit/markers.h"
#include "llgrep/lint/allow.h"

/* The words that a sentence about a test starts with, and that no pattern does. */
#define OPENING_WORDS                                                                              \
    "that the if whether is are was has have had does doesn't don't can can't cannot should "      \
    "shouldn't will won't would must may might we it its it's this these those there here an "     \
    "lines line directives directive checks prefix prefixes for only also but because since "      \
    "when where which how why needs uses supports requires with without of on below above"
#define COMMON_WORDS OPENING_WORDS " a at to in be as by so no all from do and or not"

bool has_filecheck_syntax(struct linter *linter, struct str text) {
    parts_parse(&linter->parts, text, (struct span){0, text.len}, false);
    for (size_t i = 0; i < linter->parts.len; i++)
        if (linter->parts.items[i].kind != PART_TEXT && !linter->parts.items[i].error)
            return true;
    return false;
}

bool is_sentence(struct str text) {
    size_t words = 0;
    size_t common = 0;
    for (struct str word; str_take_field(&text, ' ', &word);) {
        if (word.len == 0)
            continue;
        if (words++ == 0 && str_is_among_caseless(word, OPENING_WORDS))
            return true;
        if (str_is_among(word, COMMON_WORDS))
            common++;
    }
    return common >= 2 && common * 6 >= words;
}

bool is_remark(struct str word) {
    for (size_t start = 0, end; start < word.len; start = end + 1) {
        end = str_skip(word, start, CHAR_LETTER);
        if (str_is_among_caseless(str_slice(word, start, end),
                                  "TODO FIXME NOTE XXX COM DISABLED IGNORE XFAIL RUN"))
            return true;
    }
    return false;
}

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
    bool only_semicolons; /* after code, no other marker opens a comment */
    bool is_bare, has_rust_headers;
    const struct live_directive *above, *below;
};

/* A line whose first word with a colon is `COM:` is off, whatever follows. */
static void add_head(const struct head_search *search, struct span line, struct str content,
                     size_t start, bool opens_line) {
    struct linter *linter = search->linter;
    struct span word = {start, str_skip(content, start, CHAR_PREFIX)};
    if (word.start == word.end || lit_segment_at(document_script(linter->document), start))
        return;
    struct str text = str_at(content, word);
    bool has_colon = char_in(str_peek(content, word.end), ":{");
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

const struct map *linter_shown(struct linter *linter) {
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
    /* Outside a comment it takes a suffix and a colon, which no label of C can have. */
    struct str word = str_at(linter->text, head->word);
    return str_peek(linter->text, head->word.end) == ':' &&
           filecheck_without_suffix(word).len < word.len &&
           !outline_has_name_at(document_outline(linter->document), head->word.start);
}
