#!/bin/sh
# Usage: stubs.sh STATUS TESTS...
# Runs the command-line tests on a llgrep that prints nothing and exits with STATUS. A test that
# passes on it checks nothing.
set -eu
status=$1
shift
stubs=$(mktemp -d)
trap 'rm -rf "$stubs"' EXIT

for name in llgrep llgrep-faulty; do
    printf '#!/bin/sh\nexit %s\n' "$status" >"$stubs/$name"
    chmod +x "$stubs/$name"
done
LLGREP=$stubs/llgrep BATS_TEST_TIMEOUT=20 bats --tap "$@" >"$stubs/results" 2>&1 || true
if grep '^ok ' "$stubs/results" | grep -v ' # skip'; then
    echo "Those tests pass on a program that only exits with $status." >&2
    exit 1
fi
echo "With a stub that exits $status, all $(grep -c '^not ok ' "$stubs/results") tests fail."
grep -q '^not ok ' "$stubs/results"
