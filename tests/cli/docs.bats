#!/usr/bin/env bats
# The examples in the docs.

load helpers

@test "the README lists every page, and every console example prints what its page shows" {
    same "$(grep -oE '^\| \[docs/[^]]+' "$ROOT/README.md" | cut -d/ -f2 | sort)" \
        "$(cd "$ROOT/docs" && printf '%s\n' *.md | sort)"
    python3 "$ROOT/tests/cli/examples.py" "$ROOT/README.md" "$ROOT"/docs/*.md
}

@test "the README's commands for the example tree each find something" {
    local command status count=0
    cp -R "$ROOT/docs/example/." .
    while IFS= read -r command; do
        status=$([[ $command == *--lint* ]] && echo 1 || echo 0)
        exits "$status" bash -c "$command"
        [ -n "$OUT" ]
        count=$((count + 1))
    done < <(grep '^llgrep .*  # ' "$ROOT/README.md")
    same "$count" 6
}

@test "the picture is what a run draws; make picture draws it again" {
    exits 0 python3 "$ROOT/tests/cli/picture.py"
    prints "$(<"$ROOT/docs/picture.svg")"
}

@test "the example tree passes its own suite" {
    exits 0 llgrep --suite="$ROOT/docs/example/gates.suite"
    says '3 passed'
}
