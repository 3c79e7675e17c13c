#!/usr/bin/env bats
# The examples in the docs.

load helpers

@test "every console example prints what the docs show" {
    python3 "$ROOT/tests/cli/examples.py" "$ROOT/README.md" "$ROOT"/docs/*.md
}

@test "the example tree passes its own suite" {
    exits 0 llgrep --suite="$ROOT/docs/example/gates.suite"
    says '3 passed'
}
