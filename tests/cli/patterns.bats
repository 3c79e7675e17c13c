#!/usr/bin/env bats
# Alternatives, NOT, free steps, headers and pick in inst: patterns.
# shellcheck disable=SC2016 # $ is a sigil

load helpers

# body LINE...: writes a.ll, in which those lines are 2, 3 and so on.
body() {
    lines a.ll 'define i32 @f(i32 %x, i32 %y, ptr %p) {' "$@" '}'
}

# inst NUMBERS PATTERN
inst() {
    finds "$1" "inst:\"$2\"" "${FILE:-a.ll}"
}

# picks PATTERN LINE...: this is the histogram of what it picks.
picks() {
    exits 0 llgrep --format=names "inst:\"$1\"" "${FILE:-a.ll}" && prints "${@:2}"
}

@test "alternatives stand for opcodes, words, types and operands" {
    body '%a = zext i8 %z to i32' '%b = sext i16 %w to i32' '%c = add nsw i32 %a, undef' \
        '%d = or disjoint i32 poison, %b' '%e = add i32 %b, 7' '%g = load volatile <4 x i8>, ptr %p, align 8' \
        'store volatile i32 %e, ptr %p, align 4' 'call void @g(i32 1)' 'call void @h(i32 2)'
    inst 4 'add (zext|sext _), undef|poison'
    inst '4 5' 'add|or (zext|sext _), undef|poison'
    inst '4 5' 'add|or nsw|disjoint'
    inst 3 'zext|sext i16|i64 _'
    inst 7 'load <_ x i8|i16>'
    inst '7 8' 'load|store volatile align 4|8'
    inst '4 6' 'add _, (zext)|7'
    inst '9 10' 'call @g|@h(1|2)'
    refuses "did you mean 'sext'" 'inst:"zext|sextt"' a.ll
    refuses "add has no 'exact'" 'inst:"add nsw|exact"' a.ll
    refuses 'expected an operand' 'inst:"add _, undef|zext"' a.ll
    refuses 'expected an alternative after |' 'inst:"add _, 1|"' a.ll
    refuses 'expected an opcode' 'inst:"add|"a\41": _"' a.ll
}

@test "a file that has only one alternative is not skipped" {
    body '%a = sext i8 %z to i32' '%b = add i32 %a, poison'
    inst 3 'add (zext|sext _), undef|poison'
    inst 3 'add _, (fneg)|poison'
    inst 3 'add NOT nsw NOT (fneg), NOT undef'
    inst 3 '%s = fneg _; add %s|poison'
}

@test "reading only the lines with the pattern's opcodes changes nothing" {
    body '%a = zext i8 %z' '    to i32' '%s = mul i32 1, 2 %b = add i32 %a, 1' '#dbg_value(i32 %b, !1)' 'store i32 %b,' '  ptr %p' '}' \
        'define void @g() {' 'zext i8 1 to i32' '%c = add i32 %1, 1' '}' \
        'define void @h() {' '%a = zext i8 1 to i32' 'call void asm "' '%b = add i32 %a, 1' '", ""()'
    inst '4 11' 'add (zext _ to i32)'
    inst 6 'store (add), %q'
}

@test "NOT is without that word, type, operand or attachment" {
    body '%s = alloca i32' '%a = add nsw i32 %x, 1' '%b = add nuw i32 %x, %x' '%c = add i64 %z, 2' \
        'store i32 %a, ptr %s' 'store i32 %a, ptr %p' 'tail call void @g(), !dbg !1' 'call void @g(i32 %b)' \
        '%d = fmul fast float 1.0, 2.0' '%e = icmp slt i32 %x, 1' '%g = icmp sgt i32 %x, 1'
    inst '4 5' 'add NOT nsw'
    inst 5 'add NOT nsw|nuw'
    inst 5 'add NOT i32'
    inst 7 'store _, NOT (alloca)'
    inst 9 'call NOT !dbg'
    inst 9 'NOT tail call'
    inst 8 'call _(NOT _)'
    inst '' 'fmul NOT nnan'
    inst 12 'icmp NOT slt'
    inst '3 5' 'add NOT %v, %v'
    inst '3 5' 'add NOT oneuse'
    inst 6 'store _, (NOT load)'
    refuses 'after NOT' 'inst:"add _, NOT"' a.ll
    refuses 'NOT stands before a whole' 'inst:"load <4 x NOT i8>"' a.ll
}

@test "what cannot be parsed is not known to lack anything" {
    body '%a = shl i32 %x, ?' '%b = sub i32 %a, 1'
    inst '' 'sub NOT (shl _, 1)'
    says 'could not be parsed'
}

@test "NOT is still an opcode of MIR, and the marks work there" {
    lines a.mir 'name: f' 'body: |' '  %0:_(s32) = NOT %9' '  %1:_(s32) = nsw G_ADD %0, %9' \
        '  %2:_(s64) = G_SUB killed %1, %9' '  G_STORE %2, %9'
    FILE=a.mir
    inst 3 'NOT _'
    inst 4 'G_ADD (NOT _)'
    inst 5 'G_ADD|G_SUB NOT nsw'
    inst 5 'G_SUB NOT (NOT)'
    inst 4 'G_STORE _, %p; G_ADD _, %p'
    picks 'G_STORE _(pick(_))' '1 s64'
    picks 'pick(G_*) (G_ADD|G_SUB)' '1 G_STORE' '1 G_SUB'
}

@test "a step that the root does not use is another instruction of its function" {
    body '%v = load i32, ptr %p' 'store i32 1, ptr %p' 'store i32 2, ptr %q' '%g = getelementptr i8, ptr %q, i64 4' \
        '%w = load i32, ptr %g' 'store i32 2, ptr @global' '}' 'define void @h(ptr %p) {' 'store i32 1, ptr %p'
    inst 3 '%v = load _, %p; store _, %p'
    inst 4 'load (getelementptr %p); store _, %p'
    inst '' 'store _, %p; store _, %p'
    inst '4 7' 'store C; store C'
    inst 5 'load %r; %r = getelementptr'
    exits 0 llgrep --json 'inst:"%v = load _, %p; store _, %p"' a.ll
    says '"bindings":{"%v":"%v","%p":"%p"},"related":[{"line":2,'
    refuses 'shares no variable' 'inst:"load %q; store _, %p"' a.ll
}

@test "declare and define are read like calls, and only when they are named" {
    lines a.ll 'declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture) #0' '@g = global i8 0' \
        'declare void @llvm.lifetime.end.p0(ptr)' 'declare i32 @printf(%struct.s* byval(%struct.s), ...)' \
        'define internal noundef i8 @f(i64 %n,' '    ptr %p) section "s" personality ptr @g {' \
        '  call void @llvm.lifetime.start.p0(i64 4, ptr %p)' '}' 'attributes #0 = { nounwind }'
    inst 1 'declare @llvm.lifetime.*(i64, _)'
    inst '1 7' 'call|declare @llvm.lifetime.*(i64 _, _)'
    inst 1 'declare nounwind'
    inst 4 'declare i32 _(byval)'
    inst 5 'define internal i8 _(_, ptr %a)'
    inst '' 'define NOT internal'
    finds '1 3 4' inst:declare a.ll
    finds 7 inst:_ a.ll
    picks 'declare @llvm.*(pick(_))' '1 i64' '1 ptr'
    refuses 'stand alone' 'inst:"add (define)"' a.ll
}

@test "pick makes one part the match" {
    body '%a = shl nuw i32 %x, 3' '%b = shl i32 %a, 3' '%c = shl i32 %b, 5' '%z = zext i32 %c to i64' \
        '%d = add i64 %z, undef' 'store i64 %z, ptr %p, align 8, !tbaa !3' \
        'call void @g(i8 undef, i8 1,' '  i16 undef)' '%e = icmp sgt i32 %x, 1'
    picks 'shl _, pick(C)' '2 3' '1 5'
    picks 'pick(_) (zext _)' '1 add' '1 store'
    picks 'shl pick(nuw|nsw)' '1 nuw'
    picks 'zext _ to pick(_)' '1 i64'
    picks 'call pick(_)' '1 @g'
    picks 'store pick(!tbaa)' '1 !tbaa !3'
    picks 'store align pick(_)' '1 8'
    picks 'call _(pick(i8 _))' '1 undef'
    inst '8 9' 'call _(..., pick(undef))'
    inst 4 'zext (shl _, pick(5))'
    inst '' 'icmp pick(slt)'
    inst '' 'icmp pick(eq|slt)'
    exits 0 llgrep --json 'inst:"add pick(undef)"' a.ll
    says '"start":17,"end":22,"field":"inst","text":"undef"'
    refuses 'this is a second' 'inst:"add pick(_), pick(_)"' a.ll
    refuses 'cannot stand under NOT' 'inst:"add NOT (zext pick(_))"' a.ll
    refuses 'pick goes around one' 'inst:"load <pick(_) x i8>"' a.ll
    refuses 'all the alternatives' 'inst:"add pick(1)|2"' a.ll
}

@test "an operator in lower case is named as the cause" {
    body '%a = add i32 %z, 1' 'call void @f()'
    refuses 'the operator is WHERE, in upper case' 'inst:"add _, C where C == 1"' a.ll
    refuses 'the operator is NOT, in upper case' 'inst:"add not nsw"' a.ll
    refuses "did you mean 'add'" 'inst:"addd not nsw"' a.ll
    inst '' 'call not nounwind'
    says 'the operator is NOT, in upper case'
    lines a.mlir 'hw.module @m(in %a : i1) {' '%0 = comb.and %a, %a : i1' '}'
    finds '' 'inst:"comb.and in hw.module"' a.mlir
    says 'the operator is IN, in upper case'
    finds 1 'inst:"hw.module in"' a.mlir
    same "$ERR" ''
}
