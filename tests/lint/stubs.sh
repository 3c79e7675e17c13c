#!/bin/sh
# Usage: stubs.sh TESTS...
# Runs the command-line tests on a llgrep that prints nothing and exits 0, and on one that exits 1.
# A test that passes on either checks nothing.
set -eu
stubs=$(mktemp -d)
trap 'rm -rf "$stubs"' EXIT

for status in 0 1; do
    for name in llgrep llgrep-faulty; do
        printf '#!/bin/sh\nexit %s\n' "$status" >"$stubs/$name"
        chmod +x "$stubs/$name"
    done
    LLGREP=$stubs/llgrep BATS_TEST_TIMEOUT=10 bats --tap "$@" >"$stubs/results" 2>&1 || true
    if grep '^ok ' "$stubs/results" | grep -v ' # skip'; then
        echo "Those tests pass on a program that only exits with $status." >&2
        exit 1
    fi
    echo "With a stub that exits $status, all $(grep -c '^not ok ' "$stubs/results") tests fail."
    grep -q '^not ok ' "$stubs/results"
done
