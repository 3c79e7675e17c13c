#!/usr/bin/env bats
# --ratchet and its baselines.

load helpers

sample() {
    lines t/a.ll %x %x
    lines t/sub/b.ll %x
    lines t/c.ll %y
    llgrep --update --ratchet=base %x t
}

entries() {
    same "$(grep -v '^#' "$1")" "$(printf '%s\n' "${@:2}")"
}

@test "version 1 of the format is written and read" {
    lines t/a.ll %x %X
    lines $'t/new\nline.ll' %x
    exits 0 llgrep --update --ratchet=base -i --hidden --exclude=z --exclude='y y' %x t
    cmp base "$ROOT/tests/cases/version-1.baseline"
    exits 0 llgrep --ratchet=base -g '!y y' -g '!z' --hidden -i refs:%x t
}

@test "moved lines pass; a file that grew, or is unlisted, fails with its rows" {
    sample
    lines t/a.ll '' %x '' %x
    exits 0 llgrep --ratchet=base %x t
    prints
    echo %x >>t/sub/b.ll
    echo %x >>t/c.ll
    lines t/a.ll
    exits 1 llgrep --compact --ratchet=base %x t
    prints 'Lines Matching refs:%x' '==> t/c.ll <==' '2 %x' '==> t/sub/b.ll <==' '1 %x' '2 %x' \
        't/c.ll: grew from 0 rows to 1' 't/sub/b.ll: grew from 1 row to 2' 't/a.ll: shrank from 2 rows to 0' \
        'base: to allow the new rows, run: llgrep --update --compact --ratchet=base %x t'
    exits 1 llgrep --format=github --ratchet=base %x t
    says '::error file=t/c.ll,line=2'
    exits 1 llgrep --format=json --ratchet=base %x t
    same "$(jq -s length <<<"$OUT")" 3
    exits 1 llgrep -q --ratchet=base %x t
}

@test "a file that shrank passes, and is mentioned" {
    sample
    lines t/a.ll %x
    exits 0 llgrep --ratchet=base %x t
    says 't/a.ll: shrank from 2 rows to 1'
    entries base '2 t/a.ll' '1 t/sub/b.ll'
}

@test "a likely rename is pointed out" {
    sample
    mv t/a.ll t/z.ll
    exits 1 llgrep --ratchet=base %x t
    says 't/z.ll: probably renamed from t/a.ll'
}

@test "paths are relative to the baseline, however they were reached" {
    sample
    ln -s t link
    mkdir ci
    exits 0 llgrep --ratchet=base %x "$PWD/t/" ./t/sub/../a.ll link
    (cd t/sub && exits 0 llgrep --ratchet=../../base %x . .. && prints)
    llgrep --update --ratchet=ci/base %x .
    entries ci/base '2 ../t/a.ll' '1 ../t/sub/b.ll'
}

@test "checking or updating a subtree leaves other entries alone" {
    sample
    lines t/sub2/d.ll %x
    llgrep --update --ratchet=base %x t
    rm t/a.ll t/sub2/d.ll
    mv t/sub/b.ll t/sub/e.ll
    exits 0 llgrep --ratchet=base %x t/c.ll
    prints
    exits 0 llgrep --update --ratchet=base %x t/sub
    entries base '2 t/a.ll' '1 t/sub/e.ll' '1 t/sub2/d.ll'
}

@test "a baseline of another query or other options is an error, even for --update" {
    sample
    cp base before
    refuses "the query 'refs:%x', not 'refs:%y'" --ratchet=base %y t
    refuses 'the query' --update --ratchet=base %y t
    refuses 'the options' --ratchet=base -i %x t
    refuses 'the options' --ratchet=base --exclude=sub %x t
    refuses 'never with --ratchet' --ratchet=base -m1 %x t
    refuses 'needs files' --ratchet=base %x -
    cmp base before
}

@test "a missing or damaged baseline does not pass" {
    sample
    exits 1 llgrep --ratchet=missing %nothing t
    says 'llgrep --update --ratchet=missing'
    damaged() { sed "$1" base >bad && refuses "$2" --ratchet=bad %x t; }
    damaged d 'no baseline'
    damaged '1s/1/2/' 'needs a newer one'
    damaged '2s/$/\x00x/' "bad:2: expected '# query:'"
    damaged 4p 'bad:5: this path is listed twice'
    damaged '4i<<<<<<< HEAD' 'bad:4: expected a count'
    damaged '4s/2/-2/' 'expected a count'
    damaged '4s/2/99999999999999999999999/' 'expected a count'
}

@test "a baseline saved on Windows is read" {
    sample
    sed 's/$/ \r/' base | iconv -t UTF-16 >saved
    exits 0 llgrep --ratchet=saved %x t
    prints
    lines t/new.ll %x
    exits 1 llgrep --ratchet=saved %x t
}

@test "an update that another overtakes keeps the work of both" {
    lines one/a.ll undef
    lines two/b.ll undef
    mkfifo one/slow.ll
    llgrep --update --ratchet=base code:undef one one/slow.ll 3>&- &
    # Opening the pipe waits until the first update has read the baseline and is searching.
    exec 5>one/slow.ll
    exits 0 llgrep --update --ratchet=base code:undef two 5>&-
    echo ret >&5
    exec 5>&-
    wait $!
    same "$(tail -n +4 base)" $'1 one/a.ll\n1 two/b.ll'
}

@test "many updates at once lose nothing" {
    local i pids=()
    for i in {10..29}; do
        lines "$i/a.ll" undef
        llgrep -q --update --ratchet=base code:undef "$i" 3>&- &
        pids+=($!)
    done
    wait "${pids[@]}"
    same "$(tail -n +4 base)" "$(seq -f '1 %g/a.ll' 10 29)"
}
