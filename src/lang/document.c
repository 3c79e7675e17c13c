#include "llgrep/lang/document.h"

#include "llgrep/base/path.h"
#include "llgrep/lang/ir/line_outline.h"
#include "llgrep/lang/language.h"
#include "llgrep/lang/lit/checked.h"
#include "llgrep/lang/lit/read_prefixes.h"
#include "llgrep/lang/mir/outline.h"
#include "llgrep/os/file.h"

void document_open(struct document *document, struct str text, struct str path,
                   const struct host *host, bool exhaustive) {
    document->text = text;
    document->path = path;
    document->host = host;
    document->exhaustive = exhaustive;
    document->context = (struct piece_context){0};
    document->has_layout = document->has_outline = document->has_attribute_groups = false;
    document->skeleton = NULL;
    document->too_deep_at = NO_INDEX;
    document->has_unused_globals = false;
    document->has_script = document->has_prefixes = false;
    document->has_directives = document->has_checked_code = false;
    memset(document->marked_sigils, 0, sizeof document->marked_sigils);
}

const struct layout *document_layout(struct document *document) {
    if (!document->has_layout)
        layout_scan(&document->layout, document->text, document->host,
                    host_is_fixed(document->host) ? NULL : document_script(document),
                    &document->context);
    document->has_layout = true;
    return &document->layout;
}

unsigned document_languages(struct document *document) {
    if (host_is_fixed(document->host))
        return LLVM_LANGUAGES;
    const struct layout *layout = document_layout(document);
    unsigned found = 0;
    for (size_t i = 0; i < layout->sections.len; i++)
        if (layout->sections.len == 1 || layout->sections.items[i].span.end > 0)
            found |= 1U << section_language(&layout->sections.items[i]);
    return found & LLVM_LANGUAGES ? found | LLVM_LANGUAGES : found;
}

struct lexer document_lexer(struct document *document) {
    const struct layout *layout = document_layout(document);
    return lexer_start(document->text, layout->sections.items, layout->sections.len);
}

static void build_outline(struct document *document, struct outline *outline,
                          enum outline_detail detail) {
    const struct layout *layout = document_layout(document);
    outline->names.len = outline->functions.len = outline->declarations.len = 0;
    outline->too_deep_at = NO_INDEX;
    for (size_t i = 0; i < layout->sections.len; i++) {
        const struct section *section = &layout->sections.items[i];
        const struct language *language = &languages[section_language(section)];
        if (section->lexicon == LEXICON_IR_LINES)
            ir_outline_lines(outline, document->text, section);
        else if (section->lexicon == LEXICON_BANNER)
            mir_outline(outline, document->text, section, detail);
        else if (language->outline)
            language->outline(outline, document->text, section, detail);
    }
    outline_finish(outline, &layout->machine_functions);
    document->too_deep_at = MIN(document->too_deep_at, outline->too_deep_at);
}

const struct outline *document_outline(struct document *document) {
    if (!document->has_outline)
        build_outline(document, &document->outline,
                      document->exhaustive ? OUTLINE_PLAIN : OUTLINE_FULL);
    document->has_outline = true;
    return &document->outline;
}

const struct outline *document_skeleton(struct document *document) {
    if (!document->skeleton && (document->has_outline || document->exhaustive ||
                                document_languages(document) == 1U << LANGUAGE_MLIR)) {
        document_outline(document);
        document->skeleton = &document->outline;
    } else if (!document->skeleton) {
        document->skeleton = &document->coarse_outline;
        build_outline(document, document->skeleton, OUTLINE_COARSE);
    }
    return document->skeleton;
}

static const struct outline *usage_of_globals(struct document *document) {
    document_skeleton(document);
    if (!document->has_unused_globals)
        usage_mark_unused(&document->usage, document->text, &document->layout, document->skeleton,
                          '@');
    document->has_unused_globals = true;
    return document->skeleton;
}

const struct outline *document_usage(struct document *document, char sigil) {
    if (sigil == '@')
        return usage_of_globals(document);
    char *marked = document->marked_sigils;
    if (strlen(marked) == strlen(SIGILS) || char_in(sigil, marked))
        return &document->outline;
    document_outline(document);
    usage_mark_unused(&document->usage, document->text, &document->layout, &document->outline,
                      sigil);
    if (sigil)
        marked[strlen(marked)] = sigil;
    else
        memcpy(marked, SIGILS, sizeof SIGILS);
    return &document->outline;
}

const struct attribute_groups *document_attribute_groups(struct document *document) {
    if (!document->has_attribute_groups)
        attribute_groups_read(&document->attribute_groups, document->text,
                              document_layout(document), document_skeleton(document));
    document->has_attribute_groups = true;
    return &document->attribute_groups;
}

const struct lit_script *document_script(struct document *document) {
    if (!document->has_script)
        lit_read(&document->script, document->text, document->defines);
    document->has_script = true;
    return &document->script;
}

const struct prefixes *document_prefixes(struct document *document) {
    if (!document->has_prefixes)
        prefixes_read(&document->prefixes, document->text, document_script(document),
                      str_is(document->path, STDIN_NAME) ? str_of("") : path_base(document->path));
    document->has_prefixes = true;
    return &document->prefixes;
}

const directive_vec *document_directives(struct document *document) {
    if (!document->has_directives) {
        document->directives.len = 0;
        if (document_prefixes(document)->checkers.len > 0)
            filecheck_find_all(&document->directives, document_prefixes(document), document->text);
    }
    document->has_directives = true;
    return &document->directives;
}

struct document *document_checked_code(struct document *document) {
    if (!document->checked_code)
        document->checked_code = mem_alloc(1, sizeof *document->checked_code);
    struct document *checked = document->checked_code;
    if (!document->has_checked_code) {
        checked_code_extract(&document->checked_text, &checked->layout, document->text,
                             document_prefixes(document), document_directives(document));
        document_open(checked, buf_str(&document->checked_text), document->path, NULL,
                      document->exhaustive);
        checked->has_layout = true;
    }
    document->has_checked_code = true;
    return checked;
}

void document_free(struct document *document) {
    layout_free(&document->layout);
    outline_free(&document->outline);
    outline_free(&document->coarse_outline);
    usage_free(&document->usage);
    attribute_groups_free(&document->attribute_groups);
    lit_free(&document->script);
    prefixes_free(&document->prefixes);
    free(document->directives.items);
    if (document->checked_code)
        document_free(document->checked_code);
    free(document->checked_code);
    buf_free(&document->checked_text);
}
