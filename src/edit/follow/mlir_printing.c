/* Works out whether the tools of an MLIR test keep the names of its values. */
#include "llgrep/edit/follow/follower.h"

static bool runs_upstream_tool(struct str command) {
    command = str_trim(command);
    str_take(&command, "not ");
    return str_starts(command, "mlir-") || str_starts(command, "FileCheck ");
}

/* No printer makes up a name for the result of plain arithmetic. So a check such as `%sum =
 * arith.addi` shows that the tool keeps the names of its input. */
static bool shows_kept_name(struct str pattern) {
    struct str rest = str_trim(pattern);
    if (!str_take(&rest, "%") || !char_is(str_peek(rest, 0), CHAR_LETTER))
        return false;
    rest = str_from(rest, str_skip(rest, 0, CHAR_NAME));
    return str_take(&rest, " = arith.") &&
           str_is_among(str_upto(rest, str_skip(rest, 0, CHAR_WORD)),
                        "addi subi muli andi ori xori cmpi addf subf mulf divf cmpf");
}

enum printing mlir_find_printing(struct document *document) {
    const struct lit_script *script = document_script(document);
    bool is_all_upstream = script->commands.len > 0;
    bool has_upstream = false;
    bool has_xdsl = false;
    for (size_t i = 0; i < script->commands.len; i++) {
        struct str command = lit_expanded(script, &script->commands.items[i]);
        is_all_upstream &= runs_upstream_tool(command);
        has_upstream |= str_contains(command, "mlir-opt") || str_contains(command, "MLIR_");
        has_xdsl |= str_contains(command, "xdsl-") || str_contains(command, "XDSL_");
    }
    if (has_xdsl)
        return has_upstream ? PRINTS_EITHER : PRINTS_GIVEN_NAMES;
    const directive_vec *directives = document_directives(document);
    for (size_t i = 0; i < directives->len; i++)
        if (directives->items[i].kind != DIRECTIVE_NOT &&
            shows_kept_name(str_at(document->text, directives->items[i].pattern)))
            return PRINTS_GIVEN_NAMES;
    return is_all_upstream ? PRINTS_OWN_NAMES : PRINTS_EITHER;
}
