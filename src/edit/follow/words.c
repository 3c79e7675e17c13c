/* A word without a sigil may be a label, a global in assembly or in a message, a part of a string,
 * or a keyword that only happens to be spelled like a symbol. */
#include "llgrep/edit/follow/follower.h"

#include "llgrep/lang/ir/opcodes.h"

enum word_use {
    WORD_KEYWORD = 1 << 0,
    WORD_IN_STRING = 1 << 1,
    WORD_IN_ASSEMBLY = 1 << 2, /* The string is inline assembly. */
};

static void add_words(struct map *words, struct str text, size_t use) {
    for (size_t start = 0, end; start < text.len; start = end + 1) {
        end = str_skip(text, start, CHAR_NAME);
        *map_put(words, str_slice(text, start, end)) |= use;
    }
}

/* A string has its words both as written and as its escapes spell them. */
static void read_words(struct follower *follower) {
    struct document *document = follower->symbols->document;
    struct lexer lexer = document_lexer(document);
    struct buf decoded = {0};
    bool after_asm = false;
    map_put(&follower->words, str_of("")); /* This marks the work as done. */
    for (struct token token; lexer_next(&lexer, &token);) {
        struct str text = str_at(document->text, token.span);
        if (token.kind == TOKEN_WORD && section_language(lexer.section) != LANGUAGE_OTHER) {
            *map_put(&follower->words, text) |= WORD_KEYWORD;
            after_asm |= str_is(text, "asm");
        } else if (token.kind == TOKEN_STRING) {
            size_t use = WORD_IN_STRING | (after_asm ? WORD_IN_ASSEMBLY : 0);
            text = str_from(text, str_find_char(text, 0, '"'));
            decoded.len = 0;
            name_unescape(&decoded, text);
            add_words(&follower->words, text, use);
            add_words(&follower->words, buf_str(&decoded), use);
            after_asm = false;
        }
    }
    buf_free(&decoded);
}

static bool code_has(struct follower *follower, struct str word, enum word_use use) {
    if (follower->words.entries.len == 0)
        read_words(follower);
    return (map_value(&follower->words, word) & use) != 0;
}

static bool is_keyword(struct follower *follower, struct str word) {
    return opcode_named(word) || str_is(word, "x") || code_has(follower, word, WORD_KEYWORD);
}

/* Outside IR, a string may also be made from a symbol, as `" /EXPORT:f"` is. So there the word
 * must be the whole string. */
bool stays_in_string(struct follower *follower, const struct identifier *identifier) {
    const struct check_line *line = &follower->line;
    bool is_whole = line->text.ptr[identifier->span.start - 1] == '"' &&
                    char_in(str_peek(line->text, identifier->span.end), "\"\\");
    return identifier->in_string && (is_whole || line->language != LANGUAGE_OTHER) &&
           code_has(follower, identifier->name, WORD_IN_STRING);
}

static bool opens_pattern(const struct check_line *line, const struct identifier *identifier) {
    return line->parts.items[0].span.start == identifier->span.start;
}

/* Whether the word stands where assembly has an opcode or a directive. */
static bool is_mnemonic(const struct check_line *line, const struct identifier *identifier) {
    struct str after = str_from(line->text, identifier->span.end);
    return opens_pattern(line, identifier) && char_is(str_peek(after, 0), CHAR_BLANK) &&
           !str_starts(str_trim(after), "=");
}

/* `f1`, `$gp` and `xmm0` may be functions, or registers. */
static bool may_be_operand(struct str word) {
    str_take(&word, "$");
    size_t letters = str_skip(word, 0, CHAR_LETTER);
    return (str_skip(word, letters, CHAR_DIGIT) == word.len &&
            letters <= (letters < word.len ? 3U : 2U)) ||
           str_is_among(word, "zero byte word dword qword offset lsl lsr asr ror sxtw uxtw");
}

/* An assembler puts `_`, `.L` or the name of a section before a symbol, and `$local` after it. */
static const struct symbol *find_bare_global(struct follower *follower, struct str word,
                                             size_t *lead) {
    static const char *const leads[] = {"",   ".text.", ".data.", ".rodata.", ".bss.", "_",  ".L",
                                        "L_", ".",      "l_",     "$",        "$_",    "$.L"};
    for (size_t i = 0; i < COUNT_OF(leads); i++) {
        struct str rest = word;
        if (!str_take(&rest, leads[i]))
            continue;
        *lead = strlen(leads[i]);
        const struct symbol *global = find_stem(follower, '@', rest, FILE_SCOPE);
        if (!global)
            global = symbols_find(follower->symbols, SPACE_GLOBAL,
                                  str_upto(rest, str_find_char(rest, 0, '$')));
        if (global)
            return global;
    }
    return NULL;
}

/* Whether only a symbol can stand here, as in `f:`, `f@PLT`, `'f'`, `name: f` or a `-LABEL`. */
static bool stands_as_symbol(const struct check_line *line, const struct identifier *identifier) {
    struct str after = str_from(line->text, identifier->span.end);
    struct str before = str_upto(line->text, identifier->span.start);
    before.len = str_skip_back(before, before.len, CHAR_BLANK);
    return (str_starts(after, ":") && !char_is(str_peek(after, 1), CHAR_WORD)) ||
           str_starts(after, "@") || str_starts(after, "'") || str_ends(before, "name:") ||
           (line->kind == DIRECTIVE_LABEL && !str_starts(after, " "));
}

static void follow_bare_global(struct follower *follower, const struct identifier *identifier,
                               const struct symbol *global, size_t lead) {
    const struct check_line *line = &follower->line;
    struct str word = identifier->name;
    bool is_exact = lead + global->name.len == word.len;
    bool is_register = word.ptr[0] == '$' && line->language == LANGUAGE_MIR;
    bool is_directive = lead == 1 && word.ptr[0] == '.' && opens_pattern(line, identifier);
    bool may_be_opcode = is_directive || (lead == 0 && is_mnemonic(line, identifier)) ||
                         (lead == 0 && !is_exact && opens_pattern(line, identifier));
    if (identifier->in_string || is_register ||
        code_has(follower, global->name, WORD_IN_ASSEMBLY)) {
        follower_refuse(follower, global, AMBIGUOUS);
        return;
    }
    if (stands_as_symbol(line, identifier) ||
        (!may_be_opcode && !may_be_operand(word) && !is_keyword(follower, word) &&
         !code_has(follower, word, WORD_IN_STRING)))
        rename_stem(follower, identifier, global, lead);
    else if (!is_keyword(follower, word) || (line->language != LANGUAGE_IR && !may_be_opcode))
        follower_refuse(follower, global, AMBIGUOUS);
}

/* FileCheck matches anywhere in a line, so `oo:` finds `foo:`, and `test_f` finds `test_foo`. */
static void follow_fragment(struct follower *follower, const struct identifier *identifier) {
    const struct check_line *line = &follower->line;
    struct str after = str_from(line->text, identifier->span.end);
    bool is_label = line->kind == DIRECTIVE_LABEL;
    bool may_be_start = after.len == 0 && (is_label || str_has_char(identifier->name, '_'));
    bool may_be_end = opens_pattern(line, identifier) &&
                      (str_is(after, ":") || (is_label && !str_starts(after, " ")));
    size_t lead;
    if ((!may_be_start && !may_be_end) || !line->is_live || follower->clues.entries.len == 0)
        return;
    /* A label that is the whole name of a declaration may still be meant for a longer name. */
    const struct symbol *global = find_bare_global(follower, identifier->name, &lead);
    if (global && (!may_be_start || !may_be_end ||
                   symbols_body(follower->symbols, global->name) != FILE_SCOPE))
        return;
    follower_refuse(follower, global, AMBIGUOUS);
    if (may_be_start) {
        refuse_longer_names(follower, '@', identifier->name);
        if (identifier->name.len > 1 && identifier->name.ptr[0] == '_')
            refuse_longer_names(follower, '@', str_from(identifier->name, 1));
    }
    if (may_be_end)
        *map_put(&follower->endings, identifier->name) = line->number;
}

/* A word such as the `r` of `r[0-9]+` is only the start of a register. */
void follow_regex_word(struct follower *follower, const struct identifier *identifier) {
    if (str_peek(follower->line.text, identifier->span.end) != '[' ||
        !may_be_operand(identifier->name))
        clues_refuse(follower, identifier->name, "has its name in a regex");
}

void follow_word(struct follower *follower, const struct identifier *identifier) {
    const struct check_line *line = &follower->line;
    struct str word = identifier->name;
    bool has_clue = clues_are_in(follower, word);
    follow_fragment(follower, identifier);
    if (line->kind == DIRECTIVE_NOT && !has_clue)
        refuse_taker(follower, identifier, '@');
    if ((!has_clue && !follower->renaming->has_locals) || stays_in_string(follower, identifier))
        return;

    struct str after = str_from(line->text, identifier->span.end);
    bool defines = opens_pattern(line, identifier) && str_starts(str_trim(after), "=");
    bool is_block = str_starts(after, ":") || str_starts(word, "bb.");
    size_t lead = 0;
    const struct symbol *local = NULL;
    if (line->language != LANGUAGE_OTHER && (defines || is_block || !is_keyword(follower, word)))
        local = find_local(follower, identifier, &lead);
    if (local && (defines || (is_block && (local->is_label || lead > 0)))) {
        rename_stem(follower, identifier, local, lead);
        return;
    }

    const struct symbol *global =
        has_clue || local ? find_bare_global(follower, word, &lead) : NULL;
    if (global)
        follow_bare_global(follower, identifier, global, lead);
    else if (local && !is_block && !is_keyword(follower, word))
        follower_refuse(follower, local, AMBIGUOUS);
    if (has_clue && !is_mnemonic(line, identifier) && !is_keyword(follower, word))
        clues_refuse(follower, str_from(word, global ? lead + global->name.len : 0),
                     "has it within a longer word");
}
