#!/usr/bin/env bats
# Large files and streams, searched piece by piece.

load helpers

module() {
    local i
    printf '\xef\xbb\xbf@s = constant [9 x i8] c"a\ndefine undef\n"\n/* undef\ndefine */\n@u\n= global i8 undef\n'
    for i in $(seq 12); do
        printf '%s\n' "; before undef $i" "define i32 @f$i(i32 %x) #0 {" 'undef:' "  %z = zext i8 undef to i32" \
            "  %a = add i32 %z, $((i % 3))" '  call void @g() #0' '  ret i32 %a' '}' '; after' ''
    done
    printf '%s\n' 'declare void @g(' 'i8 %x' ')' '!0 = !{undef: 1}' '!1 = !{i8 undef}' 'attributes #0 = { cold }'
    printf '; undef at the end'
}

# agrees FILE QUERY...: in pieces of a few bytes, as a file, in a walk and as a stream.
agrees() {
    local query options size
    for query in "${@:2}"; do
        for options in -H --json '-c -H' -l -p -W -C2 '-B12 -m3' '-A9 -m2' --format=names --format=sarif; do
            # shellcheck disable=SC2086
            set -- "$1" $options "$query"
            llgrep "${@:2}" "$1" >whole
            grep -q . whole
            for size in 1 7; do
                llgrep --piece-size=$size "${@:2}" "$1" | cmp - whole
            done
            llgrep --piece-size=3 "${@:2}" "${1%/*}" -g '*' | cmp - <(llgrep "${@:2}" "${1%/*}" -g '*')
            llgrep --piece-size=5 "${@:2}" - <"$1" | cmp - <(llgrep "${@:2}" - <"$1")
        done
    done
}

@test "pieces give the bytes that the whole gives" {
    mkdir t
    module >t/a.ll
    agrees t/a.ll code:undef undef '%undef OR defs:@u OR defs:%x' 'func(code:1 code:zext)' 'func(full:end)' \
        'inst:"add (zext _), 2"' 'inst:"call cold @g"' 'line(NOT code:i32) OR code:add' 'code:undef code:cold' 'unused:*'
}

@test "and so for MIR, for split-file and for logs" {
    mkdir m s l
    cat "$ROOT"/docs/example/llc/copy.mir{,,,} >m/a.mir
    agrees m/a.mir 'func(defs:%wide)' code:COPY
    { echo '; RUN: split-file' && module && printf '\n;--- b.mir\n' && cat m/a.mir; } >s/a.ll
    agrees s/a.ll 'mir:COPY OR ir:zext'
    cat "$ROOT"/docs/example/passes.log{,,} >l/a.log
    agrees l/a.log inst:select 'dump(pass:instcombine code:ret)' 'unused:*'
    llgrep --piece-size=2 --transitions inst:select l/a.log | cmp - <(llgrep --transitions inst:select l/a.log)
}

@test "a line of IR that looks like the start of machine code does not start a piece" {
    lines a.ll '#e=e' '# Machine code for function 32 %tmp1 }' 'l 4 l'
    for size in $(seq 12); do
        finds 2 --piece-size="$size" %tmp1 a.ll
    done
}

# Feeds llgrep LINE..., and keeps the stream open until a row has come.
arrives() {
    rm -f in out
    mkfifo in out
    llgrep --format=grep "$1" - <in >out 3>&- &
    local row
    {
        printf '%s\n' "${@:3}" >&5
        read -r -t 20 row <&6
    } 5>in 6<out
    wait $! || true
    same "$row" "$2"
}

@test "context that ends at a banner has no gap after it" {
    printf '; *** IR Dump After %s ***\n@g = global i8 %s\n' A undef B 0 C 0 D undef >a.log
    llgrep -p -A1 code:undef a.log >whole
    grep -A1 '^3= ' whole | grep -q '^7= '
    for size in $(seq 1 40); do
        llgrep --piece-size="$size" -p -A1 code:undef a.log | cmp - whole
    done
}

@test "a stream's rows come before its end" {
    arrives code:undef '<stdin>:2:  ret i8 undef' 'define i8 @f() {' '  ret i8 undef'
    arrives 'func(code:undef)' '<stdin>:2:ret undef' 'define i8 @f() {' 'ret undef' '}'
    arrives 'dump(code:undef)' '<stdin>:2:undef' '*** IR Dump After A on f ***' undef '*** IR Dump After B on f ***'
}

@test "a pause changes nothing, even within a string" {
    module >a.ll
    slowly() { while IFS= read -r line || [ -n "$line" ]; do printf '%s\n' "$line" && sleep 0.04; done < <(head -n 24 a.ll); }
    head -n 24 a.ll | llgrep -C1 'code:undef OR %undef' - >whole
    grep -q undef whole
    slowly | llgrep -C1 'code:undef OR %undef' - | cmp - whole
}

@test "-q, -l and -m stop reading" {
    endless() { yes $'define void @f() {\n  ret undef\n}' | timeout 60 llgrep "$@" -; }
    exits 0 endless -q 'refs:*'
    exits 0 endless -l code:undef
    prints '<stdin>'
    exits 0 endless -m2 --format=grep 'func(code:undef)'
    prints '<stdin>:2:  ret undef' '<stdin>:5:  ret undef'
}

# bats test_tags=slow
@test "a stream is not held in memory, and has no limit" {
    needs_no_sanitizer
    long() { { yes "!0 = !{$(printf 'null, %.0s' {1..200})}" | head -n 1900000 && echo undef; } | limited -v 200000 llgrep "$@" -; }
    exits 0 long --format=grep code:undef
    prints '<stdin>:1900001:undef'
}

@test "a file is not cut before it has shown its language" {
    lines a.test '## a comment' '## another' '# RUN: tool %t.o' 'text %y'
    finds 4 --piece-size=1 'refs:%*' a.test
    lines b.txt '# a comment' '# another' '---' 'name: f' 'body: |' '  bb.0:' '    %0 = COPY %1'
    finds 7 --piece-size=1 defs:%0 b.txt
}

@test "threads share the pieces of the files in a folder, and keep their order" {
    mkdir -p t/sub
    module >one.ll
    for name in a c sub/d f; do
        cat one.ll{,,,,,,,} >"t/$name.ll"
    done
    lines t/b.ll '@small = global i8 undef'
    lines t/e.ll '@none = global i8 0'
    for options in -H -c --json -l -A1 -m9; do
        for query in code:undef 'inst:"add (zext _), 2"' 'path:*c.ll func(code:zext)'; do
            llgrep -j1 "$options" "$query" t >whole
            grep -q c.ll whole
            llgrep -j5 --piece-size=40 "$options" "$query" t | cmp - whole
        done
    done
    exits 0 llgrep -j5 --piece-size=40 -q code:undef t
}

@test "much output from later files holds up no earlier one" {
    mkdir t
    for name in a b c d e f g h; do
        seq -f '@g%g = global i8 undef' 40000 >"t/$name.ll"
    done
    llgrep -j1 code:undef t >whole
    same "$(grep -c global whole)" 320000
    llgrep -j3 --piece-size=999999 code:undef t | cmp - whole
    llgrep -j3 --piece-size=500 code:undef t | cmp - whole
    llgrep -j3 --piece-size=5000 -A1 code:undef t | cmp - <(llgrep -j1 -A1 code:undef t)
}
