/* The kernel for any processor. */
#include "llgrep/base/simd/kernel.h"
#include "llgrep/base/simd/shared.h"

size_t no_skip(const char *text, size_t count, const struct probe *probe) {
    (void)text, (void)count, (void)probe;
    return 0;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is the kernel's */
size_t no_count(const char *text, size_t len, size_t *total) {
    (void)text, (void)len, (void)total;
    return 0;
}

size_t no_skip_to_quad(const char *text, size_t count, const struct quads *quads) {
    (void)text, (void)count, (void)quads;
    return 0;
}

static bool is_stop(const struct stops *stops, struct str text, size_t offset) {
    char c = text.ptr[offset];
    return memchr(stops->bytes, c, STOP_BYTES) && !(c == '#' && str_peek(text, offset + 1) == 'd');
}

struct halt scalar_walk_code(const char *text, size_t count, size_t len,
                             const struct stops *stops) {
    struct str all = {text, len};
    struct halt halt = {0, false};
    for (; halt.offset < count; halt.offset++) {
        char c = text[halt.offset];
        if (is_hazard(all, halt.offset) ||
            (halt.is_in_string ? c == '\n' : stops && is_stop(stops, all, halt.offset)))
            break;
        halt.is_in_string ^= c == '"';
    }
    return halt;
}

#if !defined(__x86_64__) && !defined(HAVE_NEON)
const struct kernel *simd_kernels(void) {
    static const struct kernel kernels[] = {SCALAR_KERNEL, {0}};
    return kernels;
}
#endif
