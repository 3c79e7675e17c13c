#!/usr/bin/env bats
# WHERE. tests/unit/test_condition.c has the arithmetic.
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

@test "a condition is computed at the width of its constant, in a splat too" {
    body '%a = and i32 %x, 255' '%b = and i8 %b, 255' '%c = and <2 x i64> %v, splat (i64 7)' \
        '%d = and <2 x i8> %v, <i8 7, i8 3>' '%e = and i256 %w, u0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF' \
        '%f = ashr i8 %b, 7' '%g = ashr <2 x i64> %v, <i64 63, i64 63>' '%h = ashr i32 %x, 7'
    inst '2 4 6' 'and _, C WHERE pow2(C + 1)'
    inst '7 8' 'ashr %x, C WHERE C == width(%x) - 1'
    inst '2 3' 'and _, C WHERE C == 255'
    inst 3 'and _, C WHERE C == -1'
    inst '' 'and _, C WHERE C == 511'
    inst '2 3 4' 'and _, C WHERE C u< 256'
    inst '3 4' 'and _, C WHERE C s< 200'
}

@test "another order of the operands may satisfy a condition" {
    body '%a = add i32 %x, 3' '%b = add i32 %x, 8' '%c = mul i32 %a, %b' '%d = mul i32 %b, %a' '%e = add i32 4, 5'
    inst '4 5' 'mul (add _, C1), (add _, C2) WHERE C1 u> C2'
    inst '3 6' 'add _, C WHERE pow2(C)'
    inst '4 5' 'mul (add _, C) WHERE C == 8'
}

@test "mixed widths are extended as the operator says" {
    body '%a = call i8 @f(i8 -1, i32 255)' '%b = call i8 @f(i8 -1, i32 -1)' '%c = call i8 @f(i8 100, i32 200)'
    inst '2 3' 'call _(C1, C2) WHERE C1 == C2'
    inst '3 4' 'call _(C1, C2) WHERE C1 u< C2'
    inst '2 4' 'call _(C1, C2) WHERE C1 s< C2'
    inst 4 'call _(C1, C2) WHERE C1 + C2 == 300'
}

@test "what has no value makes the whole condition false" {
    body '%a = sub i32 %x, 0' '%b = sub i32 %x, 2' '%c = fsub float %f, 2.0' '%d = load ptr, ptr %p'
    inst '' 'sub _, C WHERE !(8 / C == 4)'
    inst 3 'sub _, C WHERE 8 % C == 0 || C == 0'
    inst '2 3' 'sub _, C WHERE C == 0 || 8 % C == 0'
    inst '' 'fsub _, C WHERE !pow2(C)'
    inst 4 'fsub _, C WHERE C == 2 && width(C) == 32'
    inst '' '%v = load WHERE width(%v) != 8'
    inst '' 'sub %x, _ WHERE %x + 1 != 0'
}

@test "width and uses know a value by its definition" {
    body '%a = zext i8 %b to i16' '%c = icmp eq i16 %a, %a' '%d = call {i64, i1} @g(i16 %a)' \
        '%e = extractvalue {i64, i1} %d, 0' '%f = select i1 %c, half %h, half %i' '%g = sub i32 %x, %x' '%j = sub i32 %x, %y'
    inst '2 6' '%r = _ WHERE width(%r) == 16'
    inst 3 '%r = _ WHERE width(%r) == 1'
    inst 5 '%r = _ WHERE width(%r) == 64'
    inst 2 '%r = _ WHERE uses(%r) == 3'
    inst 8 'sub %a, %b WHERE uses(%a) == 3 && uses(%b) == 1'
    inst 8 'sub %a, %b WHERE %a != %b'
}

@test "conditions work in MIR" {
    FILE=a.mir
    lines a.mir 'name: f' 'body: |' '  bb.0:' '    %0:_(s16) = COPY $h0' '    %1:_(s64) = G_CONSTANT i64 15' \
        '    %2:_(s16) = G_ASHR %0, %1(s64)' '    %3:_(<2 x s32>), %4:_(s1) = G_UADDO %9, %9' \
        '    %5:_(s1) = G_ASHR %4, %1' '    %6:gpr = ADDWri %0, 4096, 0'
    inst 6 'G_ASHR %x, (G_CONSTANT C) WHERE C == width(%x) - 1'
    inst 8 'G_ASHR %x WHERE width(%x) == 1'
    inst 7 '%r = _ WHERE width(%r) == 32'
    inst 9 'ADDWri _, C WHERE pow2(C)'
    inst '' 'ADDWri _, C WHERE width(C) u> 0'
}

@test "conditions work in MLIR, where an index has no known width" {
    FILE=a.mlir
    lines a.mlir 'func.func @f(%x: i8, %i: index, %v: vector<4xi16>) {' '  %a = arith.constant 7 : i8' \
        '  %b = arith.constant 64 : index' '  %c = arith.constant dense<15> : vector<4xi16>' \
        '  %d = arith.shrsi %x, %a : i8' '  %e = arith.shrsi %i, %b : index' '  %f = arith.shrsi %v, %c : vector<4xi16>' \
        '  %g = arith.extsi %d : i8 to i32' '  %h = arith.cmpi eq, %g, %g : i32' '  "d.use"(%x, %h) : (i8, i1) -> ()' '  d.use %x, %g' '}'
    inst '5 7' 'arith.shrsi %x, (arith.constant C) WHERE C == width(%x) - 1'
    inst 3 'arith.constant C WHERE pow2(C)'
    inst '2 4' 'arith.constant C WHERE ctlz(C) u> 0'
    inst 8 '%r = _ WHERE width(%r) == 32 && uses(%r) == 3'
    inst 9 '%r = _ WHERE width(%r) == 1'
    inst '10 11' 'd.use %x WHERE width(%x) == 8'
}

@test "a bad condition gets a caret before any file is read" {
    while IFS='@' read -r condition message column; do
        refuses "$message" "inst:\"and %x, C WHERE $condition\"" missing.ll
        [[ $ERR != *missing.ll* ]]
        mapfile -t shown <<<"$ERR"
        query=${shown[-2]%%WHERE*}
        same "$condition: $((${#shown[-1]} - ${#query} - 7))" "$condition: $column"
    done <<'END'
C < 3@u< or s<@2
C = 3@written ==@2
C2 == 1@the pattern has no C2@0
width(%y)@the pattern has no %y@6
uses(C)@uses takes a value@5
pwo2(C)@did you mean 'pow2'@0
(C + 1@expected an operator or )@6
C + @expected a number@4
C == 1.5@only whole numbers@5
C and 1@&& and ||@2
END
    refuses 'nest 100 deep' "inst:\"and C WHERE $(printf '(%.0s' {1..200})\"" missing.ll
    body '%a = and i32 %x, 2'
    exits 1 llgrep 'inst:"and _, C WHERE C & 1 == 0"' a.ll
    says 'a comparison binds tighter than &'
}
