#!/usr/bin/env bats
# --like: widths, pastes, and what it says when nothing matches.
# shellcheck disable=SC2016 # $ is a sigil

load helpers

# becomes PATTERN LINE...: those lines become that pattern.
becomes() {
    lines pasted "${@:2}"
    : >empty.ll
    exits 1 llgrep --like=pasted - <empty.ll
    says "nothing matches inst:\"$1\""
}

@test "a constant that depends on the width matches itself and its counterparts" {
    lines a.ll '%a = ashr i32 %x, 31' '%b = ashr i32 %x, 7' '%c = ashr i32 %x, 8' '%d = ashr <2 x i64> %v, splat (i64 63)' \
        '%e = xor i16 %x, -32768' '%f = xor i16 %x, -128' '%g = xor i16 %x, 128' '%h = and i128 %x, 170141183460469231731687303715884105727' \
        '%i = and i32 %x, 127' '%j = select i1 %c, float 127.0, float %y' '%k = getelementptr i8, ptr %p, i64 63'
    lines shift '%r = ashr i8 %x, 7'
    lines sign '%r = xor i8 %x, 128'
    lines largest '%r = and <2 x i8> %x, <i8 127, i8 127>'
    lines select '%r = select i1 %c, i8 127, i8 %y'
    lines index '%r = getelementptr i8, ptr %p, i32 31'
    finds '1 2 4' --like=shift a.ll
    finds '5 6' --like=sign a.ll
    finds '8 9' --like=largest a.ll
    finds 10 --like=select a.ll
    finds '' --like=index a.ll
    becomes 'and (lshr %x, C2), C1 WHERE C2 == 15 || C2 == width(C2) - 1' '%a = lshr i16 %x, 15' '%r = and i16 %a, C1'
}

@test "the notation of Alive2 is understood" {
    becomes 'call @llvm.umax.*((shl nuw 1, %0), (xor %1, -1))' '~~~' '--------' 'define i8 @f(i8 noundef %#0, <2 x i8> %#1) nofree {' '#2:' \
        '  %#3 = shl nuw i8 1, noundef %#0' '  %#4 = xor <2 x i8> %#1, { 255, 255 }' '  assume_welldefined i8 %#3' \
        '  %#5 = umax i8 %#3, %#4' '  %#range_0_%#5 = !range i8 %#5, i8 1, i8 9' '  ret i8 %#range_0_%#5' '}' '=>' \
        'define i8 @f(i8 %#0) {' '  ret i8 %#0' '}' "Transformation doesn't verify!" 'ERROR: Value mismatch' 'i8 %#0 = #x01 (1)' '~~~'
    becomes 'call @llvm.uadd.sat.*((call @llvm.ctlz.*(%x, 0)), -2)' '%a = ctlz i8 %x, 0' '%b = uadd_sat i8 %a, 254'
    becomes 'load (getelementptr inbounds (inttoptr %a), %i)' '%#1 = int2ptr i64 %a to ptr' '%q = gep inbounds ptr %#1, 4 x i64 %i' '%v = load i32, ptr %q, align 4'
    becomes 'shufflevector %0, %1, <0, poison>' '%#3 = shufflevector <3 x i32> %#0, <3 x i32> %#1, 0, 4294967295'
}

@test "a line of Alive2 whose second word is x is not taken for a scaled index" {
    becomes 'mul (add %x, 1), 3' '%#1 = add i8 %x, 1' 'store x i8 %#1' '%#2 = mul i8 %#1, 3'
}

@test "of a diff, the old side is taken if it has code" {
    becomes 'mul (add %x, 1), 2' '--- a/t.ll' '+++ b/t.ll' '@@ -1,3 +1,3 @@ define i8 @g() {' '   %a = add i8 %x, 1' '-  %r = mul i8 %a, 2' '+  %r = shl i8 %a, 1' '   ret i8 %r'
    says 'the old side of the diff'
    becomes 'shl (add %x, 1), 1' '> +define i8 @g(i8 %x) {' '> +  %a = add i8 %x, 1' '> +  %r = shl i8 %a, 1' '> +  ret i8 %r' '> +}'
    becomes 'mul %X, 2' '-; CHECK-NEXT: [[R:%.*]] = mul i8 [[X:%.*]], 2' '+; CHECK-NEXT: [[R:%.*]] = shl i8 [[X:%.*]], 1' \
        ' ; CHECK-NEXT: ret i8 [[R]]' '   %r = add i8 %x, %x'
}

@test "CHECK lines are taken where there is no code" {
    becomes '%A = add nsw %X, _; call @llvm.smax.*(%A, %A)' '; CHECK-LABEL: @f(' '; SSE-NEXT: [[A:%.*]] = add nsw i8 [[X:%.*]], {{.*}}' \
        '; AVX-NEXT: [[A:%.*]] = sub i8 0, 1' '; CHECK-NOT: mul' 'CHECK: %[[R:.*]] = call i8 @llvm.smax{{.*}}(i8 [[A]], i8 [[A]])'
    becomes 'sub %x, 1' '; CHECK: [[R:%.*]] = add i8 %x, -1' '%r = sub i8 %x, 1'
    becomes 'G_ADD %X, (G_CONSTANT 1)' '; CHECK: [[C:%[0-9]+]]:_(s32) = G_CONSTANT i32 1' '; CHECK: [[A:%[0-9]+]]:_(s32) = G_ADD [[X]], [[C]]'
    becomes 'arith.addf (arith.mulf %A, %A), _' '// CHECK: %[[M:.*]] = arith.mulf %[[A]], %[[A]]' '// CHECK: arith.addf %[[M]], %{{.*}} : f32'
}

@test "pasted MLIR finds MLIR in a walk" {
    lines pasted 'It folds wrongly, e.g. here:' '```mlir' 'module {' '  func.func @f(%a: i8, %b: i8) -> i1 {' '    %c = arith.constant 7 : i8' \
        '    %s = arith.shrsi %a, %c : i8' '    %t = arith.addi %s, %b overflow<nsw> : i8' '    %r = arith.cmpi slt, %t, %a : i8' '    return %r : i1' '  }' '}' '```'
    lines tree/a.mlir '%k = "arith.constant"() <{value = 31 : i32}> : () -> i32' '%0 = arith.shrsi %x, %k : i32' \
        '%1 = arith.addi %y, %0 overflow<nsw, nuw> : i32' '%2 = arith.cmpi sgt, %x, %1 : i32' '%3 = arith.cmpi slt, %x, %1 : i32'
    finds 4 --like=pasted tree
    becomes 'd.use (d.op %x), (d.op)' '%0:2 = d.op %x : i8' 'd.use %0#0, %0#1 : i8'
    becomes 'func.call @g (d.op %x)' '%0:2 = "d.op"(%x) {n = 3} : (i8) -> (i8, i8)' '%1 = func.call @g(%0#1) : (i8) -> i8'
}

@test "a label with dots is no operation of MLIR" {
    becomes 'store 1, %p' 'see a.ll %p' 'for.body:' '  store i8 1, ptr %p'
    becomes 'G_ADD %0, %0' 'name: f' 'body: |' '  bb.0.entry:' '    successors: %bb.1' '    %1:_(s8) = G_ADD %0, %0'
}

@test "when nothing matches, the largest part that occurs is shown and counted" {
    lines pasted '%a = zext i8 %x to i32' '%b = mul i32 %a, 3' '%c = add i32 %b, %y' '%d = xor i32 %c, 5'
    lines tree/a.ll '%a = zext i8 %x to i16' '%b = mul i16 %a, 3' '%c = add i16 %y, %b' '%e = add i16 %b, 1' '%f = add i16 %y, %y' '%g = xor i16 %f, 5'
    cp tree/a.ll tree/b.ll
    exits 1 llgrep --like=- tree <pasted
    says '3 of 4 instructions, occurs 4 times in 2 files: inst:"add (mul (zext %x), 3), %y"'
    [[ $ERR != *'other constants'* ]]
    echo '%h = xor i16 %c, 9' >>tree/b.ll
    exits 1 llgrep --like=pasted tree
    says 'with other constants, it occurs 1 time in 1 file: inst:"xor (add (mul (zext %x), C1), %y), C2"'
    lines one.ll '%b = mul i8 %a, 3'
    exits 1 llgrep --like=pasted one.ll
    says '1 of 4 instructions, occurs 1 time in 1 file: inst:"mul %a, 3"'
    lines none.ll 'ret void'
    exits 1 llgrep --like=pasted none.ll
    says 'no part of it occurs'
    exits 1 llgrep --like=pasted <(cat one.ll)
    [[ $ERR != *part* ]]
    new_repository
    commit_all
    exits 1 llgrep --like=pasted --rev=HEAD tree
    says '3 of 4 instructions, occurs 4 times in 2 files'
}

@test "a keyword or a string after an operation's name is kept, unless it opens a list" {
    becomes 'stablehlo.compare GT %a, %b' '%x = stablehlo.compare GT, %a, %b, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>'
    becomes 'torch.operator "onnx.Add" %a, %a' '%x = torch.operator "onnx.Add"(%a, %a) : (f32, f32) -> f32'
    exits 0 llgrep --like=pasted pasted
    becomes 'linalg.fill %a, %b' '%x = linalg.fill ins(%a : f32) outs(%b : tensor<4xf32>) -> tensor<4xf32>'
}

@test "what the code should become is left out, and so are remarks" {
    local fence='```'
    becomes 'shl (and %x, 1), 2' "$fence" '%a = and i8 %x, 1' '%c = shl i8 %a, 2' "$fence" into "$fence" '%c = mul i8 %x, 4' "$fence"
    becomes 'shl (and %x, 1), 2' '%a = and i8 %x, 1' '' '%c = shl i8 %a, 2  <--- this one' '  -->' '%d = mul i8 %x, 4'
    becomes 'shl 1, %a' "${fence}c" 'return a % 2;' "$fence" "$fence" '%s = shl i32 1, %a' 'can be folded to:' '%r = add i32 %a, 1'
    becomes 'add (and %x, 3), 1' $'\xc2\xa0 %a = and i8 %x, 3' $'\xc2\xa0%r = add\xc2\xa0i8 %a, 1'
    becomes 'fmul %x, %y' '%r = fmul float %x, %y, exceptions=ignore'
}

@test "the context of a diff is taken only if it uses what changes" {
    becomes 'icmp eq (and %5, 255), 0' '-  %6 = and i32 %5, 255' '-  %7 = icmp eq i32 %6, 0' '+  %7 = icmp eq i32 %5, 0' '   %8 = add i32 %0, 1'
    becomes 'add (and %5, 255), 1' '-  %6 = and i32 %5, 255' '+  %6 = and i32 %5, 7' '   %8 = add i32 %6, 1'
}

@test "the query does not start from an instruction that only ends a block" {
    becomes 'icmp eq (and %x, 1), 0' '%a = and i8 %x, 1' '%c = icmp eq i8 %a, 0' 'br label %next' 'next:' 'unreachable'
    becomes 'unreachable' 'unreachable'
}
