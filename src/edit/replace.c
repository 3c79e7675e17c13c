/* --replace: turns each match into edits, with a template. */
#include "llgrep/base/lines.h"
#include "llgrep/edit/proposal.h"
#include "llgrep/edit/template.h"

/* A lexer that starts when it is first needed, and the last token that it gave. */
struct cursor {
    struct lexer lexer;
    struct token token;
};

struct replacer {
    struct proposal *proposal;
    struct str text;
    struct cursor code, checks;
    struct buf new;
};

static bool starts_line(struct str text, size_t offset) {
    return offset == 0 || text.ptr[offset - 1] == '\n';
}

static bool ends_line(struct str text, size_t offset) {
    while (str_peek(text, offset) == '\r')
        offset++;
    return offset == text.len || text.ptr[offset] == '\n';
}

/* Widens `gap` over the blanks on one side, if they would be doubled or left dangling. Indentation
 * stays, and so does the wider of two runs of blanks. */
static struct span with_blanks(struct str text, struct span gap) {
    size_t start = str_skip_back(text, gap.start, CHAR_BLANK);
    size_t end = str_skip(text, gap.end, CHAR_BLANK);
    if (ends_line(text, end))
        return (struct span){start, end};
    if (end == gap.end)
        return (struct span){
            !starts_line(text, start) && char_in(text.ptr[end], ",)]>") ? start : gap.start, end};
    if (starts_line(text, start) || (start == gap.start ? char_in(text.ptr[start - 1], "([<")
                                                        : gap.start - start >= end - gap.end))
        return (struct span){gap.start, end};
    return (struct span){start, gap.end};
}

/* Joins the deletions that have only blanks between them, and widens each over spare blanks. */
static void widen_deletions(struct edits *edits, struct str text) {
    struct edit *items = edits->list.items;
    size_t count = edits->list.len;
    edits->list.len = 0;
    for (size_t i = 0; i < count; i++) {
        struct edit edit = items[i];
        if (edit.new.start == edit.new.end && edit.old.start < edit.old.end) {
            while (i + 1 < count &&
                   items[i + 1].new.start == items[i + 1].new.end &&items[i + 1].old.start >=
                                                 edit.old.end &&items[i + 1].old.start <=
                                                 str_skip(text, edit.old.end, CHAR_BLANK))
                edit.old.end = items[++i].old.end;
            edit.old = with_blanks(text, edit.old);
        }
        items[edits->list.len++] = edit;
    }
}

static bool is_in_one_place(struct str text, const struct match *match) {
    struct span span = match->span;
    return !(match->details && match->details->is_indirect) &&
           !str_has_char(str_at(text, span), '\n') &&
           (span.start == span.end || !ends_line(text, span.end - 1));
}

static bool is_in_directive(struct document *document, size_t offset) {
    const directive_vec *directives = document_directives(document);
    size_t count = VEC_COUNT_BELOW(directives, pattern.start, offset + 1);
    return count > 0 && offset <= directives->items[count - 1].pattern.end;
}

/* A term that reads code passes over comments, so `code:"i8 undef"` also matches where one stands
 * between the two words. The new text must then have that comment too, as it does through `$0`. */
static bool loses_comment(struct replacer *replacer, const struct match *match) {
    enum value_meaning meaning = fields[match->term->field].meaning;
    /* One word has no room for a comment, but a regex sees blanks in place of a comment's words. */
    bool is_word =
        match->term->kind != VALUE_REGEX && str_all(str_at(replacer->text, match->span), CHAR_NAME);
    if (is_word || (meaning != MEANS_TOKENS && meaning != MEANS_ATTRIBUTE))
        return false;
    struct document *document = replacer->proposal->file->document;
    bool is_checked = match->term->sees_checks && is_in_directive(document, match->span.start);
    struct cursor *cursor = is_checked ? &replacer->checks : &replacer->code;
    struct token *token = &cursor->token;
    if (!cursor->lexer.lex)
        cursor->lexer = document_lexer(is_checked ? document_checked_code(document) : document);
    for (size_t at = match->span.start; at == match->span.start || at < match->span.end;
         at = token->span.end) {
        if ((token->span.end <= at && !lexer_seek(&cursor->lexer, at, token)) ||
            token->span.start >= match->span.end)
            break;
        struct str comment = str_at(replacer->text, token->span);
        if (token->kind == TOKEN_COMMENT &&
            !memmem(buf_str(&replacer->new).ptr, replacer->new.len, comment.ptr, comment.len))
            return true;
    }
    return false;
}

/* Adds the edits of one match, or a refusal. */
static void replace_match(struct replacer *replacer, const struct match *match) {
    struct proposal *proposal = replacer->proposal;
    replacer->new.len = 0;
    template_expand(&replacer->new, proposal->template, match, str_at(replacer->text, match->span));
    if (!is_in_one_place(replacer->text, match))
        proposal_say(proposal, &proposal->refusals, match->span.start,
                     "the match of %s: is not all written here, but on other lines, in a DEFINE or "
                     "in an attribute group; the file is left alone. Try code: or full:",
                     fields[match->term->field].name);
    else if (loses_comment(replacer, match))
        proposal_say(proposal, &proposal->refusals, match->span.start,
                     "the edit would lose a comment inside the match, so the file is left alone. "
                     "Move the comment, or replace less");
    else
        edits_add(&proposal->edits, match->span, buf_str(&replacer->new));
}

void propose_replacements(struct proposal *proposal) {
    const match_vec *matches = proposal->file->matches;
    struct replacer replacer = {proposal, .text = proposal->file->text};
    /* Where several terms match the same bytes, the first gives the groups. */
    for (size_t i = 0; i < matches->len; i++)
        if (matches->items[i].term &&
            (i == 0 || !span_equal(matches->items[i - 1].span, matches->items[i].span)))
            replace_match(&replacer, &matches->items[i]);
    if (proposal->refusals.len > 0)
        proposal->edits.list.len = 0;
    widen_deletions(&proposal->edits, replacer.text);
    buf_free(&replacer.new);
}
