#!/usr/bin/env bats
# Machine IR.
# shellcheck disable=SC2016 # $ is a sigil

load helpers

T=$ROOT/tests/cases/tricky.mir

@test "registers, subregisters and compound names" {
    finds '30 33 36 40' 'refs:$rdi' "$T"
    finds '42' 'defs:$eax' "$T"
    finds '37 54' %tmp1.sub_32bit "$T"
    finds '39 40' %ir.tmp1 "$T"
    finds '39 40 53' '%ir.*' "$T"
    finds '9 10 14 49 53' '%tmp1.*' "$T"
    finds '57' 'refs:&tmp1' "$T"
    finds '37' 'code:"COPY %tmp1"' "$T"
}

@test "blocks and slots" {
    finds '63 69 70' %bb.1 "$T"
    finds '70' defs:%bb.1 "$T"
    finds '63 70' %bb.1.tmp1 "$T"
    finds '48 52' %stack.0 "$T"
    finds '48 49' 'defs:/stack\.\d/' "$T"
    lines a.mir 'name: f' 'fixedStack:' '- { id: 0 }' 'constants:' '  - id: 0' 'jumpTable:' '  entries:' \
        '    - id: 0' 'registers:' '  - { id: 0 }' 'body: |' '  bb.0 (align 4):' '    X %const.0, %subreg.lo'
    finds '3 8' 'unused:%*' a.mir
    finds '5 13' %const.0 a.mir
    finds '13' %subreg.lo a.mir
    finds '' defs:%0 a.mir
}

@test "an instruction defines what stands before = and what is flagged" {
    lines a.mir 'name: f' 'body: |' '  bb.0:' '    dead %0:gpr, $a = X %1, implicit-def dead $b, implicit $c' \
        '    Y def %2, %3(tied-def 0)'
    exits 0 llgrep --format=names 'defs:%* OR defs:$*' a.mir
    prints '1 $a' '1 $b' '1 %0' '1 %2' '1 %bb.0'
}

@test "machine functions are units, with their CHECK lines" {
    finds '26 27' 'func(check:name defs:@tmp1)' "$T"
    finds '8 12 17 27 46 60' 'func(path:mir)' "$T"
    finds '58 60 72' 'func(defs:@block code:RET64) OR line(code:RET64 func(code:MOV32mi OR code:RET64) NOT code:implicit)' "$T"
}

@test "documents without markers, and names anywhere" {
    lines a.mir '--- |' '  @g = global i8 0' '# %x' 'alignment: 4' "name: 'a b'" 'body: |' '  bb.0:' '    A' '...' \
        '  name: "c"' '  callSites:' '    name: nested' '  body: |' '    bb.0:' '      B' '# C' '---' 'name: d'
    finds '2 5 10 18' 'defs:@*' a.mir
    finds '3' comment:x a.mir
    finds '5 8' 'func(defs:@"a b" code:A)' a.mir
    finds '' 'func(code:A code:B)' a.mir
    finds '16 18' 'func(comment:C defs:@d)' a.mir
}

@test "a key may be quoted, or have blanks before its colon" {
    lines a.mir "'name' : f" '"stack":' '  - { "id": 0, name : x }' 'body : |' '  bb.0:' '    %0 = X'
    finds '1 3 5 6' 'defs:*' a.mir
    finds '3' uses:%x a.mir
}

@test "%ir.x uses the value of the IR function with the same name" {
    lines a.mir '--- |' '  define void @f(ptr %p) { ret void }' '  define void @g(ptr %p) { ret void }' '...' \
        'name: g' 'body: |' '  bb.0:' '    LOAD :: (load from %ir.p)'
    finds '2' unused:%p a.mir
}

@test "a stream's language is guessed, and --lang overrides any guess" {
    cp "$T" tricky.txt
    finds '57' 'refs:&tmp1' tricky.txt
    exits 0 llgrep -c 'refs:&tmp1' - <"$T"
    lines a.ll '# %x'
    finds '1' %x a.ll
    finds '' --lang=mir %x a.ll
}

@test "ir: and mir: are code: for one language" {
    local file=$ROOT/tests/cases/undef-flag.mir
    finds '4 11 12' code:undef "$file"
    finds 4 ir:undef "$file"
    finds '11 12' mir:undef "$file"
    finds 4 'ir:/und.f/' "$file"
    finds 11 'mir:"COPY undef"' "$file"
    lines a.ll '; RUN: split-file' 'undef' ';--- b.mir' 'a: undef'
    finds 2 ir:undef a.ll
    finds 4 mir:undef a.ll
}

@test "a stream is MIR however its YAML opens" {
    local opening
    for opening in ... '%YAML 1.2' 'alignment: 4' '"name" : f'; do
        lines a '# RUN: llc' "$opening" 'body: |' '  %x.sub0 = COPY'
        finds 4 defs:%x a
    done
    lines a 'entry:' '  %x.sub0 = add'
    finds '' %x a
}

@test "a name in YAML is a scalar" {
    lines a.mir 'name: a b # c' 'name: "\x01q"' "name: 'it''s'" 'name: "t\x6dp\u00e9\"\t"' 'name: a#b' \
        'stack:' "  - { id: 0, name: s t, size: 4 }" "  - { id: 1, name: 'u,''v' }"
    finds 1 '@"a b"' a.mir
    finds '' @a a.mir
    finds 2 '@"\01q"' a.mir
    finds 3 "@\"it's\"" a.mir
    finds 3 "refs:/it's/" a.mir
    finds 4 '@"tmpé\22\09"' a.mir
    finds 4 'refs:/tmp.*/' a.mir
    finds 5 '@"a#b"' a.mir
    finds 7 '%"s t"' a.mir
    finds 8 "%\"u,'v\"" a.mir
}

@test "the IR name after a block or a slot may be quoted" {
    local file=$ROOT/tests/cases/quoted-block.mir
    finds '4 5 13 14' '%"c d"' "$file"
    finds '13 14' '%bb.1."c d"' "$file"
    finds 14 defs:%bb.1 "$file"
    lines a.mir 'name: f' 'body: |' '  LEA %stack.0."x\31", %bb.2."y"'
    finds 3 %x1 a.mir
    finds 3 %bb.2.y a.mir
}

@test "a machine function defines metadata of its own" {
    lines a.mir 'name: f' 'machineMetadataNodes:' "  - '!9 = distinct !{!8}'" "  - '!8 = !{}'" \
        --- 'name: g' 'machineMetadataNodes:' "  - '!9 = !{}'" 'body: |' '  X :: (load, !noalias !9)'
    finds '3 8' 'defs:!9' a.mir
    finds 10 'uses:!9' a.mir
    finds 3 'unused:!*' a.mir
}
