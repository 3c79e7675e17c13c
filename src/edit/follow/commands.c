/* A RUN line may name a symbol, as `llvm-extract -func=f` does. It is not edited, so the symbol
 * has to keep its name. */
#include "llgrep/edit/follow/follow.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/query/pattern.h"

static void refuse_named(struct renaming *renaming, enum space space, struct str name,
                         size_t line) {
    renaming_refuse(renaming, symbols_find(&renaming->symbols, space, name),
                    "the RUN line %zu names it", line);
}

static void refuse_within_file(struct renaming *renaming, char sigil, struct str name,
                               size_t line) {
    struct range found = symbols_within(&renaming->symbols, FILE_SCOPE, sigil, name);
    for (size_t i = found.start; i < found.end; i++)
        renaming_refuse(renaming, renaming->symbols.all.items[i], "the RUN line %zu names it",
                        line);
}

/* MLIR's tools also name files after symbols, and its runners start at `@main`. */
static void refuse_mlir_symbols(struct renaming *renaming, struct str word, size_t line) {
    refuse_within_file(renaming, '@', word, line);
    refuse_within_file(renaming, '@', str_upto(word, str_find_char(word, 0, '.')), line);
    if (str_ends(word, "-runner") || str_ends(word, "-run"))
        refuse_within_file(renaming, '@', str_of("main"), line);
}

static void refuse_locals(struct renaming *renaming, struct str name, size_t line) {
    refuse_within_file(renaming, '%', name, line);
    refuse_named(renaming, SPACE_TYPE, name, line);
}

/* lit's own `%s` and `%t.ll` are no names. */
static bool is_local_name(struct str command, struct span word) {
    if (!str_ends(str_upto(command, word.start), "%"))
        return false;
    struct str stem = str_slice(command, word.start, str_skip(command, word.start, CHAR_LETTER));
    return str_ends(str_upto(command, word.start), "%%") || !str_is_among(stem, "s S t T p");
}

static bool finds(const struct pattern *pattern, struct engine *engine, char sigil,
                  struct str name) {
    struct buf subject = {0};
    buf_add_char(&subject, sigil);
    buf_add(&subject, name);
    bool found = pattern_matches(pattern, engine, buf_str(&subject));
    buf_free(&subject);
    return found;
}

/* Refuses the symbols for which `regex` finds the old name and not the new one, or the reverse. */
static void follow_search(struct renaming *renaming, struct str regex, size_t line) {
    struct pattern pattern = {0};
    struct engine engine = {0};
    size_t offset;
    bool compiled = pattern_compile(&pattern, regex, PATTERN_ONCE, &offset) == 0;
    for (size_t i = 0; compiled && i < renaming->changes.len; i++) {
        const struct change *change = renaming->changes.items[i];
        const struct symbol *symbol = change->symbol;
        if (finds(&pattern, &engine, symbol->sigil, symbol->name) !=
            finds(&pattern, &engine, symbol->sigil, change->new_name))
            renaming_refuse(renaming, symbol, "the RUN line %zu searches for '%.*s'", line,
                            STR_ARG(regex));
    }
    engine_free(&engine);
    pattern_free(&pattern);
}

/* Any word after `grep`, up to the next pipe, may be a regex for a name. */
static void follow_searches(struct renaming *renaming, struct str command, size_t line) {
    bool searches = false;
    for (size_t start = 0, end; start < command.len; start = end + 1) {
        for (end = start; end < command.len && !char_in(command.ptr[end], " \t\"',(){}|");)
            end++;
        struct str word = str_slice(command, start, end);
        str_take(&word, str_starts(word, "%%") ? "%" : "");
        if (searches && str_has_lower_case(word) && word.ptr[0] != '-' &&
            !str_is_among(word, "x %s %t") && !str_starts(word, "%t."))
            follow_search(renaming, word, line);
        searches =
            (searches || str_ends(word, "grep")) && !str_starts(str_from(command, end), " | ");
    }
}

static void follow_command(struct renaming *renaming, struct str command, size_t line) {
    size_t search = str_find(command, 0, "implicit-check-not");
    follow_searches(renaming, command, line);
    for (struct span word = {0, 0}; word.start < command.len; word.start = word.end + 1) {
        word.end = str_skip(command, word.start, CHAR_NAME);
        struct str name = str_at(command, word);
        bool is_substitution = str_ends(str_upto(command, word.start), "%");
        if (renaming->has_locals &&
            (is_local_name(command, word) ||
             (word.start > search && !is_substitution && !opcode_named(name))))
            refuse_locals(renaming, name, line);
        if (str_is(name, "lli"))
            renaming_refuse(renaming,
                            symbols_find(&renaming->symbols, SPACE_GLOBAL, str_of("main")),
                            "the RUN line %zu calls it", line);
        if (!is_substitution && renaming->symbols.homes.len > 0)
            refuse_mlir_symbols(renaming, name, line);
        if (!is_substitution)
            refuse_named(renaming, SPACE_GLOBAL, name, line);
        if (!is_substitution && str_take(&name, "_"))
            refuse_named(renaming, SPACE_GLOBAL, name, line);
    }
}

void follow_commands(struct renaming *renaming) {
    struct document *document = renaming->symbols.document;
    const struct lit_script *script = document_script(document);
    struct line_counter lines = {0};
    for (size_t i = 0; i < script->commands.len; i++) {
        size_t line = line_counter_at(&lines, document->text, lit_keyword_of(script, i).start);
        follow_command(renaming, lit_expanded(script, &script->commands.items[i]), line);
    }

    const struct prefixes *prefixes = document_prefixes(document);
    bool is_checked_elsewhere = false;
    for (size_t i = 0; i < prefixes->checkers.len; i++)
        is_checked_elsewhere |= prefixes->checkers.items[i].file == CHECK_FILE_OTHER;
    for (size_t i = 0; is_checked_elsewhere && i < renaming->changes.len; i++)
        renaming_refuse(renaming, renaming->changes.items[i]->symbol,
                        "FileCheck reads its checks from another file");
}
