#include "llgrep/lang/ir/attributes.h"

#include "llgrep/lang/ir/instruction.h"
#include "llgrep/lang/lexer.h"

struct group_key {
    size_t module, number;
};

/* Fills in `key`, and returns its bytes for the map. */
static struct str key_of(struct group_key *key, size_t module, struct str digits) {
    *key = (struct group_key){module, SIZE_MAX};
    str_take_number(&digits, &key->number);
    return (struct str){(const char *)key, sizeof *key};
}

/* What stands between the braces of `#N = { ... }`, whose name ends at `start`. A group that is
 * never closed ends at the next name. */
static struct span group_span(struct str text, const struct section *section, size_t start) {
    struct section rest = {.span = {start, section->span.end}, .lexicon = LEXICON_IR};
    struct lexer lexer = lexer_start(text, &rest, 1);
    struct span inside = {0, 0};
    for (struct token token; lexer_next(&lexer, &token);) {
        char c = (char)(token.kind == TOKEN_PUNCTUATION ? text.ptr[token.span.start] : '\0');
        if (c == '}' || (token.kind == TOKEN_NAME && token.name.sigil != '%'))
            break;
        if (c == '{' && inside.start == 0)
            inside.start = token.span.end;
        inside.end = token.span.end;
    }
    return inside.start ? inside : (struct span){0, 0};
}

static void add_group(struct attribute_groups *groups, struct str text,
                      const struct section *section, const struct name *name) {
    struct group_key key;
    size_t index =
        map_intern(&groups->by_number, key_of(&key, section->module, str_at(text, name->text)));
    if (index == groups->groups.len)
        VEC_PUSH(&groups->groups, (struct words){0});
    /* LLVM merges two groups of one number. */
    struct words *group = &groups->groups.items[index];
    groups->words.len = groups->lexemes.len = 0;
    for (size_t i = 0; i < group->len; i++)
        VEC_PUSH(&groups->words, group->items[i]);

    lexemes_read(&groups->lexemes, text, group_span(text, section, name->span.end), LEXICON_IR,
                 &groups->arena);
    struct lexemes rest = lexemes_copy(&groups->arena, lexemes_of(&groups->lexemes));
    while (lexemes_count(rest) > 0)
        VEC_PUSH(&groups->words, lexemes_take(&rest, attribute_length(rest)));
    *group = (struct words){arena_copy(&groups->arena, groups->words.items, groups->words.len,
                                       sizeof *groups->words.items),
                            groups->words.len};
}

void attribute_groups_read(struct attribute_groups *groups, struct str text,
                           const struct layout *layout, const struct outline *outline) {
    map_clear(&groups->by_number);
    groups->groups.len = 0;
    arena_clear(&groups->arena);
    const struct section *section = layout->sections.items;
    for (size_t i = 0; i < outline->names.len; i++) {
        struct name name = outline_name(outline, i);
        if (name.sigil != '#' || name.role != ROLE_DEFINITION)
            continue;
        assert(name.span.start < VEC_LAST(&layout->sections)->span.end);
        while (name.span.start >= section->span.end)
            section++;
        add_group(groups, text, section, &name);
    }
}

const struct words *attribute_group(const struct attribute_groups *groups, size_t module,
                                    struct str number) {
    struct group_key key;
    size_t index;
    return map_find(&groups->by_number, key_of(&key, module, number), &index)
               ? &groups->groups.items[index]
               : NULL;
}

void attribute_groups_free(struct attribute_groups *groups) {
    map_free(&groups->by_number);
    free(groups->groups.items);
    free(groups->lexemes.items);
    free(groups->words.items);
    arena_free(&groups->arena);
}

struct lexemes header_after_parameters(struct lexemes header) {
    while (header.first < header.end && header.first->sigil != '@')
        header.first++;
    header = lexemes_from(header, 1);
    size_t parameters = lexemes_group_length(header);
    return lexemes_from(header, parameters ? parameters : SIZE_MAX);
}

/* after-parameters = [ "unnamed_addr" ] [ "addrspace" group ] { attribute } [ "section" ... ] */
bool header_next_attribute(struct lexemes *rest, struct lexemes *attribute) {
    static const char later_parts[] = "section partition comdat gc prefix prologue personality "
                                      "define declare attributes target source_filename module "
                                      "uselistorder uselistorder_bb deplibs";
    for (;;) {
        const struct lexeme *first = lexemes_peek(*rest, 0);
        if ((first->kind != TOKEN_WORD && first->kind != TOKEN_STRING && first->sigil != '#') ||
            lexeme_is_among(first, later_parts))
            return false;
        *attribute = lexemes_take(rest, attribute_length(*rest));
        if (!lexeme_is_among(first, "unnamed_addr local_unnamed_addr addrspace"))
            return true;
    }
}

static void add_part(struct buf *out, const struct lexeme *part) {
    struct str text = part->text;
    if (part->kind != TOKEN_STRING) {
        buf_add(out, text);
        return;
    }
    str_take(&text, "\"");
    str_drop(&text, "\"");
    name_unescape(out, text);
}

size_t attribute_print(struct buf *out, struct lexemes attribute) {
    size_t start = out->len;
    add_part(out, attribute.first);
    size_t name_len = out->len - start;
    struct lexemes rest = lexemes_from(attribute, 1);
    /* `alignstack=4` in a group is `alignstack(4)` in a header, and `align=4` is `align 4`. */
    bool wraps = attribute.first->kind == TOKEN_WORD && lexemes_count(rest) > 0 &&
                 rest.first->punctuation != '(';
    if (wraps) {
        lexemes_skip(&rest, '=');
        buf_add_char(out, '(');
    }
    for (; rest.first < rest.end; rest.first++)
        add_part(out, rest.first);
    if (wraps)
        buf_add_char(out, ')');
    return name_len;
}

void attribute_respell(struct buf *out, struct str typed) {
    typed = str_trim(typed);
    struct str name = str_upto(typed, str_skip(typed, 0, CHAR_WORD));
    bool wraps = str_is_among(name, "align alignstack") && char_in(str_peek(typed, name.len), "= ");
    if (wraps) {
        buf_printf(out, "%.*s(", STR_ARG(name));
        typed = str_from(typed, name.len + 1);
    }
    bool in_string = false;
    for (size_t i = 0; i < typed.len; i++) {
        in_string ^= typed.ptr[i] == '"';
        if (in_string || !char_is(typed.ptr[i], CHAR_BLANK))
            buf_add_char(out, typed.ptr[i]);
    }
    if (wraps)
        buf_add_char(out, ')');
}
