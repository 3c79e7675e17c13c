#include "llgrep/query/like/alive.h"

#include "llgrep/base/lines.h"
#include "llgrep/base/map.h"
#include "llgrep/lang/ir/floats.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/ir/types.h"

/* Alive2 has an instruction for each of these intrinsics. */
#define INTRINSICS                                                                                 \
    "abs assume bitreverse bswap canonicalize ceil copysign ctlz ctpop cttz fabs floor fma "       \
    "fmuladd fshl fshr is.constant is.fpclass nearbyint rint round roundeven lrint lround ldexp "  \
    "scmp smax smin sqrt ucmp umax umin sadd_sat uadd_sat ssub_sat usub_sat sshl_sat ushl_sat "    \
    "smul_fix umul_fix smul_fix_sat umul_fix_sat"

struct translator {
    struct buf *out;
    struct buf line; /* The current line, with names that the lexer of IR can read. */
    lexeme_vec lexemes;
    struct arena arena;
    /* `%b = !range i8 %a, ...` only states a fact about `%a`, so `%b` is replaced by `%a`. The
     * value of `%b` in this map is the index of the entry for `%a`. */
    struct map aliases;
    struct lexemes element_type; /* The element type of the latest vector on the line. */
};

/* Adds the name of the intrinsic that Alive2 calls `word`, if there is one. */
static bool spell_intrinsic(struct buf *name, struct str word) {
    if (str_is_among(word, "fmax fmin"))
        buf_printf(name, "%.*snum", STR_ARG(str_from(word, 1)));
    else if (str_is_among(word, "fmaximum fminimum fmaximumnum fminimumnum"))
        buf_add(name, str_from(word, 1));
    else if (str_drop(&word, "_overflow"))
        buf_printf(name, "%.*s.with.overflow", STR_ARG(word));
    else if (str_starts(word, "reduce_"))
        buf_printf(name, "vector.%.*s", STR_ARG(word));
    else if (str_is_among(word, INTRINSICS))
        buf_add(name, word);
    for (size_t i = 0; i < name->len; i++)
        name->ptr[i] = (char)(name->ptr[i] == '_' ? '.' : name->ptr[i]);
    return name->len > 0;
}

static void add_word(struct translator *translator, struct str word) {
    buf_add(translator->out, word);
    buf_add_char(translator->out, ' ');
}

/* Adds the elements of a vector, each with its type. A mask has -1 for `poison`. */
static void add_vector(struct translator *translator, struct lexemes elements, struct str type,
                       bool is_mask) {
    const char *separator = "<";
    for (struct lexemes element; lexemes_take_item(&elements, &element); separator = ", ") {
        struct str text = lexemes_count(element) > 0 ? lexemes_text(element) : str_of("_");
        bool is_poison = is_mask && str_is_among(text, "4294967295 -1");
        buf_printf(translator->out, "%s%.*s ", separator, STR_ARG(type));
        buf_add(translator->out, is_poison ? str_of("poison") : text);
    }
    buf_add_string(translator->out, "> ");
}

/* Adds the next part of an instruction, and returns its length. */
static size_t add_part(struct translator *translator, struct lexemes run) {
    const struct lexeme *first = run.first;
    size_t group = lexemes_group_length(run);
    if (starts_with_type(run) && group > 2 && first->punctuation == '<') {
        struct lexemes type = lexemes_take(&run, group);
        translator->element_type = type_element(type);
        add_word(translator, lexemes_text(type));
        return group;
    }
    if (first->punctuation == '{' && group > 2 && !starts_with_type(lexemes_from(run, 1)) &&
        lexemes_count(translator->element_type) > 0) {
        add_vector(translator, lexemes_inside(lexemes_take(&run, group)),
                   lexemes_text(translator->element_type), false);
        return group;
    }
    /* Alive2 repeats a parameter's attributes at each use, and writes an index with its scale. Both
     * are dropped. */
    if (lexeme_is_among(first, "noundef nonnull nocapture noread nowrite noalias signext zeroext "
                               "dereferenceable range nofpclass") ||
        (lexeme_is(first, "align") && lexemes_peek(run, 1)->punctuation == '('))
        return 1 + (lexemes_peek(run, 1)->punctuation == '('
                        ? lexemes_group_length(lexemes_from(run, 1))
                        : 0);
    bool follows_comma = first > translator->lexemes.items && first[-1].punctuation == ',';
    if (follows_comma && lexeme_is(lexemes_peek(run, 1), "x"))
        return 2;
    const size_t *alias = first->sigil == '%' ? map_get(&translator->aliases, first->text) : NULL;
    if (alias)
        add_word(translator, map_key(&translator->aliases, *alias));
    else if (first->punctuation == '*' && lexemes_peek(run, 1)->kind == TOKEN_NAME &&
             first->text.ptr[-1] == ' ')
        add_word(translator, str_of("ptr"));
    else if (lexeme_is_among(first, "inf nan"))
        add_word(translator, str_of(lexeme_is(first, "inf") ? "+inf" : "+qnan"));
    else
        add_word(translator, first->text);
    return 1;
}

static void add_parts(struct translator *translator, struct lexemes rest) {
    while (lexemes_count(rest) > 0)
        lexemes_take(&rest, add_part(translator, rest));
}

/* intrinsic = name { flag } type operand { "," [ type ] operand } */
static void add_call(struct translator *translator, struct str name, struct lexemes rest) {
    add_word(translator, str_of("call"));
    for (; lexeme_is_among(lexemes_peek(rest, 0), "fast " FAST_MATH_FLAGS); rest.first++)
        add_word(translator, lexemes_peek(rest, 0)->text);
    buf_printf(translator->out, "@llvm.%.*s(", STR_ARG(name));
    if (str_ends(name, "overflow") && lexemes_peek(rest, 0)->punctuation == '{')
        lexemes_take(&rest, lexemes_group_length(rest)); /* That is the type of the result. */
    struct lexemes type = {0};
    size_t count = 0;
    for (struct lexemes item; lexemes_take_item(&rest, &item); count++) {
        buf_add_string(translator->out, count > 0 ? ", " : "");
        if (count == 0 && starts_with_type(item))
            type = (struct lexemes){item.first, item.first + type_length(item)};
        else if (str_is_among(name, "abs ctlz cttz") && count > 0 && lexemes_count(item) == 1)
            add_word(translator, str_of("i1"));
        else if (lexemes_count(item) == 1)
            add_parts(translator, type);
        add_parts(translator, item);
    }
    buf_add_char(translator->out, ')');
}

/* shuffle = operand "," operand { "," index } */
static void add_shuffle(struct translator *translator, struct lexemes rest) {
    add_word(translator, str_of("shufflevector"));
    struct lexemes item;
    for (size_t i = 0; i < 2 && lexemes_take_item(&rest, &item); i++) {
        add_parts(translator, item);
        add_word(translator, str_of(","));
    }
    if (lexemes_count(rest) == 0 || starts_with_type(rest))
        add_parts(translator, rest);
    else
        add_vector(translator, rest, str_of("i32"), true);
}

static void note_alias(struct translator *translator, struct str name, struct lexemes rest) {
    while (lexemes_count(rest) > 0 && rest.first->sigil != '%')
        rest.first++;
    if (lexemes_count(rest) == 0)
        return;
    struct map *aliases = &translator->aliases;
    size_t known = aliases->entries.len;
    size_t index = map_intern(aliases, rest.first->text);
    if (index == known)
        aliases->entries.items[index].value = index;
    size_t target = aliases->entries.items[index].value;
    *map_put(aliases, name) = target;
}

static void add_instruction(struct translator *translator, struct lexemes rest) {
    for (const struct lexeme *at = rest.first; at + 1 < rest.end; at++)
        if (at->punctuation == ',' && lexeme_is_among(at + 1, "rounding exceptions"))
            rest.end = at;
    const struct lexeme *result =
        lexemes_peek(rest, 1)->punctuation == '=' ? lexemes_take(&rest, 2).first : NULL;
    const struct lexeme *opcode = lexemes_peek(rest, 0);
    struct lexemes operands = lexemes_from(rest, 1);
    struct buf name = {0};
    if (opcode->sigil == '!' && result) {
        note_alias(translator, result->text, operands);
        return;
    }
    if (result)
        buf_printf(translator->out, "%.*s = ", STR_ARG(result->text));
    if (lexeme_is(opcode, "trunc") && lexemes_count(operands) > 0 &&
        is_float_type(type_element(
            (struct lexemes){operands.first, operands.first + type_length(operands)}))) {
        add_call(translator, opcode->text, operands);
    } else if (spell_intrinsic(&name, opcode->text)) {
        add_call(translator, buf_str(&name), operands);
    } else if (lexeme_is(opcode, "shufflevector")) {
        add_shuffle(translator, operands);
    } else if (lexeme_is_among(opcode, "gep int2ptr")) {
        add_word(translator, str_of(lexeme_is(opcode, "gep") ? "getelementptr" : "inttoptr"));
        add_parts(translator, operands);
    } else {
        add_parts(translator, rest);
    }
    buf_free(&name);
}

/* `%#3` becomes `%3`, and `%#range_0_%#3` becomes `%range_0_.3`. */
static void respell_names(struct buf *out, struct str line) {
    bool in_name = false;
    out->len = 0;
    for (size_t i = 0; i < line.len; i++) {
        char c = line.ptr[i];
        if (!in_name || c != '#')
            buf_add_char(out, (char)(in_name && c == '%' ? '.' : c));
        in_name = c == '%' || (in_name && (c == '#' || char_is(c, CHAR_NAME)));
    }
}

static void add_line(struct translator *translator, struct str line) {
    respell_names(&translator->line, line);
    line = buf_str(&translator->line);
    translator->lexemes.len = 0;
    lexemes_read(&translator->lexemes, line, (struct span){0, line.len}, LEXICON_IR_LINES,
                 &translator->arena);
    struct lexemes all = lexemes_of(&translator->lexemes);
    const struct lexeme *first = lexemes_peek(all, 0);
    translator->element_type = (struct lexemes){0};
    if (lexeme_is(first, "define"))
        map_clear(&translator->aliases);
    if ((first->sigil == '%' && lexemes_peek(all, 1)->punctuation == '=') ||
        lexeme_is_among(first, "ret store br switch call assume"))
        add_instruction(translator, all);
    else if (!str_starts(first->text, "assume_"))
        buf_add(translator->out, line);
}

/* Whether `line` is a label such as `#0:`, or has an opcode or a name that only Alive2 prints. */
static bool has_alive_notation(struct str line) {
    struct str rest = str_trim(line);
    if (str_is(rest, "=>") || str_contains(rest, "%#") || str_contains(rest, ", exceptions=") ||
        (char_in(str_peek(rest, 0), "#%") && str_drop(&rest, ":") &&
         str_all(str_from(rest, 1), CHAR_NAME)))
        return true;
    size_t opcode = MIN(str_find(line, 0, " = ") + strlen(" = "), line.len);
    struct buf name = {0};
    bool is_intrinsic =
        str_starts(rest, "%") && !str_contains(line, " : ") &&
        spell_intrinsic(&name, str_slice(line, opcode, str_skip(line, opcode, CHAR_NAME)));
    buf_free(&name);
    return is_intrinsic;
}

void alive_to_ir(struct buf *out, struct str text) {
    bool has_function = str_contains(text, "define ");
    bool has_notation = false;
    for (struct str rest = text, line; !has_notation && line_take(&rest, &line);)
        has_notation = has_alive_notation(line);
    struct translator translator = {.out = out};
    for (struct str line; line_take(&text, &line); buf_add_char(out, '\n')) {
        struct str content = str_trim(line);
        if (str_is(content, "=>") && !has_function)
            break;
        /* Alive2's line of dashes would make the text pass for MIR. */
        if (str_starts(content, "----") || str_starts(content, "Pre:") ||
            str_starts(content, "Name:"))
            continue;
        if (has_notation)
            add_line(&translator, line);
        else
            buf_add(out, line);
    }
    buf_free(&translator.line);
    free(translator.lexemes.items);
    arena_free(&translator.arena);
    map_free(&translator.aliases);
}
