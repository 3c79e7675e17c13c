#!/usr/bin/env bats
# full:, code:, check:, run:, comment:, dead: and path:.

load helpers

@test "full: is a word, in either case" {
    lines a.ll tmp1 TMP1.i tmp10 _tmp1 'i32%tmp1' 'a  -	b' a-b
    finds '1 2 5' tmp1 a.ll
    finds '1 5' --case-sensitive tmp1 a.ll
    finds '1 2 3 5' 'tmp*' a.ll
    finds '5' full:%tmp1 a.ll
    finds '6' '"a - b"' a.ll
    finds '3' '/P1\d$/' a.ll
}

@test "code: is whole tokens" {
    lines a.ll 'define void @f() {' 'br i1 undef, label %x' '%undef undef.x "undef" ; undef' 'undef:' \
        'br	i1/**/undef' 'i8 * %"p" 1.0e+00 -1' 'addrspace (1)' '}'
    finds '2 5' code:undef a.ll
    finds '2 5' 'code:"br i1 undef"' a.ll
    finds '6' 'code:"i8*%p"' a.ll
    finds '7' code:1 a.ll
    finds '7' 'code:addrspace(1)' a.ll
    finds '2 3 5' 'code:und*' a.ll
    finds '4' 'code:"undef:"' a.ll
    finds '2 5' -i code:UNDEF a.ll
}

@test "a code: regex sees no comment, and does not start in a string" {
    lines a.ll 'ret undef ; x' '; undef' '"undef"="a' 'undef"' 'ret /* undef */ void' 'c"undef" undef'
    finds '1 6' 'code:/undef$/' a.ll
    finds '3 6' 'code:/"undef"/' a.ll
    finds '5' 'code:/^ret +void/' a.ll
    finds '6' 'code:c"undef"' a.ll
}

@test "run: does not touch a name character, leading dashes aside" {
    lines a.ll '; RUN: opt -instcombine' '; RUN: opt --passes=dce,instcombine' '; RUN: opt -aggressive-instcombine' \
        '; RUN: opt -instcombine-x -mtriple=x86_64-linux >/dev/null' '; instcombine'
    finds '1 2' run:instcombine a.ll
    finds '2' run:-passes a.ll
    finds '' run:x86_64 a.ll
    finds '4' 'run:x86_64*' a.ll
    finds '4' run:/dev/null a.ll
    finds '' run:INSTCOMBINE a.ll
}

@test "a continued RUN command is one, and its rows are the lines that a match touches" {
    lines a.ll '; RUN: llc -a \  ' '; between' '; RUN:   -b spl'\\ '; RUN:it -c' '; RUN: llc -d'
    finds '1 3' 'run:"-a -b"' a.ll
    finds '3 4' run:split a.ll
    finds '1 3 4' 'run:/^llc.*-c$/' a.ll
    finds '1 4' 'line(run:-a run:-c)' a.ll
    finds '' 'line(run:-a run:-d)' a.ll
    finds '5' 'line(run:llc NOT run:-c)' a.ll
}

@test "lit's rules: anywhere on a line, the leftmost keyword, and nothing after END." {
    lines a.ll 'XRUN: a' '; REQUIRES: RUN: a' '; END. not yet' 'code ; RUN: a' '; END.' '; RUN: a'
    finds '1 4' run:a a.ll
    finds '2 6' comment:a a.ll
}

@test "check: takes its prefixes from the RUN lines" {
    lines a.ll "; RUN: x 2>&1 | FileCheck %s --implicit-check-not='|' 2>&1 -check-prefix A \\" \
        '; RUN:   --check-prefixes="B,c-1"; echo --check-prefix=D' '; A: x' '; B-COUNT-2: x' '; c-1-NOT{LITERAL}: x' \
        '; CHECK: x' '; D: x' '; COM: A: x' '; x A: y' 'A-NEXT: x' '; A : x' '; A-FOO: x'
    finds '3 4 5 10' check:x a.ll
    finds '6 7 8 9 11 12' comment:x a.ll
    finds '3 4 5 10' 'check:/^x/' a.ll
    finds '10' check:A-NEXT a.ll
}

@test "dead: reports directives, and not prose" {
    lines a.ll '; RUN: FileCheck --check-prefix=A' '; CHECK: x' '; CHECK-X86: x' '; CHECK_A: x' '; CHEKC-NOT: x' \
        '; NOTE: x' '; X64: x' '; A: B-NEXT: x' '; COM: CHECK: x' '@s = "CHECK: x"' '; CHECKS: x' '; TODO: B-DAG: x'
    finds '2 3 4 5 12' 'dead:*' a.ll
    finds '2 3 4 5 12' 'dead:/.*/' a.ll
    finds '7' dead:X64 a.ll
    finds '7' 'dead:X*' a.ll
    finds '5' dead:CHEKC a.ll
    finds '5' comment:chekc a.ll
}

@test "dead: is silent where it cannot know" {
    lines none.ll '; CHECK: x'
    lines substituted.ll '; RUN: FileCheck --check-prefixes=A,%extension' '; CHECK: x'
    lines defined.ll '; DEFINE: %{check} = FileCheck %s -check-prefix=%{prefix}' '; RUN: %{check}' '; B-NEXT: x'
    lines reduced.ll '; RUN: llvm-reduce --test FileCheck --test-arg --check-prefix --test-arg B' '; B-NOT: x'
    finds '' 'dead:*' .
    lines unchecked.ll '; RUN: opt %s' '; CHECK: x'
    finds '2' 'dead:*' .
}

@test "comment: is any other comment" {
    lines a.ll '; FIXME: a' 'fixme ; b' '/* c' ' fixme */' '"; fixme"' '; RUN: fixme | FileCheck' '; CHECK: fixme'
    finds '1 4' comment:fixme a.ll
    finds '1' 'comment:/^fixme:/' a.ll
    finds '1 2 3 4' 'comment:/./' a.ll
}

@test "path: is a substring, a glob or a regex, and gives no line of its own" {
    lines Inputs/a.ll first x
    lines X86/Inputs/b.mir first x
    lines X86/c.ll first x
    exits 0 llgrep -l 'x NOT path:*/Inputs/*'
    prints X86/c.ll
    exits 0 llgrep -l 'x path:X86/*.mir'
    prints X86/Inputs/b.mir
    exits 0 llgrep -l 'x path:86/c'
    prints X86/c.ll
    exits 0 llgrep -l 'x path:/^In/'
    prints Inputs/a.ll
    finds '2' 'x path:c.ll'
    finds '1' path:c.ll
}

@test "code: divides words where LLVM does" {
    lines a.ll '%y = add i32-1, %a' '[4x i8]' 'add i32 -1' 'x86-64'
    finds '1 3' 'code:"i32 -1"' a.ll
    finds '1 3' code:i32-1 a.ll
    finds '1 3' code:i32 a.ll
    finds 2 'code:"4 x i8"' a.ll
    lines a.mir 'a: x86-64' 'b: x86 -64'
    finds 1 code:x86-64 a.mir
    finds 2 code:x86 a.mir
}

@test "a wildcard covers the exponent of a number" {
    lines a.ll 'float 1.000000e+00' 'float 2.5e-01' 'x + 4'
    local query
    for query in '1.0*' '*e+00' '1.000000e+*' '1.0*+0?' '1.000000e?00' '"float 1.000000e+00"'; do
        finds 1 "code:$query" a.ll
    done
    finds 2 'code:*e-01' a.ll
    finds 3 'code:*+4' a.ll
}

@test "\\/ is a slash everywhere in a regex" {
    lines a.ll 'x/y' 'x\/y'
    finds 1 'full:/\Qx\/y\E/' a.ll
    finds 2 'full:/x\\\/y/' a.ll
    refuses $'full:/\\/\\/)/\n            ^' 'full:/\/\/)/' a.ll
}
