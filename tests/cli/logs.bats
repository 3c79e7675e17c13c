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
