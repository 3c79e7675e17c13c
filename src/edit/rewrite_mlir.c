/* Finds the parts of an MLIR operation that an edit acts on. The types stand apart from the
 * operands, after a colon. Only their number and their order say which type goes with which
 * operand. */
#include "llgrep/edit/rewrite.h"

#define NO_TYPE "llgrep cannot tell which type goes with this operand"

static bool opens_bracket(const struct mlir_token *token) {
    return char_in(token->kind, "([{<");
}

static bool closes_bracket(const struct mlir_token *token) {
    return char_in(token->kind, ")]}>");
}

/* The token after this one, or after its brackets if it opens some. */
static const struct mlir_token *skip_group(const struct mlir_token *token) {
    size_t depth = 0;
    do {
        depth += opens_bracket(token) ? 1 : 0;
        depth -= closes_bracket(token) && depth > 0 ? 1 : 0;
    } while ((++token)->kind != MLIR_END && depth > 0);
    return token;
}

static struct span span_of(const struct mlir_token *first, const struct mlir_token *end) {
    return (struct span){first->start, end[-1].end};
}

static bool is_location(struct str code, const struct mlir_token *token) {
    return token[1].kind == '(' && str_is(mlir_token_text(code, token), "loc");
}

/* Reads the code, and returns the token that has the name of the operation. */
static const struct mlir_token *read_code(struct rewriter *rewriter, struct span opcode) {
    struct str code = buf_str(&rewriter->code);
    mlir_tokenize(&rewriter->tokens, code, (struct span){0, code.len});
    const struct mlir_token *name = rewriter->tokens.items + 1;
    while (name[1].kind != MLIR_END && name->end <= opcode.start)
        name++;
    return name;
}

/* The first colon from `token` on that stands outside all brackets, or the end. */
static const struct mlir_token *find_colon(const struct mlir_token *token) {
    while (token->kind != MLIR_END && token->kind != ':')
        token = skip_group(token);
    return token;
}

/* Flags such as `fastmath<fast>` follow the operands, and so they stay where they are. */
const char *mlir_find_core(struct rewriter *rewriter, struct span opcode) {
    struct str code = buf_str(&rewriter->code);
    const struct mlir_token *name = read_code(rewriter, opcode);
    const struct mlir_token *operands_end = NULL;
    const struct mlir_token *at = name + 1;
    for (; at->kind != MLIR_END && !char_in(at->kind, (char[]){':', '{', MLIR_ARROW, '\0'}) &&
           !(at->kind == '<' && at[1].kind == '{') && !is_location(code, at);
         at = skip_group(at)) {
        bool has_value =
            at == operands_end && char_in(at->kind, (char[]){'(', '[', MLIR_RESULT_NUMBER, '\0'});
        for (const struct mlir_token *inner = at, *end = skip_group(at); inner < end && !has_value;
             inner++)
            has_value = char_in(inner->kind, "%^");
        if (has_value || (name->kind == MLIR_STRING && at == name + 1))
            operands_end = skip_group(at);
    }
    rewriter->core = span_of(name, operands_end ? operands_end : at);

    const struct mlir_token *colon = find_colon(at);
    const struct mlir_token *end = colon;
    while (end->kind != MLIR_END && end->kind != '{' && !is_location(code, end))
        end = skip_group(end);
    rewriter->types = colon < end ? span_of(colon, end) : (struct span){0, 0};
    return NULL;
}

/* New text that has types of its own replaces those of the operation. */
const char *mlir_replace_core(struct rewriter *rewriter, struct span opcode) {
    struct str new = buf_str(&rewriter->new);
    bool is_generic = rewriter->core.start < opcode.start;
    mlir_tokenize(&rewriter->tokens, new, (struct span){0, new.len});
    const struct mlir_token *first = rewriter->tokens.items + 1;
    const struct mlir_token *colon = find_colon(first);
    if (colon->kind != ':' && is_generic != (first->kind == MLIR_STRING))
        return "the new text changes between the generic and the custom form, so it needs types "
               "of its own after a colon";
    struct str head = new;
    if (colon->kind == ':' && colon > first && rewriter->types.end > 0) {
        head.len = colon[-1].end;
        VEC_PUSH(&rewriter->splices, (struct splice){rewriter->types, str_from(new, colon->start)});
    }
    VEC_PUSH(&rewriter->splices, (struct splice){rewriter->core, head});
    return NULL;
}

static const struct mlir_token *end_of_value(const struct mlir_token *value) {
    return value + (value[1].kind == MLIR_RESULT_NUMBER ? 2 : 1);
}

/* A type is one token, with any brackets that follow it at once. */
static const struct mlir_token *end_of_type(const struct mlir_token *type) {
    const struct mlir_token *end = skip_group(type);
    while (end->kind == '<')
        end = skip_group(end);
    return end->kind == MLIR_ARROW && type->kind == '(' && end[1].kind != MLIR_END
               ? end_of_type(end + 1)
               : end;
}

/* Removes the type of one of `count` operands from the list that follows `colon`. */
static const char *remove_type(struct rewriter *rewriter, const struct mlir_token *colon,
                               size_t index, size_t count) {
    bool is_function = colon[1].kind == '(' && skip_group(colon + 1)->kind == MLIR_ARROW;
    struct span found = {0, 0};
    size_t types = 0;
    for (const struct mlir_token *before = is_function ? colon + 1 : colon;
         (types == 0 || before->kind == ',') && before[1].kind != MLIR_END; types++) {
        const struct mlir_token *end = end_of_type(before + 1);
        if (types == index)
            found = span_of(before + 1, end);
        before = end;
    }
    if (types != count)
        return types == 1 && !is_function ? NULL : NO_TYPE;
    if (count == 1 && !is_function)
        rewriter_remove(rewriter, (struct span){colon[-1].end, found.end});
    else
        rewriter_remove_item(rewriter, found);
    return NULL;
}

const char *mlir_remove_operand(struct rewriter *rewriter, struct span opcode,
                                struct span operand) {
    const struct mlir_token *name = read_code(rewriter, opcode);
    const struct mlir_token *value = name;
    while (value->kind != MLIR_END && value->end <= operand.start)
        value++;
    if (value->kind != '%')
        return "only a value can be removed from an operation";

    size_t index = 0;
    const struct mlir_token *first = value;
    for (;
         first[-1].kind == ',' && char_in(first[-2].kind, (char[]){'%', MLIR_RESULT_NUMBER, '\0'});
         index++)
        first -= first[-2].kind == '%' ? 2 : 3;
    size_t count = index + 1;
    const struct mlir_token *end = end_of_value(value);
    for (; end->kind == ',' && end[1].kind == '%'; count++)
        end = end_of_value(end + 1);
    rewriter_remove_item(rewriter, span_of(value, end_of_value(value)));

    /* An index, as in `%m[%i, %j]`, has no type, and a check may leave the types out. */
    if (first[-1].kind == '[' && end->kind == ']')
        return NULL;
    const struct mlir_token *colon = find_colon(end->kind == ')' ? end + 1 : end);
    if (colon->kind != ':')
        return NULL;
    bool is_only_list =
        end->kind == ':' || (end->kind == ')' && colon[1].kind == '(') || end->kind == '{';
    return is_only_list && first[-1].kind != '=' ? remove_type(rewriter, colon, index, count)
                                                 : NO_TYPE;
}
