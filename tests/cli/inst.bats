#!/usr/bin/env bats
# Instructions and their patterns.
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

@test "an opcode is an instruction, and nothing else that is spelled so" {
    body '%a = fadd float 1.0, 2.0' '%b = atomicrmw fadd ptr %p, float 1.0 seq_cst' \
        'store float fadd (float 1.0, float 2.0), ptr %p' '; CHECK: fadd' 'fadd:' '%fadd = fsub float %a, %b'
    finds 2 inst:fadd a.ll
    finds '2 7' 'inst:f*' a.ll
    finds '3 4' 'inst:/store|atomic.*/' a.ll
    finds '2 3 4 7' inst:_ a.ll
    finds 2 -i inst:FADD a.ll
    inst 3 'atomicrmw fadd'
}

@test "words must be present, in any order" {
    body '%a = add nuw nsw i32 %x, 1' '%b = add nsw i32 %x, 1' '%c = fmul fast float 1.0, 1.0' \
        '%d = fmul nnan float 1.0, 1.0' '%e = load atomic volatile i32, ptr %p acquire, align 4' \
        '%g = tail call fastcc noundef i32 @h(ptr nonnull align 8 %p) #0' \
        '%i = getelementptr inbounds i8, ptr %p, i64 1'
    echo 'attributes #0 = { nounwind }' >>a.ll
    inst 2 'add nsw nuw'
    inst '2 3' 'add nsw'
    inst '4 5' 'fmul nnan'
    inst 4 'fmul fast'
    inst 6 'load acquire volatile'
    inst 6 'load align 4'
    inst '' 'load align 8'
    inst 7 'tail call fastcc'
    inst 7 'call nounwind @h(nonnull _)'
    inst '' 'musttail call'
    inst 8 'getelementptr nusw'
}

@test "a type that is written must match" {
    body '%a = load volatile <4 x i8>, ptr %p' '%b = load volatile <vscale x 4 x i8>, ptr %p' \
        '%c = load i32, i32* %q' '%d = load i32, ptr addrspace(1) %r' '%e = trunc i64 %z to i32' \
        '%g = trunc i64 %z to i8' '%h = load i32* %q'
    inst 2 'load volatile <_ x _>'
    inst 3 'load <vscale x _ x i8>'
    inst '4 8' 'load i32, ptr'
    inst 5 'load _, ptr addrspace(1) _'
    inst '2 3 4 5 8' 'load _, ptr addrspace(_) _'
    inst '4 5 8' 'load i_'
    inst 6 'trunc i64 _ to i32'
    inst 7 'trunc _ to i8'
}

@test "chains, variables and steps" {
    body '%u = add nsw i32 %y, %z' '%z = zext i8 %w to i32' '%v = add nsw i32 %x, %y' \
        '%c = icmp slt i32 %x, %y' '%s = select i1 %c, i32 %x, i32 %y' '%t = select i1 %c, i32 %x, i32 %u' \
        '%l = shl i32 %x, 1' '%m = add i32 %l, %y' '%n = mul i32 %l, %l'
    lines b.ll 'define void @g() {' '%z = zext i8 1 to i32' '}' 'define void @h(i32 %z) {' '%u = add nsw i32 %z, 1' '}'
    inst 2 'add nsw (zext _), _'
    FILE=b.ll inst '' 'add nsw (zext _), _'
    inst 6 'select (icmp %a, %b), %a, %b'
    inst 9 '%s = shl %a, 1; add %s, %b'
    inst 10 '_ %a, %a'
    inst 2 '_ _, (zext oneuse)'
    inst '' 'add (shl oneuse _, _), _'
}

@test "operands change places where the operation allows it" {
    body '%a = sub i32 1, %x' '%b = xor i32 1, %x' '%c = icmp ult i32 7, %x' \
        '%d = call i32 @llvm.smax.i32(i32 1, i32 %x)' '%e = call i32 @llvm.usub.sat.i32(i32 1, i32 %x)'
    inst '' 'sub _, 1'
    inst 3 'xor _, 1'
    inst 4 'icmp ugt _, 7'
    inst '' 'icmp ult _, 7'
    inst 5 'call @llvm.*(_, C)'
}

@test "constants compare by value, and a scalar matches its splat" {
    body '%a = and i8 %x, 255' '%b = and i1 %x, true' '%c = and <2 x i8> %v, <i8 -1, i8 255>' \
        '%d = and <2 x i8> %v, splat (i8 -1)' '%e = and <2 x i8> %v, <i8 -1, i8 undef>' '%g = and i16 %x, 255' \
        '%h = and <2 x i8> %v, zeroinitializer' '%i = fadd half %k, 0xH3C00' '%j = fadd double %k, -0.0' \
        '%l = fadd fp128 %k, 0xL0000000000000000' '%m = and i128 %x, 340282366920938463463374607431768211455'
    inst '2 3 4 5 12' 'and _, -1'
    inst '2 4 5 7' 'and _, 255'
    inst '2 3 4 5 7 8 12' 'and _, C'
    inst 8 'and _, 0'
    inst 6 'and _, <-1, undef>'
    inst 9 'fadd _, 1.0'
    inst 11 'fadd _, 0.0'
}

@test "constant variables" {
    body '%a = add i32 %x, 5' '%b = icmp ult i32 %a, 5' '%c = icmp ult i32 %a, 6' '%d = icmp ult i32 %a, %y'
    inst '3 4' 'icmp ult i32 (add _, C1), C2'
    inst 3 'icmp (add _, C), C'
}

@test "runs of operands, and calls" {
    body '%a = phi i32 [ 0, %l ], [ undef, %m ]' '%b = phi i32 [ 0, %l ]' \
        'tail call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %p, i64 8, i1 false)' \
        'call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %p, i64 %n, i1 false)' 'call void (...) %p(i32 1, ptr null)'
    inst 2 'phi ..., undef'
    inst 2 'phi [_, %a], [_, %b]'
    inst 4 'call @llvm.memcpy.*(_, _, C)'
    inst 6 'call _(..., null)'
    inst '' 'call @llvm.memcpy(...)'
}

@test "instructions of several lines, several on a line, and unnamed values" {
    lines a.ll 'define i32 @f(i32) {' '  zext i32 %0 to i64' '  call void @g()' '  %3 = add i64 %2, 1 %4 = mul i64 %3, %3' \
        '  switch i64 %4, label %5 [' '    i64 7, label %5' '  ]' '  invoke void @g()' '      to label %6 unwind label %6' \
        '  landingpad i8' '      cleanup' '}'
    inst 4 'mul (add (zext _), 1)'
    inst 5 'switch (mul), _, ..., 7'
    inst 10 'landingpad cleanup'
    exits 0 llgrep inst:invoke a.ll
    prints 'Lines Matching inst:invoke' '' '8   invoke void @g()' '9-       to label %6 unwind label %6'
}

@test "an instruction that cannot be parsed matches by opcode, and spoils nothing" {
    body '%a = add i32 (%x, ,' '%b = frobnicate i32 %x' '%c = sub i32 %a, 1'
    finds 2 inst:add a.ll
    inst 4 'sub (add), 1'
    finds '2 3 4' inst:_ a.ll
}

@test "MIR, through virtual registers" {
    lines a.mir 'name: f' 'body: |' '  bb.0:' '    liveins: $w0' '    %0:_(s8) = COPY $w0' \
        '    %1:_(s32) = G_ZEXT %0(s8)' '    %2:_(s32) = nsw G_ADD %3, %1' '    %4:_(s32) = G_ADD %3, %3' \
        '    %5:_(s32) = G_CONSTANT i32 -1' '    ; CHECK: G_ADD %1, %1' '    $w0 = COPY killed %2(s32)'
    export FILE=a.mir
    inst 7 'G_ADD (G_ZEXT _), _'
    inst 7 'G_ADD nsw'
    inst 8 'G_ADD %a, %a'
    inst 9 'G_CONSTANT -1'
    inst 11 '$w0 = COPY killed _'
    finds '6 7 8 9' 'inst:G_*' a.mir
}

@test "a listing shows the other instructions as context, and JSON has the bindings" {
    body '%z = zext i8 %w to i32' '%k = xor i32 1, 1' '%u = add i32 %z, 5'
    exits 0 llgrep 'inst:"add (zext %a), C"' a.ll
    prints 'Lines Matching inst:"add (zext %a), C"' '' '2- %z = zext i8 %w to i32' '4 %u = add i32 %z, 5'
    exits 0 llgrep --format=grep 'inst:"add (zext %a), C"' a.ll
    prints 'a.ll:4:%u = add i32 %z, 5'
    exits 0 llgrep --json 'inst:"add (zext %a), C"' a.ll
    same "$(jq -c '.matches[0] | [.bindings, .related]' <<<"$OUT")" \
        '[{"%a":"%w","C":"5"},[{"line":2,"text":"%z = zext i8 %w to i32"}]]'
    exits 1 llgrep --forbid 'func(inst:xor NOT inst:ret)' a.ll
    says 'matches 1 row'
}

@test "a mistaken pattern gets a caret" {
    body 'ret i32 0'
    refuses "did you mean 'select'?" inst:selcet a.ll
    refuses "did you mean 'ret'? In MLIR" inst:return a.ll
    refuses "did you mean 'mul'? In MLIR, write its dialect too, or *.mux for any" inst:mux a.ll
    refuses 'a variable is written %a' 'inst:"xor(and(a,b),or(a,b))"' a.ll
    refuses "unknown opcode 'frobnicate'; to find it as a word, write code:frobnicate" inst:frobnicate a.ll
    refuses "did you mean 'getelementptr'?" 'inst:"load (gep _)"' a.ll
    refuses "did you mean 'nsw'?" 'inst:"add nws _"' a.ll
    refuses 'never closed' 'inst:"add (zext _"' a.ll
    says '            ^'
    refuses 'stands in parentheses' 'inst:"add zext _, _"' a.ll
    refuses 'no more than 2 operands' 'inst:"add _, _, _"' a.ll
    refuses 'expected a comma' 'inst:"add %a %b"' a.ll
    refuses 'does not use this one' 'inst:"%a = add _, _; sub _, _"' a.ll
    refuses 'expected an opcode' 'inst:"add (), _"' a.ll
}

@test "past the bound on steps there is an error" {
    body "call void @g($(printf 'i8 1, %.0s' {1..200})i8 1)"
    refuses 'a.ll:2: inst: gave up' 'inst:"call @g(..., _, ..., _, ..., _, ..., _, ..., 2)"' a.ll
}

@test "--like takes @src, drops the types, and shows its query" {
    lines fold.ll 'define i8 @tgt(i8 %a) {' '  ret i8 %a' '}' 'define i8 @src(i8 %a, i8 %b) {' \
        '  %n = xor i8 %a, 255' '  %r = and i8 %n, %a' '  ret i8 %r' '}'
    body '%n = xor <2 x i32> %v, splat (i32 -1)' '%r = and <2 x i32> %v, %n' '%s = and <2 x i32> %w, %n'
    exits 0 llgrep --like=fold.ll a.ll
    says 'Lines Matching inst:"and (xor %a, -1), %a"'
    finds 3 --like=fold.ll a.ll
    sed 's/$/\r/' fold.ll | iconv -t UTF-16 >windows.ll
    finds 3 --like=windows.ll a.ll
}

@test "--like takes bare instructions, as they are pasted" {
    body '%l = shl i32 %x, 2' '%m = mul i32 %l, %l' '%n = call i32 @llvm.abs.i32(i32 %m, i1 true)'
    printf '%s\n' '```llvm' '%0 = shl i64 %q, C1' '%9 = add i64 1, 1' '%1 = mul i64 %0, %0' \
        '%2 = tail call i64 @llvm.abs.i64(i64 %1, i1 true)' '```' >pasted
    exits 0 llgrep --like=- a.ll <pasted
    says 'inst:"%0 = shl %q, C1; call @llvm.abs.*((mul %0, %0), true)"'
    says 'leaves out 1 instruction'
    says '4 %n = call'
}

@test "--like refuses what it cannot use" {
    lines empty '@g = global i8 0'
    lines broken '%a = add i32 (%x'
    refuses 'empty: there is no instruction' --like=empty .
    refuses 'broken:1: this instruction cannot be parsed' --like=broken .
    refuses 'missing: No such file' --like=missing .
    refuses 'only once' --like=- -
}

@test "attr: finds function attributes, directly and through #N" {
    lines a.ll 'define void @a(ptr noundef %p) #0 {' '  call void @b() #1' '  call void @b() noinline' '}' \
        'declare void @b() memory(none) "target-cpu"="x86-64"' 'declare void @c(ptr readonly)' \
        'attributes #0 = { noinline "target-cpu"="z13" }' 'attributes #1 = { memory(argmem: read) }' '; noinline'
    finds '1 3' attr:noinline a.ll
    finds '1 5' 'attr:"target-cpu"' a.ll
    finds 1 'attr:"target-cpu"="z13"' a.ll
    finds 5 'attr:target-cpu=x86*' a.ll
    finds 5 'attr:memory(none)' a.ll
    finds '2 5' attr:memory a.ll
    finds 2 'attr:"memory(argmem: read)"' a.ll
    finds '' 'attr:readonly OR attr:noundef' a.ll
}

@test "has() is a condition without rows" {
    lines a.ll '; RUN: opt -passes=instcombine' '%s = select i1 %c, i8 undef, i8 0' '%t = add i8 undef, 0' '; has(word)'
    finds 2 'has(run:instcombine) inst:select' a.ll
    finds '' 'has(run:gvn) inst:select' a.ll
    finds 4 'has(word)' a.ll
    exits 0 llgrep --format=names 'line(has(code:add) code:undef)' a.ll
    prints '1 undef'
}

@test "-W prints the whole function" {
    lines a.ll 'define void @f() {' '  ret void' '}' '' '; about g' 'define void @g() {' '  unreachable' '}' '' '@v = global i8 0'
    exits 0 llgrep -W --no-filename --format=grep 'code:unreachable OR @v' a.ll
    prints '5-; about g' '6=define void @g() {' '7:  unreachable' '8-}' -- '10:@v = global i8 0'
}

@test "a wide float with too few digits is what LLVM makes of it" {
    lines a.ll '%a = fneg fp128 0xLA000000000000000' '%b = fneg fp128 0xL3FFF' '%c = fneg x86_fp80 0xK3FFF8' \
        '%d = fneg ppc_fp128 0xM3FF0000000000000' '%e = fneg ppc_fp128 0xM1' '%f = fneg x86_fp80 0xK3FFF8000000000000000'
    finds 1 'inst:"fneg 0xLA0000000000000000000000000000000"' a.ll
    finds 2 'inst:"fneg 0xL00000000000000000000000000003FFF"' a.ll
    finds 3 'inst:"fneg 0xK3FFF0000000000000008"' a.ll
    finds 5 'inst:"fneg 0xM00000000000000000000000000000001"' a.ll
    finds '4 6' 'inst:"fneg 1.0"' a.ll
}

@test "the floating-point literals of LLVM 23 equal the older spellings" {
    lines a.ll '%a = fmul float %x, f0x3F800000' '%b = fmul float %a, +inf' '%c = fmul half %x, -qnan' \
        '%d = fmul double %x, +nan(0x1)' '%e = fmul float %x, 0x1.8p+1' '%f = fmul float -0x1.8p-1, %x' \
        '%g = fmul <2 x float> %x, <float +snan(0x1), float +snan(0x1)>' '%h = fmul float %x, 1.000000e-01' \
        '%i = fmul float %x, 0x7FF0000000000000' '%j = fmul half %x, 5.960460e-08'
    inst '1 2 3 4 5 6 7 8 9 10' 'fmul _, C'
    inst 2 'fmul (fmul _, 1.0), _'
    inst '2 9' 'fmul _, +inf'
    inst 3 'fmul _, 0xHFE00'
    inst 4 'fmul _, 0x7FF8000000000001'
    inst '5 6' 'fmul _, 3.0" OR inst:"fmul _, -0.75'
    inst 7 'fmul _, f0x7F800001'
    inst 8 'fmul _, 0x3FB99999A0000000'
    inst 10 'fmul _, 0xH0001'
    finds 5 code:0x1.8p+1 a.ll
}

@test "a tie between the smallest floats rounds to the even one" {
    lines a.ll '%a = fneg float f0x00000001' '%b = fneg float f0x00000002'
    finds 2 'inst:"fneg 0x1.8p-149"' a.ll
    finds 1 'inst:"fneg 0x1.7p-149"' a.ll
    finds 1 'inst:"fneg 0x1.1p-150"' a.ll
    finds '' 'inst:"fneg 0x1.0p-150"' a.ll
}

@test "the flags, types and opcodes of LLVM 23" {
    lines a.ll '%a = atomicrmw volatile elementwise add ptr %p, <2 x i8> %v monotonic' '%b = sitofp nnan i8 %x to half' \
        'store b8 255, ptr %p' '%d = bitcast i8 %x to b8' '%e = load atomic elementwise <2 x i8>, ptr %p monotonic' \
        '%f = atomicrmw fmaximumnum ptr %p, float %v monotonic' '%g = bitextract i1, b8 %d, i32 0' \
        '%h = icmp eq <2 x ptr> %q, splat (ptr null)' '%i = addrspacecast nonnull ptr %p to ptr addrspace(1)'
    finds '' inst:add a.ll
    inst '1 5' '_ elementwise'
    inst 1 'atomicrmw elementwise add _, %v'
    inst 2 'sitofp nnan'
    inst 3 'store b8 -1'
    inst '' 'store i_ _'
    inst 6 'atomicrmw fmaximumnum'
    inst 7 'bitextract i1, (bitcast _ to b8), 0'
    inst 8 'icmp _, zeroinitializer'
    inst 9 'addrspacecast nonnull'
}

@test "an integer may be hexadecimal" {
    lines a.ll '%a = add i32 %x, 255' '%b = add i32 %x, u0xFF' '%c = add i32 %x, s0x0F' '%d = fadd double %x, 255.0'
    inst '1 2' '_ _, 0xff'
    inst 3 'add _, -1'
}

@test "no flag of MIR is taken for the opcode" {
    lines a.mir 'name: f' 'body: |' '  bb.0:' '    nomerge CALL64pcrel32 @g' '    %1 = lr-split COPY %0' \
        '    %2 = nsw some-new-flag G_ABDS %0, %1'
    finds '4 5 6' 'inst:/[A-Z].*/' a.mir
    FILE=a.mir inst 4 'CALL64pcrel32 nomerge @g'
    FILE=a.mir inst 6 'G_ABDS (lr-split COPY), _'
}

@test "an instruction that a pattern cannot look into gets a note" {
    body '%a = fadd float %x, 1.0' '%b = fmul float %a, +new(1)' '%c = fmul float %a, 2.0'
    printf '%s\n' 'define void @g() {' '%a = fadd float %x, 1.0' '%b = fmul float %a, new' '}' \
        'define void @h() {' '%b = fmul float ?' '}' >>a.ll
    lines b.ll 'define void @f() {' '; CHECK: fadd' '%b = fmul float ?' '}'
    for mode in -j1 -j2 --no-prefilter --piece-size=1; do
        exits 0 llgrep "$mode" --format=grep 'inst:"fmul (fadd), _" OR inst:"fmul (fadd), 3.0"' a.ll b.ll
        prints 'a.ll:4:%c = fmul float %a, 2.0'
        says '2 instructions'
        says 'a.ll:3'
    done
    exits 0 llgrep inst:fmul a.ll
    same "$ERR" ''
}

@test "a valid value that is seldom meant gets a hint" {
    lines a.ll 'declare fastcc void @g(ptr byval(i8))' '%a = add i8 1, 1' '%b = load ptr, ptr %p, !nonnull !0'
    exits 1 llgrep attr:byval a.ll
    says 'hint: byval is an attribute of a parameter'
    exits 1 llgrep attr:fastcc a.ll
    says 'use ir:fastcc'
    exits 1 llgrep 'inst:"add !nsw"' a.ll
    says 'hint: !nsw asks for a metadata attachment'
    exits 0 llgrep 'inst:"load !nonnull" OR attr:readonly' a.ll
    same "$ERR" ''
}

@test "--like finds an intrinsic with its suffix and without" {
    body '%a = call i32 @llvm.bswap.i32(i32 %x)' '%b = call i32 @llvm.bswap(i32 %x)' '%c = call i32 @llvm.bswapped(i32 %x)'
    for name in bswap bswap.i16; do
        lines pasted "%r = call i16 @llvm.$name(i16 %x)"
        finds '2 3' --like=pasted a.ll
    done
}

@test "--like finds a long chain in which each value is used twice" {
    for i in {1..30}; do echo "%v$i = add i32 %v$((i - 1)), %v$((i - 1))"; done >a.ll
    finds 30 --like=a.ll a.ll
}

@test "--like says what it searched for in vain, and which functions it left out" {
    for name in tgt1 src1 src2 tgt2; do
        printf '%s\n' "define i8 @$name(i8 %a) {" "  %r = xor i8 %$name, 1" '  ret i8 %r' '}'
    done >pasted
    body 'ret i32 0'
    exits 1 llgrep --like=pasted a.ll
    OUT='' says 'nothing matches inst:"xor %src1, 1"'
    says 'the function on line 5, and leaves out 1 other;'
}

@test "the longest pattern fits the stack" {
    needs_no_sanitizer
    body '%s = shl i8 1, 1' "call void @g($(printf 'i8 %%s, %.0s' {1..740})i8 1)"
    cp a.ll b.ll
    finds '3 3' -j2 "inst:\"%a = shl; call _($(printf '%%a, %.0s' {1..740})1)\"" a.ll b.ll
    lines c.ll '%s = add i8 %s, %s'
    cp c.ll d.ll
    finds '1 1' -j2 "inst:\"add $(printf '(_ %.0s' {1..495})%a$(printf ')%.0s' {1..495}), %a\"" c.ll d.ll
}

@test "a slip in the name of an attribute gets a hint" {
    lines a.ll 'declare void @f() noinline "no-inline" memory(none)'
    finds '' attr:noinlin a.ll
    says "did you mean 'noinline'?"
    finds '' 'attr:memroy(none)' a.ll
    says "did you mean 'memory'?"
    local value
    for value in noinline 'noinlin*' no-inline; do
        finds 1 "attr:$value" a.ll
        same "$ERR" ''
    done
}
