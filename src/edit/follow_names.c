/* A check is no IR, but a pattern for the output of some tool. It may have a name as it is, one
 * that a pass has derived from it, only its start, or the name without its sigil. */
#include "llgrep/edit/follow_names.h"

#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/lexer.h"
#include "llgrep/lang/lit/checked.h"

/* A run of name characters in a pattern. */
struct mention {
    struct span span; /* without its sigil, and with any quotes */
    struct str name;
    char sigil; /* or NUL */
    bool is_quoted;
    bool is_open; /* the name in the output may go on */
    bool in_regex;
};

static struct str new_name_key(struct buf *key, size_t scope, char sigil, struct str name) {
    key->len = 0;
    buf_printf(key, "%zu%c", scope, sigil);
    buf_add(key, name);
    return buf_str(key);
}

static void prepare(struct name_follower *follower, struct symbols *symbols) {
    struct lexer lexer = document_lexer(symbols->document);
    for (struct token token; lexer_next(&lexer, &token);)
        if (token.kind == TOKEN_WORD && section_language(lexer.section) != LANGUAGE_OTHER)
            map_put(&follower->keywords, str_at(symbols->document->text, token.span));
    for (size_t i = 0; i < symbols->all.len; i++) {
        const struct symbol *symbol = symbols->all.items[i];
        if (symbol_is_renamed(symbol))
            *map_put(&follower->new_names, new_name_key(&follower->spelled, symbol->scope,
                                                        symbol->sigil, symbol->new_name)) = i;
    }
    follower->is_ready = true;
}

static bool is_keyword(const struct name_follower *follower, struct str word) {
    return map_get(&follower->keywords, word) || opcode_named(word) || str_is(word, "x");
}

/* Where it is not known which function a check is about, all locals of one name must fare alike. */
static struct symbol *any_local(const struct check_line *line, struct str name) {
    struct symbol *first = symbols_locals_named(line->symbols, name);
    bool differ = false;
    for (const struct symbol *other = first; other && !differ; other = other->namesake)
        differ = !str_equal(symbol_final_name(other), symbol_final_name(first));
    for (struct symbol *other = first; differ && other; other = other->namesake)
        check_line_refuse(line, other, "may be about this one, or about another function's");
    return differ ? NULL : first;
}

static struct symbol *find_symbol(const struct check_line *line, char sigil, struct str name,
                                  bool anywhere) {
    struct symbols *symbols = line->symbols;
    if (sigil != '%') {
        enum space space = sigil == '$' ? SPACE_COMDAT : SPACE_METADATA;
        return symbols_find(symbols, FILE_SCOPE, sigil == '@' ? SPACE_GLOBAL : space, name);
    }
    if (anywhere)
        return any_local(line, name);
    struct symbol *value = symbols_find(symbols, line->scope, SPACE_VALUE, name);
    return value ? value : symbols_find(symbols, line->scope, SPACE_REGISTER, name);
}

/* A pass appends `.off` or `_split`, and LLVM appends digits to tell two values apart. */
static bool may_end_stem(struct str name, size_t end, char sigil) {
    size_t digits = str_skip(name, end, CHAR_DIGIT);
    if (sigil != '%')
        return name.ptr[end] == '.';
    return char_in(name.ptr[end], "._") ||
           (digits > end && (digits == name.len || name.ptr[digits] == '.'));
}

/* The symbol whose name is `name`, or else the longest start of it. */
static struct symbol *find_stem(const struct check_line *line, char sigil, struct str name,
                                bool anywhere) {
    for (size_t end = name.len; end > 0; end--) {
        struct str stem = str_upto(name, end);
        if (end < name.len && !may_end_stem(name, end, sigil))
            continue;
        struct symbol *symbol = find_symbol(line, sigil, stem, anywhere);
        if (symbol || (anywhere && sigil == '%' && symbols_locals_named(line->symbols, stem)))
            return symbol;
    }
    return NULL;
}

static void add_edit(struct name_follower *follower, const struct check_line *line,
                     const struct mention *mention, struct symbol *symbol) {
    struct str renamed = buf_str(&follower->renamed);
    follower->spelled.len = 0;
    if (str_equal(renamed, mention->name))
        return;
    name_spell(&follower->spelled, mention->sigil, renamed);
    struct str spelled = buf_str(&follower->spelled);
    bool is_bare = spelled.ptr[0] != '"';
    if (is_bare ? mention->in_regex && str_has_char(spelled, '$')
                : mention->in_regex || (!mention->sigil && !symbol->is_label) ||
                      str_contains(spelled, "[[") || str_contains(spelled, "{{"))
        check_line_refuse(line, symbol, "cannot spell its new name");
    else
        edits_add(line->edits, mention->span, spelled);
}

/* Renames `stem`, which starts `lead` bytes into the mention. An edge is named after both its ends.
 */
static void rename_stem(struct name_follower *follower, const struct check_line *line,
                        const struct mention *mention, struct symbol *stem, size_t lead) {
    struct buf *renamed = &follower->renamed;
    struct str rest = str_from(mention->name, lead + stem->name.len);
    renamed->len = 0;
    buf_add(renamed, str_upto(mention->name, lead));
    buf_add(renamed, symbol_final_name(stem));
    size_t edge = str_find(rest, 0, "_crit_edge");
    struct symbol *target =
        edge > 1 && edge < rest.len
            ? find_stem(line, '%', str_slice(rest, 1, edge), line->scope == FILE_SCOPE)
            : NULL;
    if (target) {
        buf_add_char(renamed, '.');
        buf_add(renamed, symbol_final_name(target));
        rest = str_from(rest, 1 + target->name.len);
    }
    buf_add(renamed, rest);
    add_edit(follower, line, mention, symbol_is_renamed(stem) || !target ? stem : target);
}

/* The mention is of no symbol, and may be the start of some. */
static void refuse_longer_names(const struct check_line *line, const struct mention *mention) {
    const struct symbols *symbols = line->symbols;
    size_t scope = mention->sigil == '%' ? line->scope : FILE_SCOPE;
    size_t last_scope = mention->sigil == '%' && scope == FILE_SCOPE
                            ? document_outline(symbols->document)->functions.len
                            : scope;
    for (; scope <= last_scope; scope++) {
        for (struct symbol *symbol = symbols->firsts[scope]; symbol; symbol = symbol->sibling) {
            struct str new = symbol_final_name(symbol);
            size_t len = mention->name.len;
            if (symbol->sigil == mention->sigil && symbol->name.len > len &&
                str_equal(str_upto(symbol->name, len), mention->name) &&
                !str_equal(str_upto(new, MIN(len, new.len)), mention->name))
                check_line_refuse(line, symbol, "has only the start of its name");
        }
    }
}

/* The length of `ir.` or `bb.1.`, before the name of a local in MIR. */
static size_t machine_lead(struct str name) {
    struct str rest = name;
    if (str_take(&rest, "ir.") || str_take(&rest, "ir-block."))
        return name.len - rest.len;
    if (!str_take(&rest, "bb.") && !str_take(&rest, "stack."))
        return 0;
    rest = str_from(rest, str_skip(rest, 0, CHAR_DIGIT));
    return str_take(&rest, ".") ? name.len - rest.len : 0;
}

static struct symbol *find_local(const struct check_line *line, const struct mention *mention,
                                 size_t *lead) {
    struct symbols *symbols = line->symbols;
    bool anywhere = line->scope == FILE_SCOPE;
    struct symbol *type = symbols_find(symbols, FILE_SCOPE, SPACE_TYPE, mention->name);
    struct span written = {mention->span.start - 1, mention->span.end};
    if (type && mention->sigil &&
        (!symbols_locals_named(symbols, mention->name) ||
         symbols_stands_as_type(symbols, line->text, written)))
        return type;
    *lead = line->language == LANGUAGE_IR && find_symbol(line, '%', mention->name, anywhere)
                ? 0
                : machine_lead(mention->name);
    struct symbol *stem = find_stem(line, '%', str_from(mention->name, *lead), anywhere);
    /* The inliner brings in the names of other functions. */
    if (!stem && !anywhere && str_contains(mention->name, ".i"))
        stem = find_stem(line, '%', str_from(mention->name, *lead), true);
    if (!stem && str_starts(mention->name, "not.")) {
        *lead = strlen("not.");
        stem = find_stem(line, '%', str_from(mention->name, *lead), anywhere);
    }
    return stem;
}

static void follow_name(struct name_follower *follower, const struct check_line *line,
                        const struct mention *mention) {
    size_t lead = 0;
    struct symbol *stem = mention->sigil == '%'
                              ? find_local(line, mention, &lead)
                              : find_stem(line, mention->sigil, mention->name, false);
    bool is_exact = stem && lead + stem->name.len == mention->name.len;
    const size_t *taker =
        map_get(&follower->new_names,
                new_name_key(&follower->spelled, mention->sigil == '%' ? line->scope : FILE_SCOPE,
                             mention->sigil, mention->name));
    if (taker && !is_exact && !symbol_is_renamed(stem))
        check_line_refuse(line, line->symbols->all.items[*taker],
                          "has its new name for something else");
    if (mention->is_open && !is_exact && !mention->in_regex && line->text.len == mention->span.end)
        refuse_longer_names(line, mention);
    if (!stem)
        return;
    /* In assembly, only a comment names a block, and `%r1` is a register. */
    if (line->language == LANGUAGE_OTHER && stem->space == SPACE_VALUE && !stem->is_label &&
        lead == 0)
        check_line_refuse(line, is_exact ? stem : NULL, "may mean it, or a register");
    else
        rename_stem(follower, line, mention, stem, lead);
}

static bool opens_pattern(const struct check_line *line, const struct mention *mention) {
    return str_skip(line->text, line->start, CHAR_BLANK) == mention->span.start;
}

/* `f1` and `xmm0` may be functions, or registers. */
static bool may_be_register(struct str word) {
    size_t letters = str_skip(word, 0, CHAR_LETTER);
    return str_skip(word, letters, CHAR_DIGIT) == word.len &&
           letters <= (letters < word.len ? 3U : 2U);
}

/* An assembler puts `_` or `.L` before a symbol, and `$local` after it. */
static struct symbol *find_bare_global(const struct check_line *line, struct str word,
                                       size_t *lead) {
    static const char *const leads[] = {"", "_", ".L", "L_", ".", "l_"};
    for (size_t i = 0; i < COUNT_OF(leads); i++) {
        struct str rest = word;
        struct symbol *global = NULL;
        if (str_take(&rest, leads[i]) && !(global = find_stem(line, '@', rest, false)))
            global = find_symbol(line, '@', str_upto(rest, str_find_char(rest, 0, '$')), false);
        *lead = strlen(leads[i]);
        if (global)
            return global;
    }
    return NULL;
}

/* `__imp_f` and `f_param_0`. */
static void refuse_embedded_globals(const struct check_line *line, struct str word) {
    for (size_t at = 0; (at = str_find_char(word, at, '_')) < word.len; at++) {
        if (at >= 3 || str_starts(str_from(word, at), "_param"))
            check_line_refuse(line, find_symbol(line, '@', str_upto(word, at), false),
                              "has it within a longer word");
        if (word.len - at > 3)
            check_line_refuse(line, find_symbol(line, '@', str_from(word, at + 1), false),
                              "has it within a longer word");
    }
}

static void follow_bare_global(struct name_follower *follower, const struct check_line *line,
                               const struct mention *mention, struct symbol *global, size_t lead) {
    struct str after = str_from(line->text, mention->span.end);
    bool is_exact = lead + global->name.len == mention->name.len;
    bool is_certain = str_starts(after, ":") || str_starts(after, "@") || str_starts(after, "'") ||
                      str_ends(str_trim(str_upto(line->text, mention->span.start)), "name:") ||
                      (line->is_label && !str_starts(after, " "));
    bool is_mnemonic = opens_pattern(line, mention) && lead == 0 &&
                       (char_is(str_peek(after, 0), CHAR_BLANK) || !is_exact);
    if (is_certain ||
        (!is_mnemonic && !is_keyword(follower, mention->name) && !may_be_register(mention->name)))
        rename_stem(follower, line, mention, global, lead);
    else if (!is_keyword(follower, mention->name) ||
             (line->language != LANGUAGE_IR && !is_mnemonic))
        check_line_refuse(line, global, "has a word that may be its name, or something else");
}

static void follow_word(struct name_follower *follower, const struct check_line *line,
                        const struct mention *mention) {
    struct str after = str_from(line->text, mention->span.end);
    bool defines = opens_pattern(line, mention) && str_starts(str_trim(after), "=");
    bool is_block = str_starts(after, ":") || str_starts(mention->name, "bb.");
    size_t lead = 0;
    struct symbol *local = NULL;
    if (line->language != LANGUAGE_OTHER &&
        (defines || is_block || !is_keyword(follower, mention->name)))
        local = find_local(line, mention, &lead);
    if (local && (defines || (is_block && (local->is_label || lead > 0)))) {
        rename_stem(follower, line, mention, local, lead);
        return;
    }
    size_t global_lead;
    struct symbol *global = find_bare_global(line, mention->name, &global_lead);
    if (global)
        follow_bare_global(follower, line, mention, global, global_lead);
    else if (!is_keyword(follower, mention->name))
        refuse_embedded_globals(line, mention->name);
    if (!global && local && !is_block && !is_keyword(follower, mention->name))
        check_line_refuse(line, local, "has a word that may be its name, or something else");
}

/* Reads the mention at `start`, which lies in `part`: a regex, or the text up to the next. */
static struct mention read_mention(struct name_follower *follower, struct str part, size_t start,
                                   bool in_regex) {
    struct mention mention = {.in_regex = in_regex};
    if (char_in(part.ptr[start], "%@!") || (part.ptr[start] == '$' && !in_regex))
        mention.sigil = part.ptr[start++];
    size_t close = str_peek(part, start) == '"' ? str_find_char(part, start + 1, '"') : part.len;
    mention.is_quoted = close < part.len && (mention.sigil || str_peek(part, close + 1) == ':');
    mention.span =
        (struct span){start, mention.is_quoted ? close + 1 : str_skip(part, start, CHAR_NAME)};
    if (in_regex && !mention.is_quoted) {
        mention.span.end = str_find_char(str_upto(part, mention.span.end), start, '$');
        if (mention.span.end > start && char_in(str_peek(part, mention.span.end), "*+?{"))
            mention.span.end--;
    }
    mention.name = str_at(part, mention.span);
    if (mention.is_quoted) {
        follower->decoded.len = 0;
        name_unescape(&follower->decoded, str_slice(part, start + 1, close));
        mention.name = buf_str(&follower->decoded);
    }
    mention.is_open = !mention.is_quoted && mention.span.end == part.len;
    return mention;
}

static void follow_part(struct name_follower *follower, const struct check_line *line,
                        struct span span, bool in_regex) {
    struct str part = str_upto(line->text, span.end);
    for (size_t at = span.start; at < part.len;) {
        struct mention mention = read_mention(follower, part, at, in_regex);
        at = MAX(mention.span.end, at + 1);
        if (mention.name.len == 0 || (!mention.is_quoted && str_all(mention.name, CHAR_DIGIT)))
            continue;
        if (mention.sigil)
            follow_name(follower, line, &mention);
        else if (!in_regex)
            follow_word(follower, line, &mention);
        else if (mention.name.len > 2 && !char_in(part.ptr[mention.span.start - 1], "[-"))
            check_line_refuse(line, find_symbol(line, '@', mention.name, false),
                              "has its name in a regex");
    }
}

void follow_names(struct name_follower *follower, const struct check_line *line) {
    if (!follower->is_ready)
        prepare(follower, line->symbols);
    size_t start = line->start;
    for (struct span opaque = {start, start};
         !line->is_literal && filecheck_next_opaque(line->text, &opaque); start = opaque.end) {
        follow_part(follower, line, (struct span){start, opaque.start}, false);
        follow_part(follower, line, filecheck_regex_of(line->text, opaque), true);
    }
    follow_part(follower, line, (struct span){start, line->text.len}, false);
}

void name_follower_free(struct name_follower *follower) {
    map_free(&follower->keywords);
    map_free(&follower->new_names);
    buf_free(&follower->decoded);
    buf_free(&follower->renamed);
    buf_free(&follower->spelled);
}
