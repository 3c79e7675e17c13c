/* Leaving one symbol alone can make another collide, or make a check ambiguous. So the edits are
 * worked out again until nothing more is refused. */
#include "llgrep/edit/rename.h"

#include "llgrep/base/lines.h"
#include "llgrep/edit/follow/follow.h"
#include "llgrep/edit/template.h"

#include <limits.h>

enum {
    MOST_ROUNDS = 16
};

/* new-name = [ sigil ] ( '"' escaped '"' | text ) */
static void set_new_name(struct renaming *renaming, const struct symbol *symbol, struct str new,
                         size_t offset, struct buf *decoded) {
    char sigil = symbol->sigil;
    if (new.len > 0 &&
        (new.ptr[0] == sigil || char_in(new.ptr[0], symbol_is_mlir(symbol) ? "%@!^#" : "%@!"))) {
        sigil = new.ptr[0];
        new = str_from(new, 1);
    }
    bool is_quoted = new.len >= 2 && str_starts(new, "\"") && str_ends(new, "\"");
    if (is_quoted) {
        decoded->len = 0;
        name_unescape(decoded, str_slice(new, 1, new.len - 1));
        new = buf_str(decoded);
    }

    const struct change *change = renaming_change(renaming, symbol);
    if (change && !str_equal(change->new_name, new))
        renaming_refuse(renaming, symbol, "the query gives it two new names");
    if (change || (sigil == symbol->sigil && str_equal(new, symbol->name)))
        return;
    renaming_select(renaming, symbol, new, offset);
    if (new.len == 0 || str_has_char(new, '\0'))
        renaming_refuse(renaming, symbol, "its new name is empty, or has a NUL");
    else if (symbol->is_number)
        renaming_refuse(renaming, symbol, "it is a number");
    else if (symbol->space == SPACE_OTHER)
        renaming_refuse(
            renaming, symbol,
            "it is a physical register, a numbered part of a machine function, or external");
    else if (sigil != symbol->sigil)
        renaming_refuse(renaming, symbol, "its new name has another sigil");
    else if (symbol_is_mlir(symbol) && sigil != '@' && !mlir_is_bare(sigil, new))
        renaming_refuse(renaming, symbol, "MLIR cannot spell %c%.*s", sigil, STR_ARG(new));
    else if (!symbol_is_mlir(symbol) && str_all(new, CHAR_DIGIT) && !is_quoted)
        renaming_refuse(renaming, symbol, "its new name is a number");
}

static enum lexicon lexicon_at(struct document *document, size_t offset) {
    return section_at(document_layout(document), offset)->lexicon;
}

static bool is_in_check(struct document *document, size_t offset) {
    struct directive directive;
    return filecheck_live(document_prefixes(document), document->text,
                          line_around(document->text, 0, offset), &directive) &&
           offset >= directive.pattern;
}

/* `refs:` does not divide MLIR as MLIR does. It sees `@f` in `@f$x`, and `#1` in `%x#1`. */
static bool is_part_of_name(struct document *document, struct span span) {
    if (lexicon_at(document, span.start) != LEXICON_MLIR)
        return false;
    const struct outline *outline = document_outline(document);
    if (outline_has_name_at(outline, span.start))
        return outline_name(outline, outline_first_name_from(outline, span.start)).span.end >
               span.end;
    return document->text.ptr[span.start] == '#' &&
           char_is(str_peek(document->text, span.start + 1), CHAR_DIGIT);
}

static void refuse_unscoped(struct renaming *renaming, const struct symbol *symbol, size_t offset) {
    struct document *document = renaming->symbols.document;
    enum lexicon lexicon = lexicon_at(document, offset);
    if (lexicon == LEXICON_OTHER && !is_in_check(document, offset))
        renaming_refuse(renaming, symbol, "llgrep knows no scopes in this language; use --replace");
    if (lexicon == LEXICON_MLIR && !outline_has_name_at(document_outline(document), offset) &&
        !is_in_check(document, offset))
        renaming_refuse(renaming, symbol,
                        "it belongs to a dialect, and is no alias; use --replace");
}

static void select_symbols(struct renaming *renaming, struct proposal *proposal) {
    const match_vec *matches = proposal->file->matches;
    for (size_t i = 0; i < matches->len; i++)
        if (matches->items[i].name)
            symbols_add_outsider(&renaming->symbols, matches->items[i].name);

    struct buf old = {0};
    struct buf new = {0};
    for (size_t i = 0; i < matches->len; i++) {
        const struct match *match = &matches->items[i];
        if (!match->name)
            continue;
        if (is_part_of_name(renaming->symbols.document, match->span)) {
            struct str part = str_at(proposal->file->text, match->span);
            if (part.ptr[0] != '#')
                proposal_say(
                    proposal, &proposal->notes, match->span.start,
                    "%.*s is only the start of a name here, which stays; defs: sees it whole",
                    STR_ARG(part));
            continue;
        }
        const struct symbol *symbol = symbols_resolve(&renaming->symbols, match->name);
        old.len = new.len = 0;
        buf_add_char(&old, symbol->sigil);
        buf_add(&old, symbol->name);
        template_expand(&new, proposal->template, match, buf_str(&old));
        set_new_name(renaming, symbol, buf_str(&new), match->span.start, &old);
        refuse_unscoped(renaming, symbol, match->span.start);
    }
    buf_free(&old);
    buf_free(&new);
}

/* A comdat that has the name of a global goes with it, or neither does. */
static void tie_comdat(struct renaming *renaming, struct str name) {
    const struct symbol *comdat = symbols_find(&renaming->symbols, SPACE_COMDAT, name);
    const struct symbol *global = symbols_find(&renaming->symbols, SPACE_GLOBAL, name);
    const struct change *change = renaming_change(renaming, global);
    if (!comdat || !global || (!change && !global->uses_comdat))
        return;
    if (change && !renaming_change(renaming, comdat))
        renaming_select(renaming, comdat, change->new_name, change->selected_at);
    if (!str_equal(final_name(renaming, global), final_name(renaming, comdat))) {
        renaming_refuse(renaming, comdat, "it must have the name of @%.*s", STR_ARG(name));
        renaming_refuse(renaming, global, "it must have the name of its comdat");
    }
}

static void refuse_collisions(struct renaming *renaming) {
    struct symbols *symbols = &renaming->symbols;
    for (size_t i = 0; i < renaming->changes.len; i++) {
        const struct change *change = renaming->changes.items[i];
        if (char_in(change->symbol->sigil, "@$"))
            tie_comdat(renaming, change->symbol->name);
        symbols_named(symbols, change->symbol->sigil, change->new_name);
    }

    /* Whatever has one of the new names now has been resolved above. */
    struct claim *claims = mem_alloc(symbols->all.len, sizeof *claims);
    for (size_t i = 0; i < symbols->all.len; i++) {
        const struct symbol *symbol = symbols->all.items[i];
        enum space space = symbol->is_number ? SPACE_OTHER : symbol->space;
        claims[i] = (struct claim){symbol->scope, space << CHAR_BIT | (unsigned char)symbol->sigil,
                                   final_name(renaming, symbol), symbol->name,
                                   .is_private = symbol->sigil == '^'};
    }
    scopes_find_clashes(&symbols->scopes, claims, symbols->all.len);
    for (size_t i = 0; i < symbols->all.len; i++)
        if (claims[i].clashes)
            renaming_refuse(renaming, symbols->all.items[i],
                            "%c%.*s would collide with another of that name",
                            symbols->all.items[i]->sigil, STR_ARG(claims[i].name));
    free(claims);
}

static struct str key_in_part(struct renaming *renaming, struct buf *key,
                              const struct symbol *symbol, struct str name) {
    size_t start = renaming->symbols.scopes.items[symbol->scope].extent.start;
    key->len = 0;
    buf_printf(key, "%zu%c", symbols_part_at(&renaming->symbols, start), symbol->sigil);
    buf_add(key, name);
    return buf_str(key);
}

/* A name of MLIR that has no definition may mean any other of that name in its part, in a way that
 * only its dialect knows. So two such names must be equal after the rename if they were before. */
static void tie_unresolved(struct renaming *renaming) {
    const struct symbols *symbols = &renaming->symbols;
    struct map unresolved = {0};
    struct buf key = {0};
    for (size_t i = 0; i < symbols->all.len; i++) {
        const struct symbol *symbol = symbols->all.items[i];
        if (symbol->space != SPACE_UNRESOLVED)
            continue;
        *map_put(&unresolved, key_in_part(renaming, &key, symbol, symbol->name)) = i;
        *map_put(&unresolved, key_in_part(renaming, &key, symbol, final_name(renaming, symbol))) =
            i;
    }
    for (size_t i = 0; unresolved.entries.len > 0 && i < symbols->all.len; i++) {
        const struct symbol *symbol = symbols->all.items[i];
        struct str names[] = {symbol->name, final_name(renaming, symbol)};
        for (size_t j = 0; symbol->space == SPACE_MLIR && j < COUNT_OF(names); j++) {
            const size_t *index =
                map_get(&unresolved, key_in_part(renaming, &key, symbol, names[j]));
            const struct symbol *other = index ? symbols->all.items[*index] : NULL;
            if (!other || symbol->occurrences.start == symbol->occurrences.end ||
                str_equal(other->name, names[0]) ==
                    str_equal(final_name(renaming, other), names[1]))
                continue;
            static const char why[] = "llgrep cannot tell which definition a use of %c%.*s means";
            renaming_refuse(renaming, symbol, why, other->sigil, STR_ARG(names[j]));
            renaming_refuse(renaming, other, why, other->sigil, STR_ARG(names[j]));
        }
    }
    buf_free(&key);
    map_free(&unresolved);
}

static bool is_yaml_plain(struct str text) {
    return str_all(text, CHAR_NAME) && text.ptr[0] != '-';
}

/* A name in YAML is a scalar, and has no sigil. */
static bool is_scalar(struct document *document, const struct name *name) {
    enum lexicon lexicon = lexicon_at(document, name->span.start);
    return name->form == FORM_YAML_SINGLE || name->form == FORM_YAML_DOUBLE ||
           ((lexicon == LEXICON_FUNCTION_NAME || lexicon == LEXICON_SLOTS) &&
            document->text.ptr[name->span.start] != name->sigil);
}

static void spell_scalar(struct buf *out, struct str name, bool is_quoted) {
    const char *quote = is_quoted || !is_yaml_plain(name) ? "'" : "";
    buf_add_string(out, quote);
    for (size_t i = 0; i < name.len; i++)
        buf_add(out, name.ptr[i] == '\'' ? str_of("''") : str_slice(name, i, i + 1));
    buf_add_string(out, quote);
}

static void rename_occurrence(struct renaming *renaming, const struct change *change,
                              const struct name *name, struct edits *edits, struct buf *new) {
    const struct symbol *symbol = change->symbol;
    struct str text = renaming->symbols.document->text;
    struct span old = name->text;
    bool is_quoted =
        old.start > 0 && char_in(text.ptr[old.start - 1], "\"'") && old.start > name->span.start;
    if (is_quoted)
        old = (struct span){old.start - 1, name->span.end};
    new->len = 0;
    if (symbol_is_mlir(symbol)) {
        bool is_string = text.ptr[name->span.start] == '"';
        mlir_spell(new, symbol->sigil, change->new_name, is_string);
    } else if (is_scalar(renaming->symbols.document, name)) {
        spell_scalar(new, change->new_name, is_quoted);
    } else {
        name_spell(new, symbol->sigil, change->new_name);
        bool is_tail = name->kind == NAME_IR_LOCAL && text.ptr[name->span.start] != '%';
        if ((is_tail && new->ptr[0] == '"') ||
            (symbol->space == SPACE_REGISTER && !str_all(buf_str(new), CHAR_PREFIX)))
            renaming_refuse(renaming, symbol, "MIR cannot spell its new name");
    }
    edits_add(edits, old, buf_str(new));
}

static void rename_code(struct renaming *renaming, struct edits *edits) {
    struct buf new = {0};
    for (size_t i = 0; i < renaming->changes.len; i++) {
        const struct change *change = renaming->changes.items[i];
        struct range places = change->symbol->occurrences;
        for (size_t j = places.start; j < places.end && !change->refusal; j++) {
            struct name name = symbols_occurrence(&renaming->symbols, change->symbol, j);
            rename_occurrence(renaming, change, &name, edits, &new);
        }
    }
    buf_free(&new);
}

static int compare_changes(const void *left, const void *right) {
    const struct change *a = *(struct change *const *)left;
    const struct change *b = *(struct change *const *)right;
    return a->selected_at != b->selected_at ? compare_sizes(a->selected_at, b->selected_at)
                                            : compare_sizes(a->symbol->space, b->symbol->space);
}

static void report_refusals(struct proposal *proposal, struct renaming *renaming) {
    VEC_SORT(&renaming->changes, compare_changes);
    for (size_t i = 0; i < renaming->changes.len; i++) {
        const struct change *change = renaming->changes.items[i];
        if (change->refusal)
            proposal_say(proposal, &proposal->refusals, change->selected_at,
                         "%c%.*s is not renamed: %s", change->symbol->sigil,
                         STR_ARG(change->symbol->name), change->refusal);
    }
}

void propose_renames(struct proposal *proposal) {
    struct renaming renaming = {0};
    symbols_open(&renaming.symbols, proposal->file->document);
    select_symbols(&renaming, proposal);
    follow_commands(&renaming);
    follow_mlir_code(&renaming);
    for (size_t round = 1, before = SIZE_MAX; before != renaming.refusals; round++) {
        for (size_t i = 0; round == MOST_ROUNDS && i < renaming.changes.len; i++)
            renaming_refuse(&renaming, renaming.changes.items[i]->symbol,
                            "too many others are left alone that it may depend on");
        before = renaming.refusals;
        proposal->edits.list.len = proposal->edits.texts.len = 0;
        refuse_collisions(&renaming);
        tie_unresolved(&renaming);
        rename_code(&renaming, &proposal->edits);
        follow_checks(&renaming, &proposal->edits);
    }
    report_refusals(proposal, &renaming);
    renaming_free(&renaming);
}
