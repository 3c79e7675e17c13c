#!/usr/bin/env bats
# Compiler logs: pass:, dump() and --transitions.

load helpers

LOG=$ROOT/docs/example/passes.log

# changes QUERY LINE...: the transitions in a.log are these.
changes() {
    exits 0 llgrep --transitions "$1" a.log
    same "$(grep '^[-+]' <<<"$OUT")" "$(printf '%s\n' "${@:2}")"
}

@test "pass: selects a banner, by any of its names" {
    finds 21 pass:InstCombinePass "$LOG"
    finds 21 pass:instcombine "$LOG"
    finds 15 'pass:simplify-cfg OR pass:Simplify' "$LOG"
    finds 26 'pass:finalize-isel pass:"Finalize ISel and expand pseudo-instructions"' "$LOG"
    finds '1 15' 'pass:/^S/' "$LOG"
    lines a.ll '; CHECK: *** IR Dump After SROAPass on f ***'
    finds '' pass:sroa a.ll
    says "no '*** IR Dump' banner"
    refuses banner --forbid 'dump(code:undef)' a.ll
}

@test "each dump is a module, and a loop belongs to its function" {
    finds '15 18' 'dump(pass:simplifycfg inst:select)' "$LOG"
    finds '1 21 26' 'dump(NOT inst:select)' "$LOG"
    finds '9 14 16 18' 'func(defs:@sum inst:select)' "$LOG"
    finds '9 14' 'func(pass:licm inst:"select (icmp %a, %b), %a, %b")' "$LOG"
    finds '3 12' defs:%loop "$LOG"
    finds '' 'unused:%m' "$LOG"
    exits 0 llgrep -p 'dump(pass:simplifycfg has(pass:*)) OR code:call' "$LOG"
    says $'21= ; *** IR Dump After InstCombinePass on sum ***\n22= define i32 @sum(i32 %a, i32 %b) {\n23 '
}

@test "machine code has definitions and instructions" {
    finds 31 defs:%0 "$LOG"
    finds '31 32' 'dump(has(pass:finalize-isel) inst:_)' "$LOG"
    lines a.log '# *** IR Dump After Greedy Register Allocator (greedy) ***:' '# Machine code for function f: NoPHIs' \
        $'0B\tbb.0:' $'16B\t  %4:gr32 = COPY $esi' $'32B\t  RET %4:gr32' '# End machine code for function f.'
    finds '3 4' 'defs:%4 OR defs:%bb.0' a.log
    finds 5 'inst:"RET (COPY _)"' a.log
}

@test "--transitions, as a listing and as JSON" {
    exits 0 llgrep --transitions inst:select - <"$LOG"
    prints 'Lines Matching func(inst:select)' '' '+ 9 after LICMPass @sum' '14   %m = select i1 %c, i32 %a, i32 %b' \
        '- 21 after InstCombinePass @sum'
    exits 0 llgrep --transitions --json inst:select "$LOG"
    same "$(jq -c '[.change, .line, .pass, .function, [.rows[].line]]' <<<"$OUT")" \
        $'["+",9,"LICMPass","sum",[14]]\n["-",21,"InstCombinePass","sum",[]]'
    exits 1 llgrep --transitions inst:fadd "$LOG"
    refuses 'a listing or JSON' --transitions -c inst:select "$LOG"
}

@test "absence from a loop, from another function or from an empty dump is no change" {
    lines a.log '*** IR Dump At Start ***' 'define @f() {' undef '}' 'define @g() {' undef '}' \
        '*** IR Dump After A on g ***' 'define @g() {' undef '}' '*** IR Dump After B on f omitted because no change ***' \
        '*** IR Dump After C on loop %l in function f ***' '; Loop:' 'l:' '*** IR Pass D on (f) ignored ***' \
        '*** IR Dump After E on [module] ***' 'define @f() {' undef '}' '*** IR Dump Before F on (f) ***' 'define @f() {' '}'
    changes code:undef '+ 1 start @f' '+ 1 start @g' '- 17 after E @g' '- 21 before F @f'
    changes 'NOT code:undef' '+ 21 before F @f'
}

@test "the legacy pass manager, whose loops have no name" {
    lines a.log '*** IR Dump After Function Integration/Inlining (inline) ***define @f() {' '}' \
        '*** IR Dump After Rotate Loops (loop-rotate) ***' '; Preheader:' 'l:' undef \
        '*** IR Dump After Simplify the CFG (simplifycfg) ***' 'define @f() {' '}'
    changes code:undef '+ 3 after Rotate Loops (loop-rotate) @f' '- 7 after Simplify the CFG (simplifycfg) @f'
    llgrep --transitions --piece-size=1 code:undef a.log | grep -q '^+ 3 .* @f$'
}

@test "--transitions on a line of a suite, which no change may narrow" {
    new_repository
    cp "$LOG" a.log
    lines s '--check=g --transitions inst:select a.log' '--forbid --transitions inst:fadd a.log'
    exits 0 llgrep --update --suite=s
    same "$(grep '^[-+]' g)" $'+ 9 after LICMPass @sum\n- 21 after InstCombinePass @sum'
    refuses 's:2: --transitions does not go with' --staged --suite=s
}

@test "pass: takes the names of a pipeline" {
    lines a.log '; *** IR Dump After PromotePass on f ***' '; *** IR Dump After InlinerPass on (f) ***' \
        '; *** IR Dump After AlwaysInlinerPass on [module] ***' '; *** IR Dump After SLPVectorizerPass on f ***'
    finds '1 2 4' 'pass:mem2reg OR pass:inline OR pass:slp-vectorizer' a.log
}

@test "machine code needs no banner" {
    lines a.log '(gdb) call MF.dump()' '# Machine code for function f: IsSSA' 'bb.0:' "  %4:gr32 = COPY \$edi" \
        '# Machine code for function g: IsSSA' 'bb.0:' '  %5:gr32 = COPY %4' '# End machine code for function g.' \
        'define void @h() {' '  %4 = add i8 1, 1' '}'
    finds '4 10' defs:%4 a.log
    finds '4 10' --piece-size=1 defs:%4 a.log
    finds '5 7' 'func(defs:@g inst:COPY)' a.log
    sed 1d a.log >pasted.mir
    finds '3 6' --piece-size=1 inst:COPY pasted.mir
    lines a.log '# Machine code for function f' "%4:gr32 = COPY \$edi" 'RET %4'
    finds 2 defs:%4 a.log
    finds 3 'inst:"RET (COPY _)"' a.log
}

@test "the IR that is printed again after instruction selection is no change" {
    local ir=('define void @f() {' 'ret undef' '}') machine=('# Machine code for function f: IsSSA' 'bb.0:' 'RET')
    lines a.log '*** IR Dump After Lower It (lower) ***' "; ModuleID = 'a'" "${ir[@]}" \
        '# *** IR Dump After Select (isel) ***:' "${machine[@]}" \
        '*** IR Dump After Machine Outliner (machine-outliner) ***' "${ir[@]}" \
        '*** IR Dump After Annotate It (annotate) ***' "; ModuleID = 'a'" "${ir[@]}" \
        '# *** IR Dump After Harden (harden) ***:' "${machine[@]}" \
        '*** IR Dump After Lower It (lower) ***' "; ModuleID = 'b'" "${ir[@]}"
    changes ir:undef '+ 1 after Lower It (lower) @f' '- 6 after Select (isel) @f' '+ 23 after Lower It (lower) @f'
    changes inst:RET '+ 6 after Select (isel) @f' '- 23 after Lower It (lower) @f'
}

@test "each dump of a diff is its new side" {
    lines a.log '*** IR Dump At Start ***' 'define i8 @f() {' '  ret i8 1' '}' 'define i8 @g() {' '  ret i8 2, !x !0' '}' \
        '*** IR Dump After A on f ***' ' ' '-  ret i8 1' '+  %s = select i1 %c, i8 1, i8 2' '+  ret i8 %s' \
        '*** IR Dump After B on [module] ***' '' '*** IR for function [module] ***' ' ' \
        '-  %s = select i1 %c, i8 1, i8 2' '   ret i8 %s' '' '*** IR for function [module] ***' ' ' \
        '-  ret i8 2, !x !7' '+  %t = select i1 %c, i8 1, i8 2' \
        '*** IR Dump After C on (f, g) ***' '' '*** IR for function (f, g) ***' '   ret i8 %s' '' \
        '*** IR for function (f, g) ***' '-  %t = select i1 %c, i8 1, i8 2'
    changes inst:select '+ 8 after A @f' '- 13 after B @f' '+ 13 after B @g' '- 24 after C @g'
    says '11 +  %s = select'
    llgrep --transitions --piece-size=1 inst:select a.log | cmp - "$BATS_TEST_TMPDIR/out"
    finds '11 12' 'dump(inst:"ret (select)" code:select)' a.log
    finds '11 23' inst:select a.log
    finds '11 17 23 30' code:select a.log
    sed -i 's/^-.*/\x1b[31m&\x1b[0m/; s/^+.*/\x1b[32m&\x1b[0m/' a.log
    changes inst:select '+ 8 after A @f' '- 13 after B @f' '+ 13 after B @g' '- 24 after C @g'
}

@test "a diff of machine code" {
    lines a.log '*** IR Dump After A (a) on f ***' ' # Machine code for function f: IsSSA' ' bb.0:' '+  %0 = COPY %1' \
        '*** IR Dump After B (b) on f ***' '-# Machine code for function f: IsSSA' '+# Machine code for function f: NoPHIs' \
        ' bb.0:' '-  %0 = COPY %1'
    changes inst:COPY '+ 1 after A (a) @f' '- 5 after B (b) @f'
}

@test "what a first dump has may be the input's, and a deleted loop is its pass's work" {
    lines a.log '; *** IR Dump After A on f ***' 'define @f() {' undef '}' \
        '; *** IR Dump After LoopDeletionPass on loop %l in function f (invalidated) ***' "; ModuleID = 'a'" 'define @f() {' '}'
    changes code:undef '+ 1 after A @f' '- 5 after LoopDeletionPass @f'
    says 'the first dump of 1 function, so it may have held in the input'
    changes 'NOT code:undef' '+ 5 after LoopDeletionPass @f'
    same "$ERR" ''
}

@test "a folder of dumps is one log, in the order of its passes" {
    lines d/9-ab-function-cd-A-after.ll '; *** IR Dump After A on f ***' 'define @f() {' undef '}'
    lines d/10-ab-function-cd-B-before.ll '; *** IR Dump Before B on f ***' 'define @f() {' undef '}'
    lines d/10-ab-function-cd-B-after.ll '; *** IR Dump After B on f ***' 'define @f() {' '}'
    lines d/1-ef-function-cd-C-after.ll '; *** IR Dump After C on f ***' 'define @f() {' '}'
    lines t/m/f/0_0_a.mlir '// -----// IR Dump After A (a) //----- //' 'func.func @f() {' undef '}'
    lines t/m/1_b.mlir '// -----// IR Dump After B (b) //----- //' 'module {' '}'
    lines t/m/f/1_1_c.mlir '// -----// IR Dump After C (c) //----- //' 'func.func @f() {' undef '}'
    exits 0 llgrep --transitions --json code:undef d t
    same "$(jq -r '.change + .pass' <<<"$OUT" | paste -sd ' ')" '+A -B +A -B +C'
    gzip -r d t
    exits 0 llgrep -z --transitions --json code:undef d t
    same "$(jq -r '.change + .pass' <<<"$OUT" | paste -sd ' ')" '+A -B +A -B +C'
}

@test "the logs of mlir-opt" {
    lines a.log '// -----// IR Dump Before CSE (cse) //----- //' '#map = 1' 'module {' '  module @inner {' \
        '    func.func @g() { d.x %a }' '  }' '  func.func @f() { d.x %a }' '}' \
        '// -----// IR Dump After Lower Failed (lower) //----- //' 'module @inner {' '  func.func @g() { return }' '}' \
        "// -----// IR Dump After SymbolDCE: symbol-dce{a=1} ('builtin.module' operation) //----- //" 'module {' '}'
    changes code:d.x '+ 1 before CSE (cse) @g' '+ 1 before CSE (cse) @f' '- 9 after Lower (lower) @g' \
        '- 13 after SymbolDCE (symbol-dce) @f'
    finds '1 13' 'pass:cse OR pass:symbol-dce' a.log
    finds '9 10' 'dump(pass:lower defs:@inner)' a.log
}

@test "a loop that is printed with its whole function is no diff" {
    lines a.log '*** IR Dump After A on f ***' 'define @f() {' undef '}' \
        '*** IR Dump After B on loop %l in function f ***' ' (loop: %l)' 'define @f() {' undef '}'
    changes code:undef '+ 1 after A @f'
}

@test "the dump of one function has its attributes in a comment" {
    lines a.log '*** IR Dump After A on [module] ***' 'define void @f() #0 {' '}' 'attributes #0 = { cold }' \
        '*** IR Dump After B on f ***' '; Function Attrs: cold' 'define void @f() #0 {' '}' \
        '*** IR Dump After C on f ***' '; Function Attrs: cold memory(none)' 'define void @f() #0 {' '}'
    changes attr:cold '+ 1 after A @f'
    changes 'attr:"memory(none)"' '+ 9 after C @f'
    exits 0 llgrep --transitions attr:cold a.log
    says 'a log of -print-module-scope has them all'
    lines a.ll '; Function Attrs: cold' 'define void @f() #0 {' '}'
    finds '' attr:cold a.ll
}

@test "--transitions says that it cannot follow a banner" {
    lines a.log '*** IR Dump After A on f ***' 'define @f() {' '}'
    exits 1 llgrep --transitions pass:A a.log
    says 'to list the banners, leave it out'
}
