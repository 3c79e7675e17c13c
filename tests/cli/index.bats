#!/usr/bin/env bats
# --index.

load helpers

# Files count only once their times can be trusted.
settle() {
    sleep 0.15
    [ "$(stat -c %z . | cut -c21-29)" != 000000000 ] || sleep 3
}

sample() {
    for i in $(seq 40); do lines "t/d$((i % 2))/$i.ll" "ret i32 %value$i"; done
    lines t/d0/rare.ll freeze
    settle
    exits 0 llgrep --index code:freeze t
}

# saves COUNT ARGUMENT...: the answer is the one without the index, which leaves that many files unread.
saves() {
    local expected status=0
    expected=$(llgrep "${@:2}") || status=$?
    [ -n "$expected" ]
    exits $status llgrep --index --stats "${@:2}"
    same "$OUT" "$expected"
    says "the index saved reading $1 file"
}

@test "it is made on the way, outside the tree, and only when asked for" {
    lines t/a.ll freeze
    settle
    exits 0 llgrep code:freeze t
    [ ! -e "$XDG_CACHE_HOME" ]
    sample
    same "$(find t -type f | wc -l) $(find "$XDG_CACHE_HOME" -type f | wc -l)" '42 1'
    saves 40 code:freeze t
    saves 20 code:freeze t/d0
    saves 0 'NOT code:freeze' t
    same "$(find "$XDG_CACHE_HOME" -type f | wc -l)" 1
    HOME=$PWD/home XDG_CACHE_HOME='' exits 0 llgrep --index code:freeze t
    [ -d home/.cache/llgrep ]
}

@test "a change is seen at once, even with its size and time restored" {
    sample
    cp -p t/d1/1.ll old
    echo 'freeze i32 %val' >t/d1/1.ll
    touch -r old t/d1/1.ll
    same "$(stat -c '%s %y' old)" "$(stat -c '%s %y' t/d1/1.ll)"
    lines t/d1/new.ll freeze
    rm t/d0/rare.ll
    saves 39 -l code:freeze t
    prints t/d1/1.ll t/d1/new.ll
}

@test "escaped names, implied names and split RUN words stay candidates" {
    sample
    lines t/e.ll '%"t\6dp1"' "; RUN: opt -inst\\" '; RUN:combine'
    lines t/s.mir 'name: "fun\x63tion"' 'stack:' '  - { id: 0 }'
    printf '%%wide_name\n' | iconv -t UTF-16 >t/w.ll
    settle
    llgrep --index code:freeze t
    saves 42 %tmp1 t
    saves 43 @function t
    saves 0 %stack.0 t
    saves 0 run:instcombine t
    saves 41 -i %WIDE_name t
}

@test "random edits between searches never change a result" {
    sample
    RANDOM=1
    local words=(freeze select '%"v\61lue7"' %value7 '; freeze') step file query
    for step in $(seq 30); do
        file=t/d$((RANDOM % 2))/$((RANDOM % 9)).ll
        case $((RANDOM % 4)) in
        0) echo "${words[RANDOM % 5]}" >>"$file" ;;
        1) echo "${words[RANDOM % 5]}" >"$file" ;;
        2) rm -f "$file" ;;
        3) [ ! -e "$file" ] || mv "$file" "t/moved$step.ll" ;;
        esac
        ((RANDOM % 3)) || settle
        for query in 'code:freeze OR %value7' 'code:freeze NOT code:select'; do
            llgrep "$query" t >expected
            [ -s expected ]
            llgrep --index "$query" t | cmp - expected
        done
    done
}

@test "one that is damaged, cut short or foreign is rebuilt" {
    sample
    local index size offset
    index=$(echo "$XDG_CACHE_HOME"/llgrep/*.index)
    size=$(stat -c %s "$index")
    cp "$index" good
    for offset in 8 48 64 1000 $((size - 400)); do
        cp good "$index"
        head -c 400 /dev/zero | dd of="$index" bs=1 seek=$offset conv=notrunc status=none
        exits 0 llgrep --index -l 'code:freeze OR %value40' t
        prints t/d0/40.ll t/d0/rare.ll
        saves 40 code:freeze t
    done
    for size in 0 10 1000; do
        truncate -s $size "$index"
        saves 0 code:freeze t
        saves 40 code:freeze t
    done
}

@test "one that cannot be written costs a note" {
    lines t/a.ll freeze
    settle
    XDG_CACHE_HOME=/dev/null/x exits 0 llgrep --index -l code:freeze t
    prints t/a.ll
    says 'note: /dev/null/x/llgrep: the index cannot be written'
    exits 0 env -u HOME -u XDG_CACHE_HOME llgrep --index -l code:freeze t
    says 'no index is used'
}

@test "a full disk, a kill and searches at once leave it sound" {
    sample
    local fault step
    for fault in full kill; do
        for step in 1 2 3 50; do
            rm -rf "$XDG_CACHE_HOME" fault-reached
            FAULT=$fault FAULT_AT=$step run llgrep-faulty --index code:freeze t
            [ -e fault-reached ]
            [ $fault = kill ] || same "$status" 0
            saves 0 code:freeze t
        done
    done
    rm -r "$XDG_CACHE_HOME"
    seq 8 | xargs -P8 -I{} llgrep --index -l code:freeze t >found
    same "$(uniq -c found | xargs)" '8 t/d0/rare.ll'
    saves 40 code:freeze t
}

@test "it does not grow without bound" {
    sample
    local cache=$XDG_CACHE_HOME/llgrep before
    before=$(cat "$cache"/* | wc -c)
    touch -d '40 days ago' "$cache"/{0123456789abcdef.index,.llgrep-left,unrelated}
    for _ in 1 2 3; do
        cp -r t fresh
        rm -r t
        mv fresh t
        settle
        saves 0 code:freeze t
    done
    same "$(cat "$cache"/* | wc -c) $(find "$cache" -type f | wc -l)" "$before 2"
}
