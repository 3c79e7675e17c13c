#!/usr/bin/env bats
# Tests in other languages, --lit, --with-checks, and the substitutions of RUN lines.

load helpers

@test "--lit takes the text files that have a RUN line, or nearly one" {
    lines t/a.ll %x
    lines t/b.c '// RUN: cc %s'
    lines t/c.py '# RUN python %s | FileCheck %s'
    lines t/notes.txt 'Then RUN the tests.'
    printf 'BC\xc0\xde RUN: x' >t/d.bc
    printf '\x7fELF\0\0 RUN: x' >t/e.o
    exits 0 llgrep --files --lit t
    prints t/a.ll t/b.c t/c.py
    exits 0 llgrep --files t
    prints t/a.ll
    rm t/[abc].*
    refuses 'no lit tests' --lit --forbid %x t
}

@test "every comment marker" {
    local marker
    for marker in '//' '#' ';' '@' '!' ''; do
        lines a.test "$marker RUN: tool %s | FileCheck %s" "$marker CHECK: word" "$marker OLD-NOT: word" \
            "$marker CHEKC: word" word
        finds 1 run:tool a.test
        finds 2 check:word a.test
        finds 3 'dead:*' a.test
        finds 4 lint:typo a.test
        finds '3 4' comment:word a.test
        finds 5 code:word a.test
    done
    lines a.c '/* RUN: cc %s | FileCheck %s' '   CHECK: word' ' * OLD-NOT: word */' 'int word; /* word */'
    finds 3 'dead:*' a.c
    finds '3 4' comment:word a.c
    finds 4 code:word a.c
}

@test "names and tokens in MLIR and in assembly" {
    lines a.mlir '// RUN: mlir-opt %s' '// %arg0' 'func.func @f(%arg0: i32, %arg01: i32) {' \
        '  %0 = arith.addi %arg01, %arg01; %arg0' '}'
    finds '3 4' refs:%arg0 a.mlir
    finds 4 code:arith.addi a.mlir
    finds '2 3' --lang=ll refs:%arg0 a.mlir
    lines a.s '# RUN: llvm-mc %s' '# vpshufb' 'vpshufb %xmm0, %xmm1' 'nop # vpshufb' 'vpshufbitqmb'
    finds 3 code:vpshufb a.s
}

@test "a field that needs IR says so, and a gate on it does not pass" {
    lines a.sil '// RUN: mlir-opt %s' '%0 = add %1'
    exits 1 llgrep defs:%0 a.sil
    says 'defs: needs IR, MIR or MLIR'
    refuses 'no file is IR or MIR' --forbid inst:add a.sil
}

@test "--with-checks sees the code of live directives, but not their patterns" {
    lines a.c '// RUN: %clang_cc1 -emit-llvm %s -o - | FileCheck %s' '// CHECK: %x = add i32 undef, 1' \
        '// CHECK: %undef = {{undef}} [[undef:%x]]' '// OLD: undef' '// CHECK: call @f(i32 %x)'
    finds '' code:undef a.c
    finds 2 --with-checks code:undef a.c
    finds '2 5' --with-checks %x a.c
    finds 2 --with-checks defs:%x a.c
    finds '2 3' check:undef a.c
}

@test "a baseline records --lit and --with-checks" {
    lines a.ll 'ret undef'
    exits 0 llgrep --lit --with-checks --update --ratchet=b code:undef .
    same "$(sed -n 3p b)" '# options: --with-checks --lit'
    refuses options --lit --ratchet=b code:undef .
}

@test "DEFINE, REDEFINE and both branches of %if" {
    lines a.ll '; DEFINE: %{prefix} = A' "; DEFINE: %{check} = FileCheck %s \\" '; DEFINE:   --check-prefix=%{prefix}' \
        '; RUN: %{check}' '; REDEFINE: %{prefix} = B' '; RUN: %{check}' \
        '; RUN: FileCheck %s --check-prefix=%if x %{C%} %else %{D%}' \
        '; A: x' '; B: x' '; C: x' '; D: x' '; E-NOT: x'
    finds '8 9 10 11' check:x a.ll
    finds 12 'dead:*' a.ll
    finds 6 run:/prefix=B/ a.ll
}

@test "a definition that refers to itself ends" {
    lines a.ll '; DEFINE: %{a} = %{a} %{a}' '; RUN: FileCheck %s %{a}' '; CHECK: x' '; OLD-NOT: x'
    finds 3 'check:x OR dead:*' a.ll
}
