#!/usr/bin/env bats
# --replace with inst:. samples.bash explains the marks in the samples.
# shellcheck disable=SC2016 # the dollars are llgrep's

load helpers
load samples

OPT='; RUN: opt -S %s | FileCheck %s'
FNEG='fneg ${flags} ${x.type} ${x}'

# replaces TEXT QUERY LINE...
replaces() {
    edits --with-checks --replace="$1" "$2" -- "${@:3}"
}

# leaves WHY TEXT QUERY LINE...
leaves() {
    STATUS=2 replaces "${@:2}"
    says "$1"
}

@test "a bare opcode is replaced alone" {
    replaces fadd inst:fsub "$OPT" '; CHECK: «fsub|fadd» {{.*}}' '%fsub = «fsub|fadd» fast float %a, %b ; fsub'
    FILE=a.mir replaces G_FADD inst:G_FSUB 'name: f' 'body: |' '  bb.0:' '    %2:_(s32) = nnan «G_FSUB|G_FADD» %0, %1'
}

@test "a quoted pattern is replaced from the opcode to the last operand" {
    replaces "$FNEG" 'inst:"fsub -0.0, %x"' "$OPT" \
        '; CHECK: [[R:%.*]] = «fsub nsz float -0.000000e+00, [[X:%.*]]|fneg nsz float [[X:%.*]]»' \
        '%r = «fsub nnan nsz float -0.0,⏎   %a|fneg nnan nsz float %a», !fpmath !0 ; why' \
        '%s = «fsub <2 x half> <half -0.0, half -0.0>, %"a b"|fneg <2 x half> %"a b"»' '%t = fsub float 0.0, %a'
    replaces 'shl ${x.type} ${x}, ${C1}' 'inst:"mul (add %x, _), C1"' "$OPT" '; CHECK: [[A:%.*]] = add i8 [[X:%.*]], 1' \
        '; CHECK: «mul i8 [[A]], 4|shl i8 [[X]], 4»' 'ret void'
    replaces 'freeze ${x.type} ${x}' 'inst:"_ %x"' '%a = «zext nneg i8 %x to i32|freeze i8 %x»' '%b = «load i8, ptr %p, align 1|freeze ptr %p», !a !0'
    FILE=a.mir replaces 'G_FNEG ${flags} ${x}' 'inst:"G_FSUB _, %x"' 'name: f' 'body: |' '  bb.0:' \
        '    %2:_(s32) = nnan «G_FSUB %0, %1(s32)|G_FNEG %1», debug-location !3'
}

@test "the words around the operands stay if the new instruction takes them" {
    replaces 'call void @g(${x.type} ${x})' 'inst:"call @f(%x)"' 'tail «call void @f(i8 noundef %a)|call void @g(i8 %a)» #0, !dbg !1'
    replaces "$FNEG" 'inst:"call @neg(%x)"' '%r = «tail call fast half @neg(half %a) #0|fneg fast half %a», !dbg !1'
    replaces 'load i16, ptr ${p}' 'inst:"load i8, %p"' '%a = «load i8, ptr %p|load i16, ptr %p», align 1'
    replaces '$0, align 2' 'inst:"load i8, _"' '%a = load i8, ptr %p, align «1|2»'
}

@test "each part after the operands stays or goes by itself" {
    replaces 'call void @g(i8 ${x}) #1' 'inst:"call @f(%x)"' '«call void @f(i8 %a) #0|call void @g(i8 %a) #1» [ "deopt"(i8 1) ]'
    replaces 'call i8 @g(i8 ${x})' 'inst:"call @f(%x)"' '«call i8 @f(i8 %a)|call i8 @g(i8 %a)» [ "deopt"() ], !dbg !0' \
        '«call i8 @f(i8 %a)|call i8 @g(i8 %a)» "key"="value"'
    replaces 'freeze i8 ${x}' 'inst:"call @f(%x)"' '%r = «call i8 @f(i8 %a) #0 [ "deopt"() ]|freeze i8 %a»'
    replaces 'alloca i16, align 8' 'inst:"alloca i8"' '%p = «alloca i8, align 4|alloca i16, align 8», addrspace(5)'
    replaces 'store atomic i8 0, ptr ${p} release' 'inst:"store _, %p"' \
        '«store atomic i8 1, ptr %p seq_cst|store atomic i8 0, ptr %p release», align 1'
    replaces 'cleanuppad within none []' 'inst:"catchpad _"' '%c = «catchpad within %s []|cleanuppad within none []»'
    FILE=a.mir replaces 'G_SUB ${y}, ${x}' 'inst:"G_ADD %x, %y"' 'name: f' 'body: |' '  bb.0:' \
        '    %2 = «G_ADD %0, %1|G_SUB %1, %0», pre-instr-symbol <mcsymbol a>, pcsections !2, debug-instr-number 1'
    leaves 'belong after' 'call void @g() [ "b"() ]' 'inst:"call @f"' 'call void @f() #0 [ "a"() ]'
}

@test "what would be lost keeps the file as it is" {
    leaves 'would lose a comment' "$FNEG" 'inst:"fsub -0.0, %x"' '%r = fsub float -0.0, ; why' '  %a'
    leaves 'more than one line' "$FNEG" 'inst:"fsub -0.0, %x"' "$OPT" '; CHECK: fsub float -0.0,' '; CHECK-SAME: %a'
    leaves 'definition of a FileCheck variable' "$FNEG" 'inst:"fsub _, %x"' "$OPT" '; CHECK: fsub float [[Z:%.*]], %a' '; CHECK: [[Z]]'
    FILE=a.mir leaves 'a type that is not written' 'X ${x.type}' 'inst:"COPY %x"' 'name: f' 'body: |' '  bb.0:' '    %2 = COPY %1'
}

@test "a bad template is refused before any file is read" {
    refuses "no variable 'y'; it gives \${x}, \${flags}" --replace='fneg ${y}' 'inst:"fsub _, %x"' missing.ll
    same "$(tail -n 2 <<<"$ERR")" $'  fneg ${y}\n       ^'
    refuses 'bad template: a $ is not followed' --replace='${x' 'inst:"fsub _, %x"' missing.ll
    refuses "no variable 'x.kind'" --replace='${x.kind}' 'inst:"fsub _, %x"' missing.ll
    refuses "no variable '1'" --replace='$1' inst:fsub missing.ll
    refuses 'only a variable' --replace='${x.type}' 'code:/(?<x>a)/' missing.ll
}

@test "pick() narrows the edit to one part" {
    replaces poison 'inst:"shufflevector _, pick(undef)"' "$OPT" \
        '; CHECK: shufflevector <2 x i8> [[A:%.*]], <2 x i8> «undef|poison», <2 x i32> <i32 undef, i32 0>' \
        '%s = shufflevector <2 x i8> undef,' '  <2 x i8> «undef|poison», <2 x i32> undef'
    replaces @g 'inst:"call pick(@f)"' 'call void «@f|@g»(ptr @f)'
    replaces i16 'inst:"zext _ to pick(i32)"' '%a = zext i8 %i32 to «i32|i16»'
    replaces '' 'inst:"add pick(nsw)" OR inst:"load pick(!tbaa)" OR inst:"store pick(align)"' '%a = add nuw «nsw |»i8 1, 2' \
        '%b = load i8, ptr %p«, !tbaa !0|», !dbg !1' 'store i8 0, ptr %p«, align 1|», !dbg !1'
    leaves 'not written here' '' 'inst:"fadd pick(nnan)"' '%a = fadd fast float %x, %y'
}

@test "empty text removes an operand with its type, its attributes and its comma" {
    replaces '' 'inst:"call|declare @f(pick(_), _)"' "$OPT" '; CHECK: call void @f(«i64 {{[0-9]+}}, |»ptr [[P:%.*]])' \
        'declare void @f(«i64 immarg, |»ptr nocapture)' 'define void @g() {' '  call void @f(«i64 noundef 4,⏎    |»ptr nonnull %p) #0' \
        '  call void («i64, |»ptr) @f(«i64 add (i64 1, i64 2), |»ptr %p)' '}'
    replaces '' 'inst:"call @f(_, pick(_))"' 'call void @f(i8 0«, { i8, i8 } { i8 1, i8 2 }|»)'
    replaces '' 'inst:"getelementptr _, pick(0), _"' '%a = getelementptr inbounds %T, ptr %p«, i64 0|», i32 1, !dbg !0'
    replaces '' 'inst:"phi ..., pick(undef)"' '%a = phi i8 [ 0, %x ]«, [ undef, %y ]|»'
    FILE=a.mir replaces '' 'inst:"ADD ..., pick($eflags)"' 'name: f' 'body: |' '  bb.0:' '    %1 = ADD %0«, implicit-def dead $eflags|» :: (load 4)'
}

@test "a removal leaves no comma, name or brackets behind" {
    replaces '' 'inst:"call|declare @f(..., pick(i8 _))"' 'declare void @f(«i8, i8, |»ptr)' \
        'define void @g() {' '  call void («i8, i8, |»ptr) @f(«i8 1, i8 2, |»ptr null)' '  call void @f(«i8 1, i8 2, i8 3|»)' '}'
    replaces '' 'inst:"call @f(_, pick(_))"' 'call void @f(i8 1«,|» ; why' '  «i8 2|»)'
    leaves 'cannot do without' '' 'inst:"pick(add)" OR inst:"call pick(@f)"' '%a = add i8 1, 2' 'call void @f()'
    leaves 'only be removed together' '' 'inst:"load align pick(_)"' '%a = load i8, ptr %p, align 4'
    FILE=a.mlir replaces '' 'inst:"arith.muli pick(nsw)"' '%r = arith.muli %a, %b «overflow<nsw> |»: i8' \
        '%s = arith.muli %a, %b overflow<«nsw, |»nuw> : i8' '%t = arith.muli %a, %b overflow<nuw«, nsw|»> : i8'
    FILE=a.mlir leaves 'all that its brackets hold' '' 'inst:"arith.muli pick(nsw)"' \
        '%r = "arith.muli"(%a, %b) <{overflowFlags = #arith.overflow<nsw>}> : (i8, i8) -> i8'
    FILE=a.mlir replaces '' 'inst:"d.op _, pick(_)"' 'd.op %a«,|» // why' '  «%b |»{x}'
}

@test "a number that replaces a splat replaces its elements" {
    replaces 8 'inst:"and _, pick(7)"' "$OPT" '; CHECK: and <2 x i8> [[V]], splat (i8 «7|8»)' '%a = and i8 %x, «7|8»' \
        '%b = and <2 x i8> %v, <i8 «7|8», i8 «7|8»>'
    replaces poison 'inst:"and _, pick(7)"' '%b = and <2 x i8> %v, «<i8 7, i8 7>|poison»'
    leaves 'only if that is a splat' 1 'inst:"or _, pick(0)"' '%b = or <2 x i8> %v, zeroinitializer'
}

@test "of two edits that overlap, one is made and the other reported" {
    replaces 'X' 'inst:"add pick(1)" OR inst:"add _, 2"' '%a = «add i8 1, 2|X»'
    says 'a.ll:1: this match overlaps another'
}

@test "operations of MLIR" {
    export FILE=a.mlir
    local run='// RUN: mlir-opt %s | FileCheck %s'
    replaces new.for inst:scf.for "$run" '// CHECK: «scf.for|new.for» %{{.*}} = %{{.*}} to' '«scf.for|new.for» %i = %a to %b step %c {' \
        '  "«scf.for|new.for»"(%a) ({}) : (index) -> () // scf.for' '}'
    replaces my.return inst:func.return 'func.func @f() {' '  «return|my.return»' '}'
    replaces 'arith.negf ${x}' 'inst:"arith.subf _, %x"' '%r = «arith.subf %z,⏎ %v#1|arith.negf %v#1» fastmath<fast> {a} : f32 loc("l")'
    replaces 'd.neg ${x} : i1' 'inst:"d.sub _, %x"' '%r = «"d.sub"(%z, %v)|d.neg %v» {a} «: (i1, i1) -> i1|: i1»'
    leaves 'needs types' 'd.neg ${x}' 'inst:"d.sub _, %x"' '%r = "d.sub"(%z, %v) : (i1, i1) -> i1'
    replaces '' 'inst:"_ pick(_), _"' 'func.call @f(«%a, |»%b) : («memref<2x?xi8>, |»i1) -> ()' 'd.yield «%a#0, |»%b : «i8, |»i1' \
        '%r = d.add «%a, |»%b : i8'
    replaces '' 'inst:"_ ..., pick((d.x)), ..."' '%a = d.x' 'func.call @f(«%a, %a, |»%b) : («i8, i8, |»i1) -> ()' \
        'd.yield «%a, %a, |»%b : «i8, i8, |»i1' 'd.yield« %a, %a, %a : i8, i8, i8|»' '"d.op"(«%a, %a|») : («i8, i8|») -> ()'
    leaves 'which type goes with' '' 'inst:"_ pick(_), _, _"' 'd.op %a, %b, %c : i1, i8'
}
