/* To leave one symbol alone can make another collide, or a check ambiguous. So the edits are worked
 * out again until nothing more is refused. */
#include "llgrep/edit/rename.h"

#include "llgrep/base/lines.h"
#include "llgrep/edit/follow_checks.h"
#include "llgrep/edit/follow_commands.h"
#include "llgrep/edit/template.h"

enum {
    MOST_ROUNDS = 16
};

/* new-name = [ sigil ] ( '"' escaped '"' | text ) */
static void set_new_name(struct symbols *symbols, struct symbol *symbol, struct str new,
                         size_t offset) {
    char sigil = symbol->sigil;
    if (new.len > 0 && (new.ptr[0] == sigil || char_in(new.ptr[0], "%@!"))) {
        sigil = new.ptr[0];
        new = str_from(new, 1);
    }
    struct buf decoded = {0};
    bool is_quoted = new.len >= 2 && str_starts(new, "\"") && str_ends(new, "\"");
    if (is_quoted)
        name_unescape(&decoded, str_slice(new, 1, new.len - 1));
    new = symbols_keep(symbols, is_quoted ? buf_str(&decoded) : new);
    buf_free(&decoded);

    if (symbol->new_name.len > 0 && !str_equal(symbol->new_name, new))
        symbols_refuse(symbols, symbol, "the query gives it two new names");
    if (symbol->new_name.len > 0 || (sigil == symbol->sigil && str_equal(new, symbol->name)))
        return;
    symbol->new_name = new.len > 0 ? new : str_of("?");
    symbol->selected_at = offset;
    if (new.len == 0 || str_has_char(new, '\0'))
        symbols_refuse(symbols, symbol, "its new name is empty, or has a NUL");
    else if (symbol->is_number)
        symbols_refuse(symbols, symbol, "it is a number");
    else if (symbol->space == SPACE_OTHER)
        symbols_refuse(
            symbols, symbol,
            "it is a physical register, a numbered part of a machine function, or external");
    else if (sigil != symbol->sigil)
        symbols_refuse(symbols, symbol, "its new name has another sigil");
    else if (str_all(new, CHAR_DIGIT) && !is_quoted)
        symbols_refuse(symbols, symbol, "its new name is a number");
}

static bool is_in_other_language(struct document *document, size_t offset) {
    const struct layout *layout = document_layout(document);
    struct directive directive;
    size_t section = VEC_COUNT_BELOW(&layout->sections, span.start, offset + 1) - 1;
    return layout->sections.items[section].lexicon == LEXICON_OTHER &&
           !filecheck_live(document_prefixes(document), document->text,
                           line_around(document->text, 0, offset), &directive);
}

static void select_symbols(struct symbols *symbols, const struct proposal *proposal) {
    struct buf whole = {0};
    struct buf new = {0};
    for (const struct row *row = proposal->file->rows;
         row < proposal->file->rows + proposal->file->row_count; row++) {
        for (size_t i = 0; i < row->mark_count; i++) {
            const struct match *match = row->marks[i].match;
            struct symbol *symbol = symbols_resolve(symbols, match->name);
            whole.len = new.len = 0;
            buf_add_char(&whole, symbol->sigil);
            buf_add(&whole, symbol->name);
            template_expand(&new, proposal->template, match, buf_str(&whole));
            set_new_name(symbols, symbol, buf_str(&new), match->span.start);
            if (is_in_other_language(symbols->document, match->span.start))
                symbols_refuse(symbols, symbol,
                               "llgrep knows no scopes in this language; use --replace");
        }
    }
    buf_free(&whole);
    buf_free(&new);
}

/* A comdat that has the name of a global goes with it, or neither does. */
static void tie_comdat(struct symbols *symbols, struct symbol *comdat) {
    struct symbol *global = symbols_find(symbols, FILE_SCOPE, SPACE_GLOBAL, comdat->name);
    if (global && global->new_name.len > 0 && comdat->new_name.len == 0) {
        comdat->new_name = global->new_name;
        comdat->selected_at = global->selected_at;
    }
    bool are_tied = global && (comdat->uses_comdat || global->new_name.len > 0);
    if (are_tied && !str_equal(symbol_final_name(global), symbol_final_name(comdat))) {
        symbols_refuse(symbols, comdat, "it must have the name of @%.*s", STR_ARG(comdat->name));
        symbols_refuse(symbols, global, "it must have the name of its comdat");
    }
}

static void refuse_collisions(struct symbols *symbols) {
    struct map holders = {0}; /* one more than an index, by final name */
    struct buf key = {0};
    for (size_t i = 0; i < symbols->all.len; i++) {
        struct symbol *symbol = symbols->all.items[i];
        if (symbol->space == SPACE_COMDAT)
            tie_comdat(symbols, symbol);
        key.len = 0;
        buf_printf(&key, "%zu %d %d ", symbol->scope, (int)symbol->space, symbol->is_number);
        buf_add(&key, symbol_final_name(symbol));
        size_t *holder = map_put(&holders, buf_str(&key));
        struct symbol *rivals[] = {symbol, *holder > 0 ? symbols->all.items[*holder - 1] : NULL};
        for (size_t j = 0; rivals[1] && j < COUNT_OF(rivals); j++)
            symbols_refuse(symbols, rivals[j], "%c%.*s would collide with another of that name",
                           symbol->sigil, STR_ARG(rivals[j]->new_name));
        *holder = i + 1;
    }
    buf_free(&key);
    map_free(&holders);
}

static bool is_yaml_plain(struct str text) {
    return str_all(text, CHAR_NAME) && text.ptr[0] != '-';
}

/* A name in YAML is a scalar, and has no sigil. */
static bool is_scalar(struct symbols *symbols, const struct name *name) {
    const struct layout *layout = document_layout(symbols->document);
    enum lexicon lexicon =
        layout->sections
            .items[VEC_COUNT_BELOW(&layout->sections, span.start, name->span.start + 1) - 1]
            .lexicon;
    return name->form == FORM_YAML_SINGLE || name->form == FORM_YAML_DOUBLE ||
           ((lexicon == LEXICON_FUNCTION_NAME || lexicon == LEXICON_SLOTS) &&
            symbols->document->text.ptr[name->span.start] != name->sigil);
}

static void spell_scalar(struct buf *out, struct str name, bool is_quoted) {
    const char *quote = is_quoted || !is_yaml_plain(name) ? "'" : "";
    buf_add_string(out, quote);
    for (size_t i = 0; i < name.len; i++)
        buf_add(out, name.ptr[i] == '\'' ? str_of("''") : str_slice(name, i, i + 1));
    buf_add_string(out, quote);
}

static void rename_use(struct symbols *symbols, struct edits *edits, const struct name *name,
                       struct symbol *symbol, struct buf *new) {
    struct str text = symbols->document->text;
    struct span old = name->text;
    bool is_quoted =
        old.start > 0 && char_in(text.ptr[old.start - 1], "\"'") && old.start > name->span.start;
    if (is_quoted)
        old = (struct span){old.start - 1, name->span.end};
    new->len = 0;
    if (is_scalar(symbols, name)) {
        spell_scalar(new, symbol->new_name, is_quoted);
    } else {
        name_spell(new, symbol->sigil, symbol->new_name);
        bool is_tail = name->kind == NAME_IR_LOCAL && text.ptr[name->span.start] != '%';
        if ((is_tail && new->ptr[0] == '"') ||
            (symbol->space == SPACE_REGISTER && !str_all(buf_str(new), CHAR_PREFIX)))
            symbols_refuse(symbols, symbol, "MIR cannot spell its new name");
    }
    edits_add(edits, old, buf_str(new));
}

static void rename_code(struct symbols *symbols, struct edits *edits) {
    const struct outline *outline = document_outline(symbols->document);
    struct buf new = {0};
    for (size_t i = 0; i < outline->names.len; i++) {
        struct name name = outline_name(outline, i);
        if (symbol_is_renamed(symbols->uses.items[i]))
            rename_use(symbols, edits, &name, symbols->uses.items[i], &new);
    }
    buf_free(&new);
}

static int compare_selected(const void *left, const void *right) {
    const struct symbol *a = *(struct symbol *const *)left;
    const struct symbol *b = *(struct symbol *const *)right;
    return a->selected_at != b->selected_at ? compare_sizes(a->selected_at, b->selected_at)
                                            : compare_sizes(a->space, b->space);
}

static void report_refusals(struct proposal *proposal, struct symbols *symbols) {
    VEC_SORT(&symbols->all, compare_selected);
    for (size_t i = 0; i < symbols->all.len; i++) {
        const struct symbol *symbol = symbols->all.items[i];
        if (symbol->refusal)
            proposal_say(proposal, &proposal->refusals, symbol->selected_at,
                         "%c%.*s is not renamed: %s", symbol->sigil, STR_ARG(symbol->name),
                         symbol->refusal);
    }
}

void propose_renames(struct proposal *proposal) {
    struct symbols symbols = {0};
    symbols_read(&symbols, proposal->file->document);
    select_symbols(&symbols, proposal);
    follow_commands(&symbols);
    for (size_t round = 1, before = SIZE_MAX; before != symbols.refusals; round++) {
        for (size_t i = 0; round == MOST_ROUNDS && i < symbols.all.len; i++)
            symbols_refuse(&symbols, symbols.all.items[i],
                           "too many others are left alone that it may depend on");
        before = symbols.refusals;
        proposal->edits.list.len = proposal->edits.texts.len = 0;
        refuse_collisions(&symbols);
        rename_code(&symbols, &proposal->edits);
        follow_checks(&symbols, &proposal->edits);
    }
    report_refusals(proposal, &symbols);
    symbols_free(&symbols);
}
