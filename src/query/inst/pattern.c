#include "llgrep/query/inst/pattern.h"

void inst_pattern_free(struct inst_pattern *pattern) {
    if (!pattern)
        return;
    tree_free(&pattern->steps);
    for (size_t i = 0; i < pattern->globals.len; i++)
        name_test_free(&pattern->globals.items[i].test);
    free(pattern->variables.items);
    free(pattern->globals.items);
    for (size_t i = 0; i < pattern->required.len; i++)
        prefilter_free(pattern->required.items[i]);
    free(pattern->required.items);
    prefilter_free(&pattern->opcodes);
    arena_free(&pattern->arena);
    free(pattern);
}
