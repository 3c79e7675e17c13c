/* Prints the operations that llgrep finds in the MLIR on standard input, for tests/llvm/mlir.py.
 *
 * Each line has the place of an operation's name, that name in full, and then a word for each value
 * that it uses. The word is `?` if nothing defines the value. Otherwise it is the place of the
 * definition, a slash, and the place of the operation that has it. A place is `line:column`.
 *
 * The last line counts the uses of all kinds of names outside the parts that expect an error, and
 * those of them that have a definition. */
#include "llgrep/base/lines.h"
#include "llgrep/lang/document.h"
#include "llgrep/lang/mlir/module.h"
#include "llgrep/os/file.h"

#include <stdio.h>

struct line {
    size_t start;
};

static VEC(struct line) lines;

static void add_place(struct buf *out, const struct mlir_module *module, size_t token) {
    size_t offset = module->tokens.items[token].start;
    size_t number = VEC_COUNT_BELOW(&lines, start, offset + 1);
    assert(number > 0);
    buf_printf(out, "%zu:%zu", number, offset - lines.items[number - 1].start + 1);
}

static void add_use(struct buf *out, const struct mlir_module *module,
                    const struct mlir_mention *use) {
    if (use->definition == NO_INDEX) {
        buf_add_string(out, " ?");
        return;
    }
    const struct mlir_mention *definition = &module->mentions.items[use->definition];
    buf_add_char(out, ' ');
    add_place(out, module, definition->token);
    buf_add_char(out, '/');
    if (definition->operation != NO_INDEX)
        add_place(out, module, module->operations.items[definition->operation].name);
}

static void print_operations(const struct mlir_module *module) {
    struct buf *rows = mem_alloc(module->operations.len, sizeof *rows);
    for (size_t i = 0; i < module->operations.len; i++) {
        const struct mlir_operation *operation = &module->operations.items[i];
        add_place(&rows[i], module, operation->name);
        buf_printf(&rows[i], " %.*s%s%.*s", STR_ARG(operation->dialect),
                   operation->dialect.len > 0 ? "." : "",
                   STR_ARG(mlir_content_of(module, operation->name)));
    }
    for (size_t i = 0; i < module->mentions.len; i++) {
        const struct mlir_mention *mention = &module->mentions.items[i];
        if (mention->sigil == '%' && mention->role == ROLE_USE && mention->operation != NO_INDEX)
            add_use(&rows[mention->operation], module, mention);
    }
    for (size_t i = 0; i < module->operations.len; i++) {
        puts(buf_string(&rows[i]));
        buf_free(&rows[i]);
    }
    free(rows);
}

int main(void) {
    static struct file file;
    static struct document document;
    static struct mlir_module module;
    if (file_read_operand(&file, "-") != 0)
        return 2;
    for (size_t start = 0; start < file.bytes.len; start = line_after(file.bytes, start))
        VEC_PUSH(&lines, (struct line){start});
    document_open(&document, file.bytes, str_of(""), host_named(str_of("mlir")), false);
    const struct layout *layout = document_layout(&document);
    size_t uses = 0;
    size_t resolved = 0;
    for (size_t i = 0; i < layout->sections.len; i++) {
        mlir_parse(&module, file.bytes, layout->sections.items[i].span);
        mlir_resolve_values(&module);
        mlir_resolve_symbols(&module);
        print_operations(&module);
        if (str_contains(str_at(file.bytes, layout->sections.items[i].span), "expected-error"))
            continue;
        for (size_t j = 0; j < module.mentions.len; j++) {
            const struct mlir_mention *mention = &module.mentions.items[j];
            uses += mention->role == ROLE_USE;
            resolved += mention->role == ROLE_USE && mention->definition != NO_INDEX;
        }
    }
    printf("%zu %zu\n", uses, resolved);
    return 0;
}
