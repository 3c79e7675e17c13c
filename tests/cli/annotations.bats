#!/usr/bin/env bats
# --format=github, within what GitHub makes of annotations.

load helpers

# What each annotation is, and which file it is on.
outline() {
    cut -d, -f1 <<<"$OUT" | uniq -c | sed 's/^ *//'
}

@test "paths are from the repository's root, wherever llgrep runs" {
    new_repository
    lines sub/a.ll undef
    lines other/b.ll undef
    lines sub/ci/gates '--forbid code:undef ../a.ll' '--check=missing code:undef ../a.ll'
    git add sub/a.ll
    cd sub
    exits 0 llgrep --format=github code:undef a.ll ../other "$PWD/a.ll"
    same "$(outline)" $'1 ::notice file=sub/a.ll\n1 ::notice file=other/b.ll\n1 ::notice file=sub/a.ll'
    exits 1 llgrep --format=github --forbid --added-in=<(git diff --cached) code:undef
    same "$(outline)" '1 ::error file=sub/a.ll'
    exits 1 llgrep --format=github --forbid --added-in=<(git diff --cached --relative) code:undef
    same "$(outline)" '1 ::error file=sub/a.ll'
    exits 1 llgrep --format=github --suite=ci/gates
    same "$(cut -d, -f1 <<<"$OUT" | sort -u)" \
        "$(printf '%s\n' '::error file=sub/'{a.ll,ci/gates,ci/missing} '::notice file=sub/ci/gates')"
    exits 0 llgrep --format=github code:undef - <a.ll
    says 'file=<stdin>,'
}

@test "a ratchet's verdict comes before its rows" {
    lines a.ll ''
    llgrep --update --ratchet=base code:undef a.ll
    yes undef | head -n 12 >a.ll
    exits 1 llgrep --format=github --ratchet=base code:undef a.ll
    same "$(head -n 1 <<<"$OUT")" '::error file=a.ll,title=llgrep::a.ll: grew from 0 rows to 12'
    same "$(grep -c '^::error file=a.ll,line=' <<<"$OUT")" 12
}

@test "a suite's verdicts come before the rows of all its gates" {
    yes undef | head -n 12 >a.ll
    lines golden old
    lines gates '--forbid code:undef a.ll' '--check=golden code:undef a.ll'
    exits 1 llgrep --format=github --suite=gates
    same "$(outline)" "$(printf '%s\n' '1 ::error file='{gates,golden,gates} '1 ::notice file=gates' \
        '12 ::error file=a.ll' '1 ::error file=golden')"
}

@test "no message is longer than GitHub keeps, and a cut row keeps its match" {
    { printf 'x %.0s' {1..4000} && echo undef; } >a.ll
    exits 0 llgrep --format=github code:undef a.ll
    [[ $OUT == *'x undef' ]]
    [ "$(wc -c <<<"${OUT##*::}")" -le 4100 ]
    seq -f '%%x%g' 2000 >a.ll
    lines golden old
    exits 1 llgrep --format=github --check=golden '%x*' a.ll
    [[ $(head -n 1 <<<"$OUT") == *'the output differs from line 1 on'* ]]
    [[ $OUT =~ (%0A|%25|[^%]{2})…$ ]]
    [ "$(tail -n 1 <<<"$OUT" | sed 's/.*llgrep:://' | wc -c)" -le 4100 ]
}
