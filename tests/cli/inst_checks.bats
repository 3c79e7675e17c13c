#!/usr/bin/env bats
# inst: with --with-checks.
# shellcheck disable=SC2016 # $ is a sigil

load helpers

# checks PATTERN...: writes a.ll, in which checks with those patterns are lines 2, 3 and so on.
checks() {
    lines a.ll '; RUN: opt -S %s | FileCheck %s' "${@/#/; CHECK}"
}

# inst NUMBERS PATTERN
inst() {
    finds "$1" --with-checks "inst:\"$2\"" "${FILE:-a.ll}"
}

@test "a variable is a value from one definition to the next" {
    checks ': [[Z:%.*]] = zext i8 [[X:%.*]] to i32' '-NEXT: [[A:%.*]] = add nsw i32 [[Z]], [[Z]]' \
        ': %[[Z:.*]] = sext i8 [[X]] to i32' ': %t[[#N:]] = add i32 1, %[[Z]]' ': ret i32 %t[[#N]]'
    echo 'define void @f() { %a = add i32 1, 2 }' >>a.ll
    finds 7 inst:add a.ll
    inst '3 5 7' add
    inst 3 'add nsw (zext _), _'
    inst 3 'add %a, %a'
    inst 6 'ret (add (sext i8 _), 1)'
    exits 0 llgrep --with-checks --json 'inst:"zext %x"' a.ll
    says '"%x":"[[X:%.*]]"'
}

@test "a chain is followed under one label and one command" {
    lines a.ll '; RUN: opt -S %s | FileCheck %s --check-prefixes=ALL,A' '; RUN: opt -S %s | FileCheck %s --check-prefixes=ALL,B' \
        '; ALL-LABEL: @f(' '; A: [[V:%.*]] = zext i8 %x to i32' '; B: [[V:%.*]] = sext i8 %x to i32' '; A: add i32 [[V]], 1' \
        '; B: add i32 [[V]], 2' '; ALL: ret i32 [[V]]' '; OFF: add i32 [[V]], 3' '; ALL-LABEL: @g(' '; ALL: add i32 [[V]], 4'
    inst 6 'add (zext)'
    inst 7 'add (sext)'
    inst 8 'ret (zext)'
    inst 8 'ret (sext)'
    inst '6 7 11' add
    exits 0 llgrep --with-checks --format=names inst:ret a.ll
    prints '1 ret i32 [[V]]'
}

@test "a regex matches only _" {
    checks ': add i32 {{.*}}, 1' ': add i32 %{{.*}}, %{{.*}}' ': add {{.*}} i{{32|64}} %x, {{[0-9]+}}' \
        ': {{%.*}} = {{(tail )?}}call{{.*}} @llvm.abs{{.*}}(i8 {{.*}}%x, i1 {{.*}}){{$}}' ': %y = {{s|z}}ext i8 %x to i32' \
        ': shufflevector {{.*}} undef, <2 x i32> zeroinitializer' ': shufflevector {{.*}}, {{.*}} undef, {{.*}}'
    inst '2 3 4' 'add _, _'
    inst 3 'add %a, %b'
    inst '' 'add %a, %a'
    inst 2 'add _, C'
    inst '2 3' 'add i32'
    inst '' 'add nsw'
    inst 5 'call @llvm.abs.*(i8 %a, i1 _)'
    inst '' 'call _(_, %b)'
    inst 6 '_ i8 _ to i32'
    inst '' zext
    inst 8 'shufflevector _, undef'
    inst '' 'shufflevector undef'
    inst 3 'add NOT 1, NOT 1'
}

@test "a check may be cut short, go on in other lines, or have prose around it" {
    checks ': call void @g(i64 4,' ': fsub float -0.0,' ': store volatile' ': call void @h(' '-SAME: i8 1,' '-NOT: nonnull' \
        '-SAME: ptr %p)' ': switch i8 %x, label %d [' '-NEXT: i8 7, label %a' '-NEXT: ]' \
        ': cost of 1 for instruction: %r = mul i8 %x, 3 <-> store i8 %r, ptr %p' ': call to foo is not safe and may load'
    inst 2 'call @g(4, _)'
    inst 3 'fsub -0.0, _'
    inst '' 'fsub _, %x'
    inst 4 'store volatile'
    inst 5 'call @h(1, ptr %p)'
    inst 9 'switch _, _, 7'
    inst 12 'store (mul _, 3)'
    inst '2 3 4 5 9 12' _
}

@test "a check may be the header of a function" {
    checks '-LABEL: define {{.*}}@f(' '-SAME: i8 [[X:%.*]], ptr noundef [[P:%.*]]) #[[A:[0-9]+]] {' '-NEXT: ret void' \
        ': declare void @llvm.lifetime.end.p0(i64 immarg, ptr)' ': declare void @llvm.lifetime.start{{.*}}(i64' ': define void @g'
    inst 2 'define @f(i8, ptr noundef)'
    inst '2 7' define
    inst '5 6' 'declare @llvm.lifetime.*(i64)'
    inst 5 'declare @llvm.lifetime.*(i64, _)'
    inst 4 _
}

@test "an intrinsic with its arguments is a call" {
    checks ': llvm.lifetime.start.p0(i64 1' '-NOT: @llvm.lifetime.end{{.*}}(i64 2, ptr %p)' ': llvm.lifetime.end' ': @f(i64 3)' ': call'
    inst '2 3' 'call @llvm.lifetime.*(i64 C)'
    inst '2 3 6' call
    exits 0 llgrep --with-checks --format=names 'inst:"call _(pick(C))"' a.ll
    prints '1 1' '1 2'
}

@test "such a call is found in a file that never has the word" {
    checks ': llvm.abs.i8(i8 %x' ': @llvm.used = appending global [1 x ptr] [ptr bitcast (ptr @f to ptr)]' \
        ': @llvm.global_ctors {{.*}} void ()* @f' ': llvm.:%x(' ': @llvm.{{.*}}:('
    inst 2 call
    inst 2 'call|invoke @llvm.*'
    inst 2 _
    finds 2 --with-checks 'inst:/^cal+$/' a.ll
    finds 2 --with-checks -i inst:CALL a.ll
}

@test "the name in such a call may have a regex or a variable, with or without its sigil" {
    checks ': llvm.memcpy.i{{32|64}}(ptr %a' ': llvm.memcpy.{{.*}}.i64(ptr %a' ': llvm.memcpy.[[T]](ptr %a' \
        ': @llvm.memcpy.i{{32|64}}(ptr %a' ': llvm.memset.i{{32|64}}(ptr %a'
    inst '2 3 4 5' 'call @llvm.memcpy.*(ptr)'
}

@test "such a call can lose an argument, but has no opcode to replace" {
    checks ': llvm.lifetime.start.p0(i64 1' ': llvm.lifetime.end.p0(i64 1,' ': @llvm.lifetime.end.p0(i64 1, ptr %p)'
    cp a.ll before.ll
    refuses 'the check leaves out the opcode' --with-checks --write --replace=invoke inst:call a.ll
    cmp a.ll before.ll
    exits 0 llgrep --with-checks --write --replace= 'inst:"call _(pick(i64))"' a.ll
    mv a.ll after.ll
    checks ': llvm.lifetime.start.p0(' ': llvm.lifetime.end.p0(' ': @llvm.lifetime.end.p0(ptr %p)'
    diff a.ll after.ll
}

@test "a pick is the text of the check" {
    checks ': [[S:%.*]] = shufflevector <2 x i8> [[V:%.*]], <2 x i8> undef, <2 x i32> <i32 undef' ': shufflevector <2 x i8> {{.*}},'
    exits 0 llgrep --with-checks --format=names 'inst:"shufflevector pick(_)"' a.ll
    prints '1 [[V:%.*]]' '1 {{.*}}'
    exits 0 llgrep --with-checks --format=names 'inst:"shufflevector _, pick(_)"' a.ll
    prints '1 undef'
}

@test "a -NOT line is found, and defines and uses nothing" {
    checks ': %a = zext i8 %x to i32' '-NOT: %b = add i32 %a, 1' ': mul i32 %a, %b'
    inst 3 'add (zext)'
    inst '' 'mul (add)'
    inst 4 'mul (zext oneuse)'
}

@test "the checks of clang are IR, and those of an assembler are not" {
    FILE=a.c
    lines a.c '// RUN: %clang_cc1 -emit-llvm -o - %s | FileCheck %s' '// RUN: %clang -S -o - %s | FileCheck %s --check-prefix=ASM' \
        '// CHECK: %[[L:.*]] = load i32, ptr' '// CHECK: ret i32 %[[L]]' '// ASM: ret' 'int f(int *p) { return *p; }'
    inst 4 ret
    inst 4 'ret (load i32)'
    sed -i 's/$/\r/' a.c
    inst 4 'ret (load i32)'
}

@test "checks may be MIR" {
    FILE=a.mir
    lines a.mir '# RUN: llc -run-pass=legalizer %s -o - | FileCheck %s' '# CHECK-LABEL: name: f' \
        '# CHECK: [[C:%[0-9]+]]:_(s32) = G_CONSTANT i32 31' '# CHECK: {{%[0-9]+}}:_(s32) = nsw G_ADD {{.*}}, [[C]](s32)' \
        '# CHECK: $w0 = COPY [[C]]' '# CHECK: Loop %header: done' '# CHECK: RET_ReallyLR implicit $w0'
    inst 4 'G_ADD nsw _, (G_CONSTANT C) WHERE C == width(C) - 1'
    inst '' 'G_ADD %a, %b'
    inst 5 '$w0 = COPY (G_CONSTANT 31)'
    inst '3 4 5 7' _
}

@test "a check of MLIR may leave out its result, or have a type and no operand" {
    FILE=a.mlir
    lines a.mlir '// RUN: mlir-opt %s | FileCheck %s' '// CHECK: = arith.constant 13 : i10' '// CHECK: a.x' \
        '// CHECK-DAG: = a.y %arg0' '// CHECK: pdl.pattern : benefit(1) {' '// CHECK: size = 4' '// CHECK: a.out: no such file'
    inst 2 'arith.constant 13'
    inst '2 3 4 5' _
}

@test "checks may be MLIR" {
    FILE=a.mlir
    lines a.mlir '// RUN: mlir-opt %s | FileCheck %s' '// CHECK-LABEL: func.func @f(' '// CHECK-SAME: %[[A:.*]]: f32' \
        '// CHECK-DAG: %[[C:.*]] = arith.constant 1 : index' '// CHECK: [[M:%.+]] = arith.mulf %[[A]], %[[A]]' \
        '// CHECK: scf.for %{{.*}} = %[[C]] to {{.*}} {' '// CHECK: "arith.addf"({{.*}}, [[M]])' \
        '// CHECK: memref.load %m{{\[}}%[[C]]] : memref<{{.*}}xf32>' '// CHECK: }' '// CHECK: arith.subf [[M]],' '// CHECK: return [[M]]' \
        '// CHECK-LABEL: @g' '// CHECK: scf.if %c {' '// CHECK: arith.addf [[M]], %x' '// CHECK: return' '// CHECK: %[[T:.*]] = "test.op"' 'func.func @f()'
    inst 7 'arith.addf (arith.mulf %a, %a), _'
    inst 14 'arith.addf %a, %b'
    inst 8 'memref.load _, (arith.constant 1)'
    inst 7 'arith.addf IN _ IN func.func'
    inst 11 'func.return (arith.mulf)'
    inst '11 15' func.return
    inst 16 test.op
    inst 10 'arith.subf (arith.mulf)'
}

@test "a -NOT line of MLIR defines nothing, uses nothing and opens no region" {
    lines a.mlir '// RUN: mlir-opt %s | FileCheck %s' '// CHECK: %a = d.one' '// CHECK-NOT: %b = d.add %a, %a' '// CHECK: d.mul %a, %b' \
        '// CHECK-NOT: %c = d.old' '// CHECK-NOT: d.loop %c {' '// CHECK: %c = d.new' '// CHECK: d.use %c'
    FILE=a.mlir inst 3 'd.add (d.one)'
    FILE=a.mlir inst '' 'd.mul _, (d.add)'
    FILE=a.mlir inst 4 'd.mul (d.one oneuse)'
    FILE=a.mlir inst 8 'd.use (d.new)'
    FILE=a.mlir inst 6 d.loop
    FILE=a.mlir inst '' '_ IN d.loop'
}
