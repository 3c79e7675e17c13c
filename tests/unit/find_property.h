/* The vector search against a plain loop. It needs no cmocka, so it can be cross-compiled. */
#ifndef LLGREP_TESTS_UNIT_FIND_PROPERTY_H
#define LLGREP_TESTS_UNIT_FIND_PROPERTY_H

#include "llgrep/base/find.h"

/* How many seeded random searches and counts come out wrong with `kernel`. */
size_t find_mistakes(const struct kernel *kernel);

#endif
