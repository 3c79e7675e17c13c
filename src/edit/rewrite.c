#include "llgrep/edit/rewrite.h"

#include "llgrep/edit/template.h"
#include "llgrep/lang/lit/parts.h"

static const struct {
    const char *(*find_core)(struct rewriter *, struct span);
    const char *(*replace_core)(struct rewriter *, struct span);
    const char *(*remove_operand)(struct rewriter *, struct span, struct span);
} syntaxes[LANGUAGE_COUNT] = {
    [LANGUAGE_IR] = {llvm_find_core, llvm_replace_core, llvm_remove_operand},
    [LANGUAGE_MIR] = {llvm_find_core, llvm_replace_core, llvm_remove_operand},
    [LANGUAGE_MLIR] = {mlir_find_core, mlir_replace_core, mlir_remove_operand},
};

/* Overwrites a regex or a variable with a name, or with digits if it goes on with a word. */
static void write_name_over(char *code, struct span part) {
    bool goes_on = part.start > 0 && (char_is(code[part.start - 1], CHAR_NAME) ||
                                      char_in(code[part.start - 1], "%@#!^"));
    memset(code + part.start, '1', part.end - part.start);
    if (!goes_on)
        code[part.start] = '%';
}

/* Makes `code` readable by a parser. Only the patterns of its directives stay, with a name in place
 * of each regex and variable. */
static void make_checks_plain(struct rewriter *rewriter) {
    struct str text = rewriter->document->text;
    struct span whole = rewriter->instruction->whole;
    const directive_vec *directives = document_directives(rewriter->document);
    char *code = rewriter->code.ptr;
    memset(code, ' ', rewriter->code.len);
    part_vec parts = {0};
    for (size_t i = VEC_COUNT_BELOW(directives, line.end, whole.start + 1);
         i < directives->len && directives->items[i].pattern.start < whole.end; i++) {
        parts_parse(&parts, text, directives->items[i].pattern, directives->items[i].is_literal);
        for (size_t j = 0; j < parts.len; j++) {
            struct span part = parts.items[j].span;
            if (part.end <= whole.start || part.start >= whole.end)
                continue;
            part = (struct span){MAX(part.start, whole.start) - whole.start,
                                 MIN(part.end, whole.end) - whole.start};
            memcpy(code + part.start, text.ptr + whole.start + part.start, part.end - part.start);
            if (parts.items[j].kind != PART_TEXT)
                write_name_over(code, part);
        }
    }
    free(parts.items);
}

static struct span in_code(const struct rewriter *rewriter, struct span span) {
    struct span whole = rewriter->instruction->whole;
    assert(whole.start <= span.start && span.end <= whole.end);
    return (struct span){span.start - whole.start, span.end - whole.start};
}

static struct str written_at(const struct rewriter *rewriter, struct span span) {
    return str_at(str_at(rewriter->document->text, rewriter->instruction->whole), span);
}

/* An argument cannot do without its type, so removing the type removes the whole argument. */
static bool is_operand(const struct rewriter *rewriter, struct span picked) {
    struct str code = buf_str(&rewriter->code);
    size_t before = str_skip_back(code, picked.start, CHAR_SPACE);
    return rewriter->instruction->picked == PICK_OPERAND ||
           (rewriter->instruction->picked == PICK_TYPE &&
            rewriter->instruction->language == LANGUAGE_IR && before > 0 &&
            char_in(code.ptr[before - 1], "(,"));
}

/* Removes the comma that stands before `offset` with only comments between, if there is one. */
static void remove_comma_behind_comments(struct rewriter *rewriter, size_t offset) {
    if (rewriter->instruction->is_checked)
        return;
    struct str before = str_upto(buf_str(&rewriter->code), offset);
    struct section section =
        *section_at(document_layout(rewriter->document), rewriter->instruction->whole.start);
    section.span = (struct span){0, offset};
    struct lexer lexer = lexer_start(before, &section, 1);
    struct span last = {0, 0};
    for (struct token token; lexer_next(&lexer, &token);)
        if (token.kind != TOKEN_COMMENT)
            last = token.span;
    if (str_is(str_at(before, last), ","))
        rewriter_remove(rewriter, last);
}

void rewriter_remove_item(struct rewriter *rewriter, struct span item) {
    struct str code = buf_str(&rewriter->code);
    size_t before = str_skip_back(code, item.start, CHAR_SPACE);
    size_t after = str_skip(code, item.end, CHAR_SPACE);
    if (before > 0 && code.ptr[before - 1] == ',')
        item.start = before - 1;
    else if (str_peek(code, after) == ',')
        item.end = str_skip(code, after + 1, CHAR_SPACE);
    else
        remove_comma_behind_comments(rewriter, item.start);
    rewriter_remove(rewriter, item);
}

/* The only flag of `overflow<nsw>` takes its `brackets` with it, and the keyword before them. */
static const char *remove_flag_set(struct rewriter *rewriter, struct span brackets) {
    struct str code = buf_str(&rewriter->code);
    size_t start = str_skip_back(code, brackets.start, CHAR_WORD);
    struct str before = str_upto(code, start);
    if (start == brackets.start || !str_ends(before, " ") || str_ends(before, "= ") ||
        str_contains(before, " : "))
        return "the picked part is all that its brackets hold, so it cannot be removed alone";
    rewriter_remove(rewriter, (struct span){start, brackets.end});
    return NULL;
}

/* An attribute goes with a comma only if it is an item of a list by itself, as `align 4` is. */
static const char *remove_word(struct rewriter *rewriter, struct span word) {
    struct str code = buf_str(&rewriter->code);
    size_t before = str_skip_back(code, word.start, CHAR_SPACE);
    size_t after = str_skip(code, word.end, CHAR_SPACE);
    char previous = str_peek(code, before - 1);
    char next = str_peek(code, after);
    bool is_mlir = rewriter->instruction->language == LANGUAGE_MLIR;
    if (is_mlir ? previous == '=' || next == '=' : char_is(code.ptr[word.start], CHAR_DIGIT))
        return "the name and the value of an attribute can only be removed together";
    if (is_mlir && previous == '<' && next == '>')
        return remove_flag_set(rewriter, (struct span){before - 1, after + 1});
    if (before > 0 && char_in(previous, ",{<") && (after == code.len || char_in(next, ",}>")))
        rewriter_remove_item(rewriter, word);
    else
        rewriter_remove(rewriter, word);
    return NULL;
}

static bool is_number(struct str text) {
    str_take(&text, "-");
    return text.len > 0 && char_is(text.ptr[0], CHAR_DIGIT) && !str_has_char(text, ' ');
}

/* A number in a pattern also matches its splat. So a number that replaces `<i8 7, i8 7>` or
 * `splat (i8 7)` replaces each element. */
static const char *replace_operand(struct rewriter *rewriter, struct span operand) {
    struct str code = buf_str(&rewriter->code);
    struct str old = str_at(code, operand);
    struct str new = buf_str(&rewriter->new);
    bool is_vector = str_starts(old, "<") || str_starts(old, "splat") ||
                     (str_is(old, "zeroinitializer") && str_has_char(code, '<'));
    if (!is_vector || !is_number(new)) {
        VEC_PUSH(&rewriter->splices, (struct splice){operand, new});
        return NULL;
    }
    size_t brackets = 0;
    for (size_t at = operand.start; at < operand.end; at++) {
        brackets += char_in(code.ptr[at], "<([{") ? 1 : 0;
        if (!char_in(code.ptr[at], ",>)"))
            continue;
        size_t end = str_skip_back(code, at, CHAR_SPACE);
        size_t start = end;
        while (start > operand.start && !char_is(code.ptr[start - 1], CHAR_SPACE) &&
               code.ptr[start - 1] != ',')
            start--;
        VEC_PUSH(&rewriter->splices, (struct splice){{start, end}, new});
    }
    return brackets == 1
               ? NULL
               : "a number can replace a vector only if that is a splat or a list of numbers";
}

/* Whether the splices remove a definition such as `[[X:%.*]]` whose name stands later in the file.
 */
static bool loses_definition(const struct rewriter *rewriter) {
    part_vec parts = {0};
    bool loses = false;
    for (size_t i = 0; i < rewriter->splices.len; i++) {
        struct span old = rewriter->splices.items[i].old;
        struct str text = rewriter->document->text;
        parts_parse(&parts, text, old, false);
        for (const struct part *part = parts.items; part != VEC_END(&parts); part++) {
            struct str written = str_at(text, part->span);
            struct str name = str_at(text, part->name);
            loses |= part_defines_variable(part) &&
                     !str_has_part(buf_str(&rewriter->new), written) &&
                     str_has_part(str_from(text, old.end), name);
        }
    }
    free(parts.items);
    return loses;
}

static const char *find_splices(struct rewriter *rewriter, const struct match *match,
                                const char *template) {
    const struct matched_instruction *instruction = rewriter->instruction;
    struct span opcode = in_code(rewriter, instruction->opcode);
    bool is_picked = instruction->picked != PICK_NOTHING;
    bool takes_core = !is_picked && !instruction->is_bare;
    const char *refusal = NULL;
    if (takes_core || strstr(template, "${flags}"))
        refusal = syntaxes[instruction->language].find_core(rewriter, opcode);
    struct span old = takes_core  ? rewriter->core
                      : is_picked ? in_code(rewriter, match->span)
                                  : opcode;
    if (!refusal)
        refusal = template_expand_instruction(&rewriter->new, template, match,
                                              written_at(rewriter, old), buf_str(&rewriter->flags));
    if (refusal)
        return refusal;

    if (takes_core)
        return syntaxes[instruction->language].replace_core(rewriter, opcode);
    if (rewriter->new.len == 0 && is_operand(rewriter, old))
        return syntaxes[instruction->language].remove_operand(rewriter, opcode, old);
    if (rewriter->new.len == 0 && instruction->picked != PICK_WORD &&
        instruction->picked != PICK_ATTACHMENT)
        return "an instruction cannot do without its opcode, its callee or a type";
    if (rewriter->new.len == 0)
        return remove_word(rewriter, old);
    if (instruction->picked == PICK_OPERAND && instruction->language == LANGUAGE_IR)
        return replace_operand(rewriter, old);
    VEC_PUSH(&rewriter->splices, (struct splice){old, buf_str(&rewriter->new)});
    return NULL;
}

const char *rewrite_instruction(struct rewriter *rewriter, const struct match *match,
                                const char *template) {
    const struct matched_instruction *instruction = match->details->instruction;
    struct str text = rewriter->document->text;
    rewriter->instruction = instruction;
    rewriter->splices.len = rewriter->new.len = rewriter->code.len = rewriter->flags.len = 0;
    buf_add(&rewriter->code, str_at(text, instruction->whole));
    if (instruction->is_checked)
        make_checks_plain(rewriter);
    if (match->details->is_indirect)
        return "the picked word is not written here, but implied by another or by an attribute "
               "group";
    if (instruction->picked != PICK_NOTHING && match->span.start == match->span.end)
        return "the check stops before the picked part";
    if (instruction->is_bare && instruction->opcode.start == instruction->opcode.end)
        return "the check leaves out the opcode";
    const char *refusal = find_splices(rewriter, match, template);
    for (size_t i = 0; !refusal && i < rewriter->splices.len; i++) {
        struct splice *splice = &rewriter->splices.items[i];
        splice->old.start += instruction->whole.start;
        splice->old.end += instruction->whole.start;
        if (instruction->is_checked &&
            (str_has_char(str_at(text, splice->old), '\n') || str_has_char(splice->new, '\n')))
            refusal = "the old or the new text of this check takes more than one line";
    }
    if (!refusal && instruction->is_checked && loses_definition(rewriter))
        refusal = "the edit would lose the definition of a FileCheck variable";
    return refusal;
}

void rewriter_free(struct rewriter *rewriter) {
    free(rewriter->splices.items);
    buf_free(&rewriter->new);
    buf_free(&rewriter->code);
    buf_free(&rewriter->flags);
    body_free(&rewriter->body);
    free(rewriter->tokens.items);
}
