/* The parts of an instruction of IR or MIR, or of a declaration, that an edit acts on. */
#include "llgrep/edit/rewrite.h"

#include "llgrep/lang/ir/opcodes.h"

#define UNREADABLE "llgrep cannot tell where the operands of this instruction end"
#define MIR_ATTACHMENTS                                                                            \
    "pre-instr-symbol post-instr-symbol heap-alloc-marker pcsections mmra cfi-type "               \
    "deactivation-symbol debug-instr-number"
#define FLAGS                                                                                      \
    "nuw nsw exact disjoint nneg samesign inbounds nusw volatile atomic weak "                     \
    "fast " FAST_MATH_FLAGS

static struct span span_of(const struct rewriter *rewriter, struct lexemes run) {
    struct str text = lexemes_text(run);
    size_t start = (size_t)(text.ptr - rewriter->code.ptr);
    return (struct span){start, start + text.len};
}

/* Reads the code, and returns its lexemes from the opcode on. */
static struct lexemes read_code(struct rewriter *rewriter, struct span opcode) {
    struct str code = buf_str(&rewriter->code);
    body_read_span(&rewriter->body, code, (struct span){0, code.len},
                   rewriter->instruction->language);
    struct lexemes run = lexemes_of(&rewriter->body.lexemes);
    while (run.first < run.end && run.first->text.ptr < code.ptr + opcode.start)
        run.first++;
    return run;
}

static bool is_header(struct lexemes run) {
    return lexeme_is_among(lexemes_peek(run, 0), "declare define");
}

/* The end of the last operand, or of the type that a cast ends with. It includes their brackets. */
static const struct lexeme *end_of_operands(const struct instruction *instruction) {
    const struct lexeme *end = instruction->opcode + 1;
    if (lexemes_count(instruction->type) > 0)
        end = MAX(end, instruction->type.end);
    for (size_t i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].list != LIST_BUNDLE)
            end = MAX(end, instruction->operands[i].value.end);
    if (end < instruction->all.end && end->punctuation == ':' && end + 1 < instruction->all.end &&
        end[1].punctuation != ':')
        end += 2; /* This is the class of a register. */
    if (end < instruction->all.end && end->punctuation == '(')
        end += end->group_length;
    for (const struct lexeme *at = instruction->opcode; at < end; at++)
        end = MAX(end, at + at->group_length);
    /* A list of cases may be empty, as in `catchpad within %s []`. */
    if (instruction->info && instruction->info->traits & OPCODE_HAS_CASES) {
        const struct lexeme *list =
            end < instruction->all.end && end->punctuation == ',' ? end + 1 : end;
        if (list < instruction->all.end && list->punctuation == '[')
            end = list + list->group_length;
    }
    return MIN(end, instruction->all.end);
}

/* MIR lists its attachments among the operands. This returns `end`, or where they start. */
static const struct lexeme *before_mir_attachments(const struct lexeme *opcode,
                                                   const struct lexeme *end) {
    for (const struct lexeme *at = opcode + 1; at < end; at += MAX(at->group_length, 1U))
        if (at->kind == TOKEN_WORD && lexeme_is_among(at, MIR_ATTACHMENTS))
            return at[-1].punctuation == ',' ? at - 1 : at;
    return end;
}

/* In MIR the flags stand before the opcode, where they stay. */
static void take_flags(struct rewriter *rewriter, const struct instruction *instruction) {
    for (const struct lexeme *word = instruction->opcode + 1;
         word < instruction->all.end && lexeme_is_among(word, FLAGS); word++) {
        buf_add_string(&rewriter->flags, rewriter->flags.len > 0 ? " " : "");
        buf_add(&rewriter->flags, word->text);
    }
}

static const char *find_core_of_header(struct rewriter *rewriter, struct lexemes run) {
    const struct lexeme *name = run.first;
    while (name + 1 < run.end && name->sigil != '@')
        name++;
    size_t len = lexemes_group_length((struct lexemes){name + 1, run.end});
    if (len == 0)
        return UNREADABLE;
    rewriter->core = span_of(rewriter, (struct lexemes){run.first, name + 1 + len});
    return NULL;
}

const char *llvm_find_core(struct rewriter *rewriter, struct span opcode) {
    struct lexemes run = read_code(rewriter, opcode);
    rewriter->trailer = (struct lexemes){run.end, run.end};
    if (is_header(run))
        return find_core_of_header(rewriter, run);
    struct instruction *instruction = rewriter->body.instructions.items;
    if (rewriter->body.instructions.len == 0 || instruction->opcode != run.first ||
        !body_parse(&rewriter->body, instruction))
        return UNREADABLE;
    struct lexemes tail = {end_of_operands(instruction), NULL};
    if (rewriter->instruction->language == LANGUAGE_MIR)
        tail.first = before_mir_attachments(run.first, tail.first);
    rewriter->core = span_of(rewriter, (struct lexemes){run.first, tail.first});
    if (rewriter->instruction->language != LANGUAGE_IR)
        return NULL;
    take_flags(rewriter, instruction);
    for (tail.end = tail.first; tail.end < instruction->all.end; tail.end++)
        if (tail.end->punctuation == ',' && tail.end + 1 < run.end && tail.end[1].sigil == '!')
            break;
    rewriter->trailer = tail;
    return NULL;
}

static struct str first_word(struct str text) {
    size_t start = str_skip(text, 0, CHAR_SPACE);
    start = str_skip(text, start + (str_peek(text, start) == ',' ? 1 : 0), CHAR_SPACE);
    size_t sigils = char_in(str_peek(text, start), "#\"") ? 1 : 0;
    return str_slice(text, start, str_skip(text, start + sigils, CHAR_WORD));
}

/* Whether `text` has `word` outside parentheses. Any attribute group or ordering stands for any
 * other. */
static bool has_own_word(struct str text, struct str word) {
    size_t depth = 0;
    for (size_t at = 0; at < text.len; at++) {
        if (text.ptr[at] == '(' || (text.ptr[at] == ')' && depth > 0))
            depth = text.ptr[at] == '(' ? depth + 1 : depth - 1;
        if (depth > 0 || !char_is(text.ptr[at], CHAR_SPACE))
            continue;
        struct str other = first_word(str_from(text, at));
        if (str_equal(other, word) || (str_starts(other, "#") && str_starts(word, "#")) ||
            (str_is_among(other, ORDERINGS) && str_is_among(word, ORDERINGS)))
            return true;
    }
    return false;
}

/* The words after the operands come in parts, each of which starts with a comma or is the list of
 * operand bundles. This returns the end of the part that starts at `first`. */
static const struct lexeme *end_of_part(const struct lexeme *first, const struct lexeme *end) {
    do
        first += MAX(first->group_length, 1U);
    while (first < end && first->punctuation != ',' && first->punctuation != '[');
    return MIN(first, end);
}

/* Whether a part of the old instruction is to go, since `new` has its own or cannot take it. */
static bool drops_part(struct lexemes part, struct str new, const struct opcode *before,
                       const struct opcode *after) {
    if (part.first->punctuation == '[')
        return after->shape != SHAPE_CALL || str_ends(str_trim(new), "]");
    struct str word = first_word(lexemes_text(part));
    bool is_taken =
        after == before || (after->words ? str_is_among(word, after->words) : !before->words);
    return !is_taken || (word.len > 0 && has_own_word(new, word));
}

/* Words such as `tail`, `align 4` and `#0` stay, unless the new text has its own, or has an opcode
 * that does not take them. */
const char *llvm_replace_core(struct rewriter *rewriter, struct span opcode) {
    struct str new = buf_str(&rewriter->new);
    struct span old = rewriter->core;
    bool has_prefix = str_is_among(first_word(new), "tail musttail notail");
    const struct opcode *before = opcode_named(str_at(buf_str(&rewriter->code), opcode));
    const struct opcode *after = opcode_named(has_prefix ? str_of("call") : first_word(new));
    if (!before || !after || rewriter->instruction->language != LANGUAGE_IR) {
        VEC_PUSH(&rewriter->splices, (struct splice){old, new});
        return NULL;
    }
    struct lexemes prefix = rewriter->body.instructions.items[0].prefix;
    if (lexemes_count(prefix) > 0 && (has_prefix || after != before))
        old.start = span_of(rewriter, prefix).start;
    bool has_kept_part = false;
    for (struct lexemes part = {NULL, rewriter->trailer.first}; part.end < rewriter->trailer.end;) {
        part = (struct lexemes){part.end, end_of_part(part.end, rewriter->trailer.end)};
        if (!drops_part(part, new, before, after))
            has_kept_part = true;
        else if (has_kept_part && after == before)
            return "the new text has words that belong after some of those that would stay";
        else if (has_kept_part)
            rewriter_remove(rewriter, span_of(rewriter, part));
        else
            old.end = span_of(rewriter, part).end;
    }
    VEC_PUSH(&rewriter->splices, (struct splice){old, new});
    return NULL;
}

/* The innermost brackets of `run` that hold `inner`, or nothing. */
static struct lexemes brackets_around(struct lexemes run, struct lexemes inner) {
    struct lexemes around = {0};
    for (const struct lexeme *at = run.first; at < inner.first; at++)
        if (at + at->group_length > inner.end)
            around = (struct lexemes){at, at + at->group_length};
    return around;
}

/* Finds the item of `list` that holds `inner`, and returns its index. */
static size_t find_item(struct lexemes list, struct lexemes inner, struct lexemes *item) {
    size_t index = 0;
    while (lexemes_take_item(&list, item) && item->end <= inner.first)
        index++;
    return index;
}

/* A call may write the type of its callee, as in `call void (i64, ptr) @f(...)`. */
static void remove_parameter_type(struct rewriter *rewriter, struct lexemes run,
                                  const struct lexeme *callee, size_t index) {
    for (const struct lexeme *at = run.first; at < callee; at++) {
        if (at->punctuation != '(' || at + at->group_length != callee ||
            lexeme_is(at - 1, "addrspace"))
            continue;
        struct lexemes types = lexemes_inside((struct lexemes){at, callee});
        for (struct lexemes type; lexemes_take_item(&types, &type);)
            if (index-- == 0 && !lexemes_are(type, "..."))
                rewriter_remove_item(rewriter, span_of(rewriter, type));
    }
}

/* Trims from an item what belongs to the whole instruction: its flags, a cast's `to` and type, and
 * the `::` of MIR. */
static struct lexemes trim_item(struct lexemes run, struct lexemes item, struct lexemes operand) {
    const struct opcode *opcode = opcode_named(run.first->text);
    while (item.first < operand.first && opcode && opcode->words &&
           lexeme_is_among(item.first, opcode->words))
        item.first++;
    const struct lexeme *end = operand.end;
    while (end < item.end && end->kind != TOKEN_WORD &&
           !(end->punctuation == ':' && end + 1 < item.end && end[1].punctuation == ':'))
        end += end->punctuation == ':' ? 2 : MAX(end->group_length, 1U);
    return (struct lexemes){item.first, MIN(end, item.end)};
}

const char *llvm_remove_operand(struct rewriter *rewriter, struct span opcode,
                                struct span operand) {
    struct lexemes run = read_code(rewriter, opcode);
    struct lexemes value = {run.first, run.first};
    for (; value.end < run.end && value.end->text.ptr < rewriter->code.ptr + operand.end;
         value.end++)
        if (value.end->text.ptr <= rewriter->code.ptr + operand.start)
            value.first = value.end;
    if (value.first == run.first)
        return UNREADABLE;
    struct lexemes around = brackets_around(run, value);
    if (lexemes_count(around) > 0 && lexeme_is(run.first, "switch"))
        return "a case of a switch cannot lose one of its two operands";
    if (lexemes_count(around) > 0 && lexeme_is(run.first, "phi")) {
        rewriter_remove_item(rewriter, span_of(rewriter, around));
        return NULL;
    }

    struct lexemes item;
    const struct opcode *info = opcode_named(run.first->text);
    /* Only the check of a call to an intrinsic can leave out its opcode. */
    bool is_call = opcode.start == opcode.end || (info && info->shape == SHAPE_CALL);
    bool has_list = is_call || is_header(run);
    if (lexemes_count(around) > 0) {
        size_t index = find_item(lexemes_inside(around), value, &item);
        if (is_call)
            remove_parameter_type(rewriter, run, around.first - 1, index);
    } else if (has_list) {
        /* A check may stop before the closing parenthesis. */
        const struct lexeme *open = value.first;
        while (open > run.first && (open->punctuation != '(' || open->group_length > 0))
            open--;
        if (open == run.first)
            return "only the arguments of a call can be removed";
        find_item((struct lexemes){open + 1, run.end}, value, &item);
    } else {
        size_t index = find_item(lexemes_from(run, 1), value, &item);
        item = trim_item(run, item, value);
        /* The second operand of an `add` shares the type of the first. */
        if (index == 0 && info && info->shape == SHAPE_ONE_TYPE)
            item = value;
    }
    rewriter_remove_item(rewriter, span_of(rewriter, item));
    return NULL;
}
