#include "unit.h"

int main(void) {
    int failures = test_base();
    failures += test_lang();
    failures += test_query();
    failures += test_output();
    return failures > 0;
}
