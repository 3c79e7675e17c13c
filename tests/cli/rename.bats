#!/usr/bin/env bats
# --rename. In a sample, «old|new» is what is to change.
# shellcheck disable=SC2016 # the dollars are llgrep's

load helpers
load samples

OPT='; RUN: opt -S %s | FileCheck %s'
LLC='; RUN: llc < %s | FileCheck %s'

# renames NEW QUERY LINE...
renames() {
    FILE=a.${ENDING:-ll} edits --with-checks --rename="$1" "$2" -- "${@:3}"
}

# leaves WHY NEW QUERY LINE...
leaves() {
    STATUS=2 renames "${@:2}"
    says "$1"
}

@test "a value, in its own function only" {
    renames '%i$1' 'func(has(defs:@f) defs:/%tmp(\d+)/)' \
        'define i32 @f(i32 %«tmp1|i1») {' '  %«"tmp\32"|i2» = add i32 %«tmp1|i1», %tmp1.i ; %tmp1' '  ret i32 %«tmp2|i2»' '}' \
        'define i32 @g(i32 %tmp1) {' '  ret i32 %tmp1' '}'
    renames 'a "b' defs:%x 'define void @f(i32 %«x|"a \22b"») {' '}'
    renames '$0.old' defs:@f 'declare void @«f|f.old»()' '@p = global ptr @«f|f.old»' '!0 = !{!"f"}'
}

@test "a label, with blockaddress and the comments on predecessors" {
    renames head 'func(has(defs:@f) defs:%loop)' '@a = global ptr blockaddress(@f, %«loop|head»)' \
        '@b = global ptr blockaddress(@g, %loop)' 'define void @f() {' '  br label %«loop|head»' \
        '«loop|head»: ; preds = %«loop|head», %loop.end' 'loop.end:' '}' 'define void @g() {' 'loop: ; preds = %loop' '}'
}

@test "a comdat goes with its global" {
    renames @g @f '$«f|g» = comdat any' 'define void @«f|g»() comdat {' '}' '@v = global i8 0, comdat($«f|g»)'
    edits --rename=@g @f -- '@a = global i8 0' '$«f|g» = comdat any' '@«f|g» = global i8 0, comdat' '@v = global i8 0, comdat($«f|g»)'
    leaves 'must have the name of @f' '$$g' 'refs:$f' '$f = comdat any' 'define void @f() comdat {' '}'
}

@test "a type and a value of one name are two symbols" {
    local sample=('%T(x) = type { ptr }' 'define %T(x) @f(%T(x) %V(x), ptr byval(%T(x)), { i8, %T(x) } %s) {'
        '  %a = alloca %T(x), i32 1' '  %b = select i1 %c, %T(x) %V(x), %T(x) zeroinitializer' '  %d = add i32 %V(x), %V(x)'
        '  %e = phi %T(x) [ %V(x), %0 ]' '  %g = call %T(x) (i8) @h(i8 %V(x))' '  call void %V(x)()'
        '  %i = bitcast i8 %V(x) to [2 x %T(x)]' '  store i8 %V(x), ptr swifterror %V(x)' '  ret %T(x) %V(x)' '}')
    local kept=("${sample[@]//T(x)/x}")
    renames y 'func(defs:%x)' "${kept[@]//V(x)/«x|y»}"
    kept=("${sample[@]//V(x)/x}")
    renames y 'line(has(code:type) defs:%x)' "${kept[@]//T(x)/«x|y»}"
}

@test "MIR's references to IR, and its registers" {
    ENDING=mir renames '$0_2' '%x OR %entry OR @f' '# RUN: llc -run-pass=none %s -o - | FileCheck %s' '--- |' \
        '  define void @«f|f_2»(ptr %«x|x_2») {' '  «entry|entry_2»:' '    ret void' '  }' '...' '---' \
        '# CHECK-LABEL: name: «f|f_2»' "name: «'f'|'f_2'»" 'stack:' '  - { id: 0, name: «x|x_2» }' 'body: |' \
        '  bb.0.«entry|entry_2»:' '    ; CHECK: bb.0.«entry|entry_2»:' '    ; CHECK: (load from %ir.«x|x_2»)' \
        '    $eax = MOV %stack.0.«x|x_2», @«f|f_2» :: (load from %ir.«x|x_2»), %ir-block.«entry|entry_2»'
    ENDING=mir renames wide %r 'name: f' 'body: |' '  bb.0:' '    %«r|wide»:gr64 = COPY $rdi' '    $eax = COPY %«r|wide».sub_32bit'
    ENDING=mir leaves 'physical register' '$$rbx' 'refs:$rdi' 'name: f' 'body: |' '  bb.0:' '    %0 = COPY $rdi'
}

@test "the checks: the name, what a pass derives from it, and no other" {
    renames v defs:%x "$OPT" 'define i32 @f(i32 %«x|v», i32 %x.i) {' '; CHECK: %«x|v».off = add i32 %«x|v», %x.i' \
        '; CHECK: [[X:%.*]] = xor <2 x i1> %not.«x|v», %«x|v»1, %xy, [[Y:%«x|v»]]' '; OLD-NEXT: %«x|v»' '; NOTE: %x' '}'
    renames '$0_' 'defs:%a OR defs:%b' "$OPT" 'define void @f() {' '; CHECK: «a.b|a_.b_»_crit_edge:' '«a|a_»:' '«b|b_»:' '}'
}

@test "a check belongs to the function that its label names" {
    renames v 'line(has(defs:@g) defs:%x)' "$OPT" '; CHECK-LABEL: @f(' '; CHECK: %x' '; CHECK-LABEL: @g(' '; CHECK: %«x|v»' \
        'define void @f(i8 %x) {' '}' 'define void @g(i8 %«x|v») {' '}'
    leaves "another function's" v 'line(has(defs:@g) defs:%x)' "$OPT" '; CHECK: %x' \
        'define void @f(i8 %x) {' '}' 'define void @g(i8 %x) {' '}'
}

@test "a function's label in assembly" {
    renames sum defs:@add "$LLC" '; CHECK-LABEL: «add|sum»:' '; CHECK: {{^}}_«add|sum»:' '; CHECK: add r0, r1' \
        '; CHECK: call «add|sum»@PLT' 'define void @«add|sum»() {' '}'
    renames other defs:@callee "$LLC" '; CHECK: bl «callee|other»' '; CHECK: .L«callee|other»$local:' 'declare void @«callee|other»()'
    leaves 'may be its name' g defs:@f1 "$LLC" '; CHECK: fmr f1, f2' 'declare void @f1()'
    leaves 'within a longer word' g defs:@foo "$LLC" '; CHECK: ld.param [foo_param_0]' 'declare void @foo()'
}

@test "strings stay, in code and in checks alike" {
    renames bar @foo "$OPT" '@s = constant [3 x i8] c"foo"' '; CHECK: c"foo"' '!0 = !DIBasicType(name: "foo")' \
        '; CHECK: !DIBasicType(name: "foo")' '; CHECK: declare void @«foo|bar»()' 'declare void @«foo|bar»()'
    renames y defs:%val "$OPT" '@s = constant [4 x i8] c"%val"' '; CHECK: c"%val"' 'define void @f(i8 %«val|y») {' '}'
    leaves 'line 2' bar defs:@foo "$OPT" '; CHECK: c"foo\00"' 'declare void @foo()'
    leaves 'line 2' bar defs:@foo "$LLC" '; CHECK: foo:' 'module asm "foo: ret"' 'declare void @foo()'
}

@test "a global that a tool has made another word of is followed or refused" {
    renames h defs:@func "$LLC" '; CHECK: .section .text.«func|h»,"ax"' '; CHECK: movl $«func|h», %eax' \
        'define void @«func|h»() {' '}'
    renames h defs:@func "$OPT" '; CHECK: br label %«func|h».exit' '; CHECK: «func|h».exit:' 'define void @«func|h»() {' '}'
    leaves 'line 2' h defs:@g "$LLC" '; CHECK: movl $g, %eax' '@g = global i8 0'
    leaves 'line 2' h 'defs:/@.foo/' "$LLC" '; CHECK: foo:' 'define void @"\01foo"() {' '}'
    local check
    for check in ': {{_func|Ltmp}}' ': call __imp_func' ': bl Lfunc$stub' ': fu{{[a-z]+}}:' ': unc:' '-LABEL: fun' '-NOT: h'; do
        leaves 'line 2' h defs:@func "$LLC" "; CHECK$check" 'define void @func() {' '}'
    done
    leaves 'line 2' h defs:@func "$OPT" '; CHECK: @__profc_func =' 'define void @func() {' '}'
    STATUS=2 renames '$0_2' 'defs:@*' "$LLC" '; CHECK-LABEL: Pass' 'define void @CallPass() {' '}' 'declare void @Pass()'
}

@test "the IR in the checks of another language" {
    ENDING=c renames '@llvm.new.$1' '@llvm.old.*' '// RUN: cc %s | FileCheck %s' '// CHECK: call @«llvm.old.i8|llvm.new.i8»('
    ENDING=s leaves 'knows no scopes' %b %a '# RUN: llvm-mc %s' 'mov %a'
}

@test "what cannot be followed is left alone, and the rest is renamed" {
    leaves 'a.ll:1: %a is not renamed: %b would collide' %b 'defs:%a' 'define void @f(i8 %a, i8 %b) {' '}' \
        'define void @g(i8 %«a|b») {' '}'
    leaves 'would collide' %c 'defs:%?' 'define void @f(i8 %a, i8 %b) {' '}'
    renames '%$2$1' 'defs:%??' 'define void @f(i8 %«ab|ba», i8 %«ba|ab») {' '}'
    leaves 'it is a number' %a defs:%0 'define void @f(i8 %0) {' '}'
    leaves 'new name is a number' %1 defs:%a 'define void @f(i8 %a) {' '}'
    leaves 'another sigil' @b defs:%a 'define void @f(i8 %a) {' '}'
    local check
    for check in '%tmp{{[0-9]+}}' '[[A:%[a-z0-9]+]]' 'ret i8 %tm' '%new_1 =' 'hoisting tmp1'; do
        leaves 'the check on line 3' %new_1 defs:%tmp1 "$OPT" 'define void @f(i8 %tmp1) {' "; CHECK: $check" '}'
    done
    leaves 'RUN line 1' %b defs:%tmp1 '; RUN: opt %s | grep "ret i8 %.mp1"' 'define void @f(i8 %tmp1) {' '}'
    leaves 'RUN line 1' @g defs:@f '; RUN: llvm-extract -func=f %s' 'declare void @f()'
    leaves 'another file' @g defs:@f '; RUN: opt %s | FileCheck %S/b.txt' 'declare void @f()'
    renames %b defs:%s "$OPT" 'define void @f(i8 %«s|b») {' '; CHECK: %{{[a-z]+}}' '}'
    refuses 'takes the names that' --rename=b code:a a.ll
}
