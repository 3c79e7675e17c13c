/* What the unit tests share. Each test_*.c file is a program of its own. */
#ifndef LLGREP_TESTS_UNIT_UNIT_H
#define LLGREP_TESTS_UNIT_UNIT_H

#include "llgrep/base/buf.h"
#include "llgrep/base/mem.h"
#include "random.h"

#include <setjmp.h>

#include <cmocka.h>

/* Checks what `buf` holds, and empties it. */
#define assert_buf(buf, expected)                                                                  \
    do {                                                                                           \
        assert_string_equal(buf_string(buf), expected);                                            \
        buf_free(buf);                                                                             \
    } while (0)

#endif
