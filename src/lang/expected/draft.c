#include "llgrep/lang/expected/draft.h"

#include "llgrep/lang/expected/regex_shape.h"

/* Text and parts that touch and so make one token, such as `%tmp[[N]]` or `i{{32|64}}`. */
struct word {
    struct span span;
    struct range parts; /* These indexes include the text between its variables and regexes. */
    char sigil;         /* the sigil before the word, or that its first part matches, or NUL */
    bool has_written_sigil;
    bool has_implied_sigil; /* The test has none, but an `@` has just been added for it. */
};

static struct stretch *add_stretch(struct draft *draft, struct span source) {
    VEC_PUSH(&draft->stretches, (struct stretch){draft->text.len, .source = source});
    return VEC_LAST(&draft->stretches);
}

static struct stretch *add_empty_stretch(struct draft *draft) {
    size_t end = draft->stretches.len > 0 ? VEC_LAST(&draft->stretches)->source.end : 0;
    return add_stretch(draft, (struct span){end, end});
}

static void add_verbatim(struct draft *draft, struct span source) {
    if (source.start == source.end)
        return;
    add_stretch(draft, source)->is_verbatim = true;
    buf_add(&draft->text, str_at(draft->test, source));
}

static size_t new_number(struct draft *draft, char sigil) {
    buf_add_char(&draft->sigils, sigil);
    return draft->sigils.len - 1;
}

/* `[[#N+1]]` is taken for a variable of its own. */
static struct str variable_of(const struct draft *draft, const struct part *part) {
    return str_at(draft->test, part->name.start < part->name.end ? part->name : part->expression);
}

static char sigil_of(const struct draft *draft, const struct part *part) {
    if (part->kind != PART_USE)
        return regex_sigil(str_at(draft->test, part->regex));
    const size_t *number = map_get(&draft->variables, variable_of(draft, part));
    return (char)(number ? draft->sigils.ptr[*number] : '\0');
}

/* A definition and a regex get a new number, and a use that of its definition. */
static size_t number_of(struct draft *draft, const struct part *part) {
    struct str name = variable_of(draft, part);
    bool is_use = !part_defines_variable(part);
    const size_t *known = is_use && name.len > 0 ? map_get(&draft->variables, name) : NULL;
    if (known)
        return *known;
    size_t number = new_number(draft, sigil_of(draft, part));
    if (name.len > 0)
        *map_put(&draft->variables, name) = number;
    return number;
}

/* Whether `part` is a regex such as `.*`, which stands more often between tokens than in one. */
static bool is_gap(const struct draft *draft, const struct part *part) {
    return part->kind == PART_REGEX && !sigil_of(draft, part) &&
           regex_may_take(str_at(draft->test, part->regex), ' ');
}

static bool is_punctuation(struct draft *draft, const struct part *part) {
    size_t len = draft->text.len;
    bool spells = part->kind == PART_REGEX &&
                  regex_spell_punctuation(&draft->text, str_at(draft->test, part->regex));
    draft->text.len = len;
    return spells;
}

/* Whether the part at `index` goes on with the word that ends just before it. */
static bool goes_on(struct draft *draft, const struct word *word, size_t index) {
    const struct part *part = &draft->parts.items[index];
    struct str so_far = str_at(draft->test, word->span);
    if (so_far.len == 0 || sigil_of(draft, part) || is_punctuation(draft, part))
        return false;
    if (!is_gap(draft, part))
        return true;
    /* The word goes on in `%{{.*}}`, `@llvm.{{.*}}.i32` and `1{{.*}}`, but not in `@f{{.*}}` or
     * `1.0{{.*}}`. */
    if (word->sigil)
        return so_far.len == 1 || char_is(str_peek(draft->test, part->span.end), CHAR_NAME);
    str_take(&so_far, "-");
    return char_is(str_peek(so_far, 0), CHAR_DIGIT) && !str_has_char(so_far, '.');
}

static bool ends_in_implied_sigil(const struct draft *draft) {
    struct str text = buf_str(&draft->text);
    return str_ends(text, "@") && draft_is_added(draft, str_from(text, text.len - 1));
}

/* The word around the part at `index`, which is no text. It starts no earlier than `floor`. */
static struct word word_around(struct draft *draft, size_t index, size_t floor) {
    const part_vec *parts = &draft->parts;
    struct span own = parts->items[index].span;
    struct word word = {.span = {own.start, own.start}, .parts = {index, index + 1}};
    word.span.start =
        floor + str_skip_back(str_from(draft->test, floor), own.start - floor, CHAR_NAME);
    if (word.span.start > floor && char_in(draft->test.ptr[word.span.start - 1], SIGILS))
        word.span.start--;
    word.has_written_sigil = char_in(draft->test.ptr[word.span.start], SIGILS);
    word.has_implied_sigil = word.span.start == floor && ends_in_implied_sigil(draft);
    if (word.has_written_sigil)
        word.sigil = draft->test.ptr[word.span.start];
    else if (word.has_implied_sigil)
        word.sigil = '@';
    if (!goes_on(draft, &word, index)) {
        word = (struct word){own, word.parts, .sigil = sigil_of(draft, &parts->items[index])};
        if (is_gap(draft, &parts->items[index]))
            return word;
    }
    word.span.end = own.end;
    for (; word.parts.end < parts->len; word.parts.end++) {
        const struct part *next = &parts->items[word.parts.end];
        if (next->kind != PART_TEXT && !goes_on(draft, &word, word.parts.end))
            break;
        word.span.end = next->kind == PART_TEXT ? str_skip(str_upto(draft->test, next->span.end),
                                                           next->span.start, CHAR_NAME)
                                                : next->span.end;
        if (word.span.end < next->span.end)
            break;
    }
    return word;
}

/* A value is named after its variable, so that `--like` can show that. A global is not, since a
 * wildcard in a query might match the variable's name. */
static void add_name(struct draft *draft, const struct word *word) {
    char sigil = (char)(word->sigil ? word->sigil : '%');
    size_t copied = word->span.start + word->has_written_sigil;
    buf_add_char(&draft->text, sigil);
    if (char_is(draft->test.ptr[copied], CHAR_DIGIT))
        buf_add_char(&draft->text, '$');
    for (size_t i = word->parts.start; i < word->parts.end; i++) {
        const struct part *part = &draft->parts.items[i];
        if (part->kind == PART_TEXT)
            continue;
        buf_add(&draft->text, str_slice(draft->test, copied, part->span.start));
        if (sigil == '%' && str_all(variable_of(draft, part), CHAR_WORD) &&
            !char_is(variable_of(draft, part).ptr[0], CHAR_DIGIT))
            buf_add(&draft->text, variable_of(draft, part));
        buf_add_char(&draft->text, '$');
        buf_add_number(&draft->text, number_of(draft, part));
        copied = part->span.end;
    }
    buf_add(&draft->text, str_slice(draft->test, copied, word->span.end));
}

static void add_word(struct draft *draft, const struct word *word) {
    const struct part *first = &draft->parts.items[word->parts.start];
    if (word->has_implied_sigil)
        draft_truncate(draft, draft->text.len - 1); /* `add_name` writes it again. */
    struct stretch *stretch = add_stretch(draft, word->span);
    stretch->is_loose = !word->sigil;
    for (size_t i = word->parts.start; i < word->parts.end; i++)
        stretch->is_unknown |= draft->parts.items[i].kind == PART_REGEX;
    /* `%{{.*}}` is plainly one value, though nothing says which. */
    stretch->is_unknown &= !word->has_written_sigil && !word->has_implied_sigil;
    stretch->is_wide = stretch->is_loose && span_equal(word->span, first->span) &&
                       first->kind == PART_REGEX &&
                       regex_may_take(str_at(draft->test, first->regex), ',');
    buf_add_char(&draft->text, ' ');
    size_t start = draft->text.len;
    add_name(draft, word);
    /* In IR, attribute groups and metadata nodes go by numbers. */
    if (draft->language != LANGUAGE_MLIR && char_in(word->sigil, "#!"))
        draft_overwrite(draft, str_from(buf_str(&draft->text), start + 1), "0");
    if (is_gap(draft, first) && !word->sigil)
        buf_add_char(&draft->text, ' ');
}

void draft_add_pattern(struct draft *draft, const struct live_directive *directive) {
    const part_vec *parts = &draft->parts;
    parts_parse(&draft->parts, draft->test, directive->pattern, directive->is_literal);
    if (parts->len == 0)
        return;
    size_t copied = parts->items[0].span.start;
    for (size_t i = 0; i < parts->len; i++) {
        const struct part *part = &parts->items[i];
        if (part->kind == PART_TEXT || part->span.start < copied)
            continue;
        if (is_punctuation(draft, part)) {
            add_verbatim(draft, (struct span){copied, part->span.start});
            add_stretch(draft, part->span);
            regex_spell_punctuation(&draft->text, str_at(draft->test, part->regex));
            copied = part->span.end;
        } else {
            struct word word = word_around(draft, i, copied);
            add_verbatim(draft, (struct span){copied, word.span.start});
            add_word(draft, &word);
            copied = word.span.end;
        }
    }
    add_verbatim(draft, (struct span){copied, VEC_LAST(parts)->span.end});
}

void draft_add_filler(struct draft *draft, struct str filler) {
    add_empty_stretch(draft);
    buf_add(&draft->text, filler);
}

void draft_add_implied(struct draft *draft, struct str implied, size_t place) {
    add_stretch(draft, (struct span){place, place});
    buf_add(&draft->text, implied);
}

void draft_add_unwritten(struct draft *draft) {
    struct stretch *stretch = add_empty_stretch(draft);
    stretch->is_loose = stretch->is_unknown = true;
    buf_add_string(&draft->text, " %$");
    buf_add_number(&draft->text, new_number(draft, '\0'));
}

void draft_find_closers(const struct draft *draft, size_t start, struct buf *closers) {
    static const char brackets[] = "()[]{}<>";
    struct str text = buf_str(&draft->text);
    closers->len = 0;
    for (size_t i = start; i < text.len; i++) {
        char c = text.ptr[i];
        char awaited = (char)(closers->len > 0 ? closers->ptr[closers->len - 1] : '\0');
        if (awaited && c == awaited &&
            !(c == '>' && text.ptr[i - 1] == '-' && text.ptr[i - 2] != '<'))
            closers->len--;
        else if (awaited == '"')
            i += c == '\\' && draft->language == LANGUAGE_MLIR;
        else if (char_in(c, "([{<\""))
            buf_add_char(closers, (char)(c == '"' ? c : strchr(brackets, c)[1]));
    }
    for (size_t low = 0, high = closers->len; low + 1 < high; low++) {
        char outer = closers->ptr[low];
        closers->ptr[low] = closers->ptr[--high];
        closers->ptr[high] = outer;
    }
}

void draft_truncate(struct draft *draft, size_t len) {
    assert(len <= draft->text.len);
    draft->text.len = len;
    draft->stretches.len = VEC_COUNT_BELOW(&draft->stretches, start, len);
    struct stretch *last = draft->stretches.len > 0 ? VEC_LAST(&draft->stretches) : NULL;
    if (last && last->is_verbatim)
        last->source.end = last->source.start + (len - last->start);
}

void draft_overwrite(struct draft *draft, struct str old, const char *word) {
    size_t start = (size_t)(old.ptr - draft->text.ptr);
    struct str written = str_of(word);
    assert(written.len <= old.len && start + old.len <= draft->text.len);
    memset(draft->text.ptr + start, ' ', old.len);
    memcpy(draft->text.ptr + start, written.ptr, written.len);
}

const struct stretch *draft_stretch_at(const struct draft *draft, const char *place) {
    size_t offset = (size_t)(place - draft->text.ptr);
    assert(offset < draft->text.len);
    return &draft->stretches.items[VEC_COUNT_BELOW(&draft->stretches, start, offset + 1) - 1];
}

/* A lexeme lies outside the draft if a parser has made it up, or if it already points at the test.
 */
static bool lies_in_text(const struct draft *draft, const struct lexeme *lexeme) {
    return (uintptr_t)lexeme->text.ptr - (uintptr_t)draft->text.ptr < draft->text.len &&
           lexeme->text.len > 0;
}

void draft_point_at_test(const struct draft *draft, struct lexemes lexemes) {
    for (; lexemes_count(lexemes) > 0; lexemes.first++) {
        if (!lies_in_text(draft, lexemes.first))
            continue;
        /* The lexemes belong to a body that is not constant, so they may be changed. */
        struct lexeme *lexeme = (void *)unconst((const char *)lexemes.first);
        size_t start = (size_t)(lexeme->text.ptr - draft->text.ptr);
        size_t end = start + lexeme->text.len;
        const struct stretch *first = draft_stretch_at(draft, lexeme->text.ptr);
        const struct stretch *last = draft_stretch_at(draft, draft->text.ptr + end - 1);
        lexeme->is_unknown = first->is_unknown;
        if (lexeme->kind == TOKEN_WORD && lexeme->name.len == 0 &&
            draft_is_added(draft, lexeme->text))
            lexeme->name = lexeme->text; /* An opcode that is only implied keeps its spelling. */
        lexeme->text = str_slice(
            draft->test, first->source.start + (first->is_verbatim ? start - first->start : 0),
            last->is_verbatim ? last->source.start + (end - last->start) : last->source.end);
    }
}

void draft_free(struct draft *draft) {
    buf_free(&draft->text);
    free(draft->stretches.items);
    map_free(&draft->variables);
    buf_free(&draft->sigils);
    free(draft->parts.items);
}
