/* Tests the NEON kernel, for a cross-compiler and qemu. */
#include "../unit/find_property.h"

#include <stdio.h>

int main(void) {
    const struct kernel *kernel = simd_kernels();
    size_t mistakes = find_mistakes(kernel);
    printf("%s search: %zu mistakes\n", kernel->name, mistakes);
    return mistakes > 0 || strcmp(kernel->name, "neon") != 0;
}
