#!/usr/bin/env bats
# What earlier releases printed and stored. See README.md here.

load ../cli/helpers

@test "the command lines and stored files of every release still give the same" {
    local release
    for release in "$BATS_TEST_DIRNAME"/*/; do
        python3 "$ROOT/tests/cli/examples.py" --no-stderr --example="$release/files" "$release/commands.md"
    done
}
