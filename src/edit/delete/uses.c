/* Keeps the things whose names the rest of the code uses. */
#include "llgrep/edit/delete/deleter.h"

#include "llgrep/lang/mlir/signs.h"

/* A machine function needs the IR function of its name. */
static bool is_use(struct deleter *deleter, const struct name *name) {
    return name->role == ROLE_USE ||
           section_at(document_layout(deleter->document), name->span.start)->lexicon ==
               LEXICON_FUNCTION_NAME;
}

static void follow_symbol(struct deleter *deleter, const struct symbol *symbol, size_t index,
                          const struct name *definition) {
    const struct layout *layout = document_layout(deleter->document);
    size_t module = section_at(layout, definition->span.start)->module;
    struct str written = str_at(deleter->document->text, definition->span);
    for (size_t i = symbol->occurrences.start;
         i < symbol->occurrences.end && !deleter->things.items[index].stays.what; i++) {
        struct name name = symbols_occurrence(&deleter->symbols, symbol, i);
        if (is_use(deleter, &name) && section_at(layout, name.span.start)->module == module)
            deleter_add_need(deleter, index, (struct reason){STILL_USED, written, name.span.start});
    }
}

/* A dialect may look a symbol up in its own way. So any symbol of the same spelling in the part may
 * mean this one, even one that reads like a definition, as `stream.executable.export @f` does. */
static void follow_namesakes(struct deleter *deleter, const struct symbol *symbol, size_t index,
                             const struct name *definition) {
    struct symbols *symbols = &deleter->symbols;
    struct thing *thing = &deleter->things.items[index];
    struct range others = symbols_within(symbols, symbols_part_at(symbols, definition->span.start),
                                         '@', symbol->name);
    for (size_t i = others.start; i < others.end && !thing->stays.what; i++) {
        const struct symbol *other = symbols->all.items[i];
        if (other->space == SPACE_UNRESOLVED) {
            follow_symbol(deleter, other, index, definition);
            continue;
        }
        for (size_t j = other->occurrences.start; j < other->occurrences.end; j++) {
            struct name name = symbols_occurrence(symbols, other, j);
            if (name.role != ROLE_USE && !span_holds(thing->span, name.span.start)) {
                thing->stays = (struct reason){"may be meant by the same name",
                                               str_at(deleter->document->text, definition->span),
                                               name.span.start};
                break;
            }
        }
    }
}

static void follow_definition(struct deleter *deleter, size_t index, const struct name *name) {
    struct symbols *symbols = &deleter->symbols;
    /* Globals are resolved in the skeleton, which lacks a `$x` in the body of a function. */
    if (char_in(name->sigil, "@$") &&
        !outline_has_name_at(document_skeleton(deleter->document), name->span.start))
        return;
    const struct symbol *symbol = symbols_resolve(symbols, name);
    follow_symbol(deleter, symbol, index, name);
    if (symbol_is_mlir(symbol) && symbol->sigil == '@')
        follow_namesakes(deleter, symbol, index, name);
    const struct symbol *global =
        symbol->space == SPACE_COMDAT ? symbols_find(symbols, SPACE_GLOBAL, symbol->name) : NULL;
    for (struct range at = global ? global->occurrences : (struct range){0, 0}; at.start < at.end;
         at.start++) {
        struct name user = symbols_occurrence(symbols, global, at.start);
        if (user.uses_comdat)
            deleter_add_need(deleter, index,
                             (struct reason){STILL_USED,
                                             str_at(deleter->document->text, name->span),
                                             user.span.start});
    }
}

/* The locals of a function go with it, and a physical register is no value. */
static void follow_definitions(struct deleter *deleter, size_t index) {
    const struct thing *thing = &deleter->things.items[index];
    const struct outline *outline = document_outline(deleter->document);
    for (size_t i = outline_first_name_from(outline, thing->span.start);
         i < outline->names.len && outline->names.items[i].start < thing->span.end; i++) {
        struct name name = outline_name(outline, i);
        if (name.role == ROLE_DEFINITION && (thing->kind != THING_FUNCTION || name.sigil == '@') &&
            !(name.kind == NAME_REGISTER && name.sigil == '$'))
            follow_definition(deleter, index, &name);
    }
}

/* `defined` has the thing that defines each symbol. */
static void follow_word(struct deleter *deleter, const struct map *defined, struct str word,
                        size_t offset) {
    const size_t *thing = map_get(defined, word);
    if (thing)
        deleter_add_need(deleter, *thing,
                         (struct reason){"may be named by a string", word, offset});
}

/* A dialect of MLIR may name a symbol in a string, as in `!torch.nn.Module<"c">`. */
static void follow_strings(struct deleter *deleter, struct span part) {
    struct str text = deleter->document->text;
    const struct outline *outline = document_outline(deleter->document);
    struct map defined = {0};
    for (size_t i = outline_first_name_from(outline, part.start);
         i < outline->names.len && outline->names.items[i].start < part.end; i++) {
        struct name name = outline_name(outline, i);
        size_t thing = deleter_thing_at(deleter, name.span.start);
        if (name.sigil == '@' && name.role == ROLE_DEFINITION && thing != NO_INDEX)
            *map_put(&defined, str_at(text, name.text)) = thing;
    }
    if (defined.entries.len == 0)
        return;
    mlir_token_vec tokens = {0};
    mlir_tokenize(&tokens, text, part);
    for (const struct mlir_token *token = tokens.items + 1; token->kind != MLIR_END; token++) {
        if (!mlir_may_name_symbols(text, token) || outline_has_name_at(outline, token->start))
            continue;
        struct str string = str_at(text, mlir_token_content(text, token));
        follow_word(deleter, &defined, string, token->start);
        for (size_t start = 0, end; start < string.len; start = end + 1) {
            end = str_skip(string, start, CHAR_NAME);
            follow_word(deleter, &defined, str_slice(string, start, end), token->start);
        }
    }
    free(tokens.items);
    map_free(&defined);
}

/* A ThinLTO summary names a global in a string: `^1 = gv: (name: "f")`. */
static void follow_summaries(struct deleter *deleter) {
    static const char opening[] = "= gv: (name: \"";
    struct str text = deleter->document->text;
    for (size_t at = 0; (at = str_find(text, at, opening)) < text.len;) {
        at += strlen(opening);
        struct str name = str_slice(text, at, str_find_char(text, at, '"'));
        const struct symbol *global = symbols_find(&deleter->symbols, SPACE_GLOBAL, name);
        for (size_t i = global ? global->occurrences.start : 0;
             global && i < global->occurrences.end; i++) {
            struct name place = symbols_occurrence(&deleter->symbols, global, i);
            size_t thing = deleter_thing_at(deleter, place.span.start);
            if (place.role != ROLE_USE && thing != NO_INDEX)
                deleter_add_need(deleter, thing,
                                 (struct reason){"is still named by the summary", name, at});
        }
    }
}

void delete_follow_uses(struct deleter *deleter) {
    for (size_t i = 0; i < deleter->things.len; i++)
        if (deleter->things.items[i].kind < THING_COMMENT)
            follow_definitions(deleter, i);
    follow_summaries(deleter);
    const struct layout *layout = document_layout(deleter->document);
    for (size_t i = 0; i < layout->sections.len; i++)
        if (layout->sections.items[i].lexicon == LEXICON_MLIR)
            follow_strings(deleter, layout->sections.items[i].span);
}
