/* Times the ways to find a literal, in the files that standard input lists with NULs between.
 * Each file is searched just after it is read, as in a real search. */
#include "llgrep/base/find.h"
#include "llgrep/base/mem.h"
#include "llgrep/input/source.h"
#include "llgrep/os/platform.h"
#include "llgrep/query/pattern.h"

#include <stdio.h>

#define LITERAL "tmp1"

struct way {
    const char *name;
    struct needle needle;   /* if it has a kernel */
    struct pattern pattern; /* or else if it has code; or else memmem */
    double seconds;
    size_t finds;
};

static size_t find(const struct way *way, struct engine *engine, struct str text, size_t offset) {
    struct span match;
    if (way->needle.kernel)
        return needle_find(&way->needle, text, offset);
    if (way->pattern.code)
        return pattern_find(&way->pattern, engine, text, offset, &match) ? match.start : text.len;
    return str_find(text, offset, LITERAL);
}

static void time_way(struct way *way, struct engine *engine, struct str text) {
    double start = platform_seconds();
    for (size_t at = 0; (at = find(way, engine, text, at)) < text.len; at++)
        way->finds++;
    way->seconds += platform_seconds() - start;
}

int main(void) {
    VEC(struct way) ways = {0};
    VEC_PUSH(&ways, (struct way){.name = "PCRE2"});
    size_t error_offset;
    pattern_compile(&ways.items[0].pattern, str_of(LITERAL), 0, &error_offset);
    VEC_PUSH(&ways, (struct way){.name = "memmem"});
    for (const struct kernel *kernel = simd_kernels(); kernel->name; kernel++) {
        VEC_PUSH(&ways, (struct way){.name = kernel->name,
                                     .needle = needle_make(str_of(LITERAL), false, '\0')});
        VEC_LAST(&ways)->needle.kernel = kernel;
    }

    struct engine engine = {0};
    struct source source = {0};
    size_t bytes = 0;
    char *path = NULL;
    for (size_t cap = 0; getdelim(&path, &cap, '\0', stdin) > 0; bytes += source.decoded.text.len) {
        for (size_t i = 0; i < ways.len; i++) {
            if (source_read_path(&source, path) != 0)
                exit(EXIT_FAILURE);
            time_way(&ways.items[i], &engine, source.decoded.text);
        }
    }

    bool agreed = true;
    printf("| Search for `" LITERAL "` | GB/s |\n|---|---|\n");
    for (size_t i = 0; i < ways.len; i++) {
        printf("| %s | %.1f |\n", ways.items[i].name, (double)bytes / ways.items[i].seconds / 1e9);
        agreed = agreed && ways.items[i].finds == ways.items[0].finds;
    }
    exit(agreed ? EXIT_SUCCESS : EXIT_FAILURE);
}
