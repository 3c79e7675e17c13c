#include "llgrep/lang/host.h"

#include "llgrep/lang/ir/tokens.h"
#include "llgrep/lang/mir/layout.h"
#include "llgrep/lang/mir/tokens.h"

const struct dialect_info dialects[] = {
    [DIALECT_IR] = {ir_lex, LANGUAGE_IR},
    [DIALECT_SEPARATOR] = {ir_lex_line_comment, LANGUAGE_OTHER},
    [DIALECT_BODY] = {mir_lex_body, LANGUAGE_MIR},
    [DIALECT_YAML] = {mir_lex_yaml, LANGUAGE_MIR},
    [DIALECT_FUNCTION_NAME] = {mir_lex_yaml, LANGUAGE_MIR},
    [DIALECT_SLOTS] = {mir_lex_yaml, LANGUAGE_MIR},
};

static void lay_out_ir(struct layout *layout, struct str text, size_t start, size_t module) {
    VEC_PUSH(&layout->sections,
             (struct section){.span = {start, text.len}, .dialect = DIALECT_IR, .module = module});
}

/* The first is the language of a text that no other recognises. */
static const struct host hosts[] = {
    {"ll", ".ll", true, NULL, lay_out_ir},
    {"mir", ".mir", true, mir_recognise, mir_lay_out},
};

const struct host *host_named(struct str name) {
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        if (str_is(name, hosts[i].name))
            return &hosts[i];
    return NULL;
}

const struct host *host_of_path(struct str path) {
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        struct str endings = str_of(hosts[i].endings);
        for (struct str ending; str_take_field(&endings, ' ', &ending);)
            if (path.len >= ending.len &&
                str_equal_caseless(str_from(path, path.len - ending.len), ending))
                return &hosts[i];
    }
    return NULL;
}

const struct host *host_of_text(struct str text) {
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        if (hosts[i].recognises && hosts[i].recognises(text))
            return &hosts[i];
    return &hosts[0];
}
