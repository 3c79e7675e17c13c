#include "llgrep/lang/log/layout.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"
#include "llgrep/lang/mlir/layout.h"

#define MACHINE_START "# Machine code for function "
#define MACHINE_END "# End machine code for function "

void log_lex_banner(struct lexer *lexer, struct token *token) {
    struct span name = lexer->section->name;
    if (name.start < name.end && token->span.start == name.start) {
        token_set(token, TOKEN_NAME, name.end);
        token->name = (struct name){.span = name, .text = name, .role = ROLE_EXEMPT, .sigil = '@'};
    } else {
        size_t end = line_find_break(lexer->text, token->span.start);
        token_set(token, TOKEN_COMMENT,
                  token->span.start < name.start ? MIN(name.start, end) : end);
    }
}

static struct section *add_section(struct layout *layout, struct span span, enum lexicon lexicon,
                                   size_t module) {
    VEC_PUSH(&layout->sections, (struct section){span, lexicon, .module = module});
    return VEC_LAST(&layout->sections);
}

/* The start of the first line from `offset` on that starts with `word`, or the length. */
static size_t find_line(struct str text, size_t offset, const char *word) {
    struct needle needle = needle_make(str_of(word), false, '\0');
    while ((offset = needle_find(&needle, text, offset)) < text.len && !line_opens_at(text, offset))
        offset++;
    return offset;
}

size_t log_find_machine_code(struct str text, size_t offset) {
    return find_line(text, offset, MACHINE_START);
}

bool log_starts_with_machine_code(struct str text) {
    return str_starts(str_from(text, str_skip(text, 0, CHAR_SPACE)), MACHINE_START);
}

/* Where the code of a machine function starts. Its frame, constants and live registers come before
 * its first block. Instructions that were pasted without any block are all code. */
static size_t find_first_block(struct str text, size_t start) {
    for (size_t at = start; at < text.len; at = line_after(text, at)) {
        struct str line = str_trim(str_slice(text, at, line_after(text, at)));
        if (str_starts(line, "bb.") || str_contains(line, "\tbb."))
            return at;
    }
    return start;
}

/* Adds the machine function at `start`, and returns its end. */
static size_t add_machine_function(struct layout *layout, struct str text, size_t start,
                                   size_t module) {
    struct span header = {start, line_after(text, start)};
    struct span name = {start + strlen(MACHINE_START), 0};
    name.end = str_find(str_upto(text, line_content(text, header).end), name.start, ": ");
    name.start = str_skip(str_upto(text, name.end), name.start, CHAR_SPACE);
    text.len = log_find_machine_code(text, header.end);
    size_t end = find_line(text, header.end, MACHINE_END);
    text.len = end = end < text.len ? line_after(text, end) : end;
    size_t body = find_first_block(text, header.end);
    add_section(layout, header, LEXICON_BANNER, module)->name = name;
    add_section(layout, (struct span){header.end, body}, LEXICON_YAML, module);
    add_section(layout, (struct span){body, end}, LEXICON_BODY, module);
    VEC_PUSH(
        &layout->machine_functions,
        (struct function){{start, end}, {start, end}, .module = module, .language = LANGUAGE_MIR});
    return end;
}

void log_lay_out_code(struct layout *layout, struct str text, size_t offset, size_t module,
                      enum lexicon around) {
    for (size_t start; (start = log_find_machine_code(text, offset)) < text.len;) {
        add_section(layout, (struct span){offset, start}, around, module);
        offset = add_machine_function(layout, text, start, module);
    }
    add_section(layout, (struct span){offset, text.len}, around, module);
}

/* Adds the functions of a diff of IR. They have no `define` line, so each is read like a loop: as
 * some blocks after a banner. A pass over several functions shows the whole module, under headings
 * that do not name the functions. */
static void add_diff(struct layout *layout, struct str text, const struct dump *dump,
                     size_t module) {
    size_t next = find_line(text, dump->banner.end, DIFF_HEADING);
    if (next == text.len)
        VEC_LAST(&layout->sections)->name = dump->function;
    add_section(layout, (struct span){dump->banner.end, next}, LEXICON_IR, module)->is_loop =
        next == text.len;
    while (next < text.len) {
        struct span heading = {next, line_after(text, next)};
        next = find_line(text, heading.end, DIFF_HEADING);
        add_section(layout, heading, LEXICON_BANNER, module);
        add_section(layout, (struct span){heading.end, next}, LEXICON_IR, module)->is_loop = true;
    }
}

/* `text` ends with the dump. Returns the index of its banner's section. */
static size_t add_dump(struct layout *layout, struct str text, const struct dump *dump,
                       size_t module, bool has_new_sides) {
    size_t banner = layout->sections.len;
    add_section(layout, dump->banner, LEXICON_BANNER, module)->name =
        dump->scope == DUMP_LOOP ? dump->function : (struct span){0, 0};
    if (dump->is_mlir) {
        mlir_lay_out(layout, text, dump->banner.end, module);
        layout->has_other_language = true;
        return banner;
    }
    bool is_machine = log_starts_with_machine_code(str_from(text, dump->banner.end));
    layout->has_diffs |= dump->is_diff;
    if (dump->is_diff && has_new_sides && !is_machine) {
        add_diff(layout, text, dump, module);
        return banner;
    }
    log_lay_out_code(layout, text, dump->banner.end, module,
                     is_machine ? LEXICON_YAML : LEXICON_IR);
    layout->sections.items[banner + 1].is_loop = dump->scope == DUMP_LOOP;
    return banner;
}

/* In the logs of LLVM 14, the dump of a loop does not name its function. The loop is then taken to
 * belong to the function of the last other dump, unless that dump shows a module. */
void log_lay_out(struct layout *layout, struct str text, const struct dump *first,
                 bool has_new_sides) {
    struct dump owner = {.scope = DUMP_MODULE};
    size_t owner_section = 0;
    struct dump next = *first;
    for (bool more = true; more;) {
        size_t module = VEC_LAST(&layout->sections)->module + 1;
        struct dump dump = next;
        more = banner_find(text, line_after(text, dump.extent.start), &next);
        dump.extent.end = more ? next.extent.start : text.len;
        VEC_PUSH(&layout->dumps, dump);
        size_t section =
            add_dump(layout, str_upto(text, dump.extent.end), &dump, module, has_new_sides);
        if (!dump_lacks_function(text, &dump)) {
            owner = dump;
            owner_section = section;
        } else if (dump.scope == DUMP_LOOP && owner.scope != DUMP_MODULE) {
            layout->sections.items[section].owner = owner.extent;
            if (owner.scope == DUMP_NOTHING)
                layout->sections.items[owner_section].name = owner.function;
        }
    }
}
