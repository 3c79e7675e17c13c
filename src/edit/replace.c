/* --replace: turns each match into edits, with a template. */
#include "llgrep/base/lines.h"
#include "llgrep/edit/proposal.h"
#include "llgrep/edit/rewrite.h"
#include "llgrep/edit/template.h"

/* A lexer that starts when it is first needed, and the last token that it gave. */
struct cursor {
    struct lexer lexer;
    struct token token;
    size_t passed; /* It cannot give the tokens before this offset any more. */
};

/* One edit that a match asks for. */
struct wish {
    struct edit edit;
    size_t match; /* This is an index into the file's matches. */
};

struct replacer {
    struct proposal *proposal;
    struct str text;
    struct cursor code, checks;
    struct buf new;
    struct rewriter rewriter;
    VEC(struct wish) wishes;
};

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

/* Whether `old` has a comment that `new` lacks. It is fastest if the offsets rise. */
static bool loses_comment(struct replacer *replacer, struct span old, struct str new,
                          bool is_checked) {
    struct document *document = replacer->proposal->file->document;
    struct cursor *cursor = is_checked ? &replacer->checks : &replacer->code;
    struct token *token = &cursor->token;
    if (!cursor->lexer.lex || old.start < cursor->passed)
        *cursor = (struct cursor){
            .lexer = document_lexer(is_checked ? document_checked_code(document) : document)};
    for (size_t at = old.start; at == old.start || at < old.end; at = token->span.end) {
        cursor->passed = at;
        if ((token->span.end <= at && !lexer_seek(&cursor->lexer, at, token)) ||
            token->span.start >= old.end)
            break;
        if (token->kind == TOKEN_COMMENT && !str_has_part(new, str_at(replacer->text, token->span)))
            return true;
    }
    return false;
}

/* A term that reads code passes over comments, so `code:"i8 undef"` also matches where one stands
 * between the two words. The new text must then have that comment too, as it does through `$0`. */
static bool match_loses_comment(struct replacer *replacer, const struct match *match) {
    enum value_meaning meaning = fields[match->term->field].meaning;
    /* A match of one word cannot hold a comment, unless a regex has matched inside one. */
    bool is_word =
        match->term->kind != VALUE_REGEX && str_all(str_at(replacer->text, match->span), CHAR_NAME);
    if (is_word || (meaning != MEANS_TOKENS && meaning != MEANS_ATTRIBUTE))
        return false;
    struct document *document = replacer->proposal->file->document;
    return loses_comment(replacer, match->span, buf_str(&replacer->new),
                         match->term->sees_checks && is_in_directive(document, match->span.start));
}

static void refuse_lost_comment(struct proposal *proposal, size_t offset) {
    proposal_say(proposal, &proposal->refusals, offset,
                 "the edit would lose a comment inside the match, so the file is left alone. "
                 "Move the comment, or replace less");
}

static void add_wish(struct replacer *replacer, const struct match *match, struct splice splice) {
    struct proposal *proposal = replacer->proposal;
    edits_add(&proposal->edits, splice.old, splice.new);
    VEC_PUSH(&replacer->wishes,
             (struct wish){proposal->edits.list.items[--proposal->edits.list.len],
                           (size_t)(match - proposal->file->matches->items)});
}

/* Adds the edit of one match, or a refusal. */
static void replace_text(struct replacer *replacer, const struct match *match) {
    struct proposal *proposal = replacer->proposal;
    replacer->new.len = 0;
    template_expand(&replacer->new, proposal->template, match, str_at(replacer->text, match->span));
    if (!is_in_one_place(replacer->text, match))
        proposal_say(proposal, &proposal->refusals, match->span.start,
                     "the match of %s: is not all written here, but on other lines, in a DEFINE or "
                     "in an attribute group; the file is left alone. Try code: or full:",
                     fields[match->term->field].name);
    else if (match_loses_comment(replacer, match))
        refuse_lost_comment(proposal, match->span.start);
    else
        add_wish(replacer, match, (struct splice){match->span, buf_str(&replacer->new)});
}

static void replace_instruction(struct replacer *replacer, const struct match *match) {
    struct proposal *proposal = replacer->proposal;
    const char *refusal = rewrite_instruction(&replacer->rewriter, match, proposal->template);
    if (refusal)
        proposal_say(proposal, &proposal->refusals, match->span.start, "%s; the file is left alone",
                     refusal);
    for (size_t i = 0; !refusal && i < replacer->rewriter.splices.len; i++) {
        struct splice splice = replacer->rewriter.splices.items[i];
        struct str old = str_at(replacer->text, splice.old);
        if (!match->details->instruction->is_checked &&
            (str_has_char(old, ';') || str_has_char(old, '/')) &&
            loses_comment(replacer, splice.old, splice.new, false))
            refuse_lost_comment(proposal, match->span.start);
        add_wish(replacer, match, splice);
    }
}

static int compare_wishes(const void *left, const void *right) {
    const struct wish *a = left;
    const struct wish *b = right;
    if (a->edit.old.start != b->edit.old.start)
        return compare_sizes(a->edit.old.start, b->edit.old.start);
    return a->edit.old.end != b->edit.old.end ? compare_sizes(b->edit.old.end, a->edit.old.end)
                                              : compare_sizes(a->match, b->match);
}

static bool collide(const struct edits *edits, const struct edit *a, const struct edit *b) {
    return splices_collide((struct splice){a->old, edits_text(edits, a)},
                           (struct splice){b->old, edits_text(edits, b)});
}

/* If the first two items of a list both go, each asks for the comma between them. The second then
 * takes the comma after it instead. If no type of MLIR is left, the colon before them goes too. */
static void share_comma(struct replacer *replacer, struct wish *first, struct wish *second) {
    const struct edits *edits = &replacer->proposal->edits;
    const struct match *match = &replacer->proposal->file->matches->items[second->match];
    struct span *old = &second->edit.old;
    if (!match->term->inst || edits_text(edits, &first->edit).len > 0 ||
        edits_text(edits, &second->edit).len > 0 || replacer->text.ptr[old->start] != ',' ||
        str_skip(replacer->text, old->start + 1, CHAR_SPACE) != first->edit.old.end)
        return;
    old->start = first->edit.old.end;
    size_t after = str_skip(replacer->text, old->end, CHAR_SPACE);
    if (str_peek(replacer->text, after) == ',') {
        old->end = str_skip(replacer->text, after + 1, CHAR_SPACE);
        return;
    }
    while (first > replacer->wishes.items && first[-1].edit.old.end == first->edit.old.start)
        first--;
    size_t before = str_skip_back(replacer->text, first->edit.old.start, CHAR_SPACE);
    if (match->details->instruction->language == LANGUAGE_MLIR &&
        str_peek(replacer->text, before - 1) == ':') {
        size_t taken = first > replacer->wishes.items ? first[-1].edit.old.end : 0;
        first->edit.old.start = MAX(taken, str_skip_back(replacer->text, before - 1, CHAR_SPACE));
    }
}

/* Of two matches of `inst:` whose edits overlap, the one whose edit starts first is made. Any other
 * overlap is a mistake in the query, which `proposal_finish` refuses. */
static void grant_wishes(struct replacer *replacer) {
    struct proposal *proposal = replacer->proposal;
    const struct match *matches = proposal->file->matches->items;
    bool *waits = mem_alloc(proposal->file->matches->len, sizeof *waits);
    const struct wish *end = VEC_END(&replacer->wishes);
    VEC_SORT(&replacer->wishes, compare_wishes);
    for (struct wish *wish = replacer->wishes.items, *last = NULL; wish < end; wish++) {
        if (waits[wish->match])
            continue;
        if (last)
            share_comma(replacer, last, wish);
        if (last && matches[last->match].term->inst && matches[wish->match].term->inst &&
            collide(&proposal->edits, &last->edit, &wish->edit)) {
            waits[wish->match] = true;
            proposal_say(proposal, &proposal->notes, wish->edit.old.start,
                         "this match overlaps another, and is not replaced; run the edit again");
        } else {
            last = wish;
        }
    }
    for (const struct wish *wish = replacer->wishes.items; wish < end; wish++)
        if (!waits[wish->match] && (wish == replacer->wishes.items || waits[wish[-1].match] ||
                                    !span_equal(wish[-1].edit.old, wish->edit.old) ||
                                    collide(&proposal->edits, &wish[-1].edit, &wish->edit)))
            VEC_PUSH(&proposal->edits.list, wish->edit);
    free(waits);
}

void propose_replacements(struct proposal *proposal) {
    const match_vec *matches = proposal->file->matches;
    struct replacer replacer = {proposal, proposal->file->text,
                                .rewriter.document = proposal->file->document};
    /* Where several terms match the same bytes, the first gives the groups. */
    for (size_t i = 0; i < matches->len; i++) {
        const struct match *match = &matches->items[i];
        if (!match->term || (i > 0 && span_equal(match[-1].span, match->span)))
            continue;
        if (match->term->inst)
            replace_instruction(&replacer, match);
        else
            replace_text(&replacer, match);
    }
    if (proposal->refusals.len == 0 && replacer.wishes.len > 0)
        grant_wishes(&replacer);
    edits_widen_deletions(&proposal->edits, replacer.text);
    buf_free(&replacer.new);
    rewriter_free(&replacer.rewriter);
    free(replacer.wishes.items);
}
