#!/usr/bin/env bats
# --delete. samples.bash explains the marks in the samples.
# shellcheck disable=SC2016 # the dollars are the samples'

load helpers
load samples

OPT='; RUN: opt -S %s | FileCheck %s'

# deletes QUERY LINE...
deletes() {
    edits --delete ${CHECKS:+--with-checks} "$1" -- "${@:2}"
}

# keeps WHY QUERY LINE...
keeps() {
    STATUS=2 deletes "${@:2}"
    says "$1"
}

@test "an instruction goes with its lines and its comment" {
    deletes 'inst:store OR code:cold' 'define void @f(ptr %p) {' '✂  store i8 0,' '✂      ptr %p, !tbaa !0 ; why' \
        '✂  call void @g() cold' 'a: «store i8 1, ptr %p |»ret void' '}'
    deletes inst:fence "$OPT" 'define void @f() {' '  «fence acquire |»; CHECK: ret' '  ret void' '}'
    deletes 'refs:!DIExpression' 'define void @f() {' '✂  #dbg_value(i8 0, !1, !DIExpression(), !2)' '  ret void' '}'
    FILE=a.mir deletes inst:COPY 'name: f' 'body: |' '  bb.0:' '✂    %0:gr32 = COPY $edi' '✂    $eax = COPY %0' '    RET 0, $eax'
    keeps 'must start with it' 'unused:%e' 'define void @f() {' '  %e = landingpad i8 cleanup' '  ret void' '}'
    keeps 'it ends its block' inst:ret 'define void @f() {' '  ret void' '}'
    keeps 'a parameter or a label' 'unused:%*' 'define void @f(i8 %x) {' '  ret void' 'dead:' '  ret void' '}'
}

@test "a refusal is said once for a line, however many matches it has" {
    keeps "use --replace=''" code:noundef 'define void @f(i8 noundef %a, i8 noundef %b) {' '  ret void' '}'
    same "$(grep -c 'not deleted' <<<"$ERR")" 1
}

@test "a value that is still used stays, with all that it needs" {
    keeps 'a.ll:2: not deleted: %a is still used on line 3' 'inst:add OR inst:phi' 'define i8 @f() {' '  %a = add i8 1, 1' \
        '  %b = add i8 %a, 1' '✂  %i = phi i8 [ %j, %x ]' '✂  %j = add i8 %i, %a' '  ret i8 %b' '}'
    says 'a.ll:3: not deleted: %b is still used on line 6'
    keeps '@g is still used on line 2' defs:@g '@g = global i8 0' '@p = global ptr @g'
    keeps 'named by the summary' defs:@g '@g = global i8 0' '^0 = gv: (name: "g")'
    keeps '$c is still used on line 3' code:any '@a = global i8 0' '$c = comdat any' '@g = global i8 0, comdat($c)'
    keeps '$f is still used' 'defs:$f' '$f = comdat any' 'define void @f() comdat {' '}'
    FILE=a.mir keeps '@f is still used' 'line(has(code:define) defs:@f)' '--- |' '  define void @f() { ret void }' '...' '---' 'name: f'
}

@test "the numbers of unnamed values stay valid" {
    deletes 'unused:%1' 'define i8 @f() {' '✂  %1 = add i8 1, 1' '  %2 = add i8 1, 1' '  ret i8 %2' '}'
    says 'leaves a gap'
    keeps '%1 is still used on line 3' inst:add 'define i8 @f() {' '  add i8 1, 1' '  ret i8 %1' '}'
    keeps '%2 has no number where it is defined' inst:add 'define void @f() {' '  %1 = add i8 1, 1' '  br label %2' '  ret void' '}'
}

@test "declarations, globals, attribute groups and functions" {
    deletes 'unused:@* OR unused:#* OR unused:!* OR unused:%*' '✂%T = type {' '✂  i8 }' '✂@g = global [1 x i8]' '✂  [i8 0], align 1' \
        '; a remark' '✂; Function Attrs: cold' '✂declare void @f(i8)' '✂    #0' 'attributes #0 = { cold }' \
        '✂attributes #1 = { "a"="b" }' '✂!0 = !{}' 'target triple = "x"'
    deletes refs:@g 'declare void @h()' '✂declare void @g()' 'define void @f() {' '✂  call void @g()' '  ret void' '}'
    deletes defs:@f "$OPT" '✂; CHECK-LABEL: @f(' '✂define void @f() {' '✂  ret void' '✂}' '; CHECK: @g' 'declare void @g()'
    deletes unused:@f "$OPT" '; CHECK: @f(' '✂declare void @f()'
    says 'a.ll:2: this check names f'
    CHECKS=yes keeps 'f is still named by the check on line 2' unused:@f "$OPT" '; CHECK: @f(' 'declare void @f()'
}

@test "directives and RUN commands" {
    deletes 'dead:* OR run:-O2' "$OPT" "✂; RUN: opt \\" '; a remark' '✂; RUN:   -O2 %s' '✂; OLD-NEXT: a' '; CHECK: b' 'ret void« ; OLD-NOT: c|»'
    deletes check:gone "$OPT" '; CHECK: a' '✂; CHECK-NEXT: gone' '; CHECK«-NEXT|»: b' '✂; CHECK-SAME: gone' '; CHECK-NEXT: c'
    CHECKS=yes deletes inst:fence "$OPT" '✂; CHECK: fence acquire' '; CHECK«-NEXT|»: a' '✂; CHECK-NEXT: fence' \
        '✂; CHECK-SAME: release' '; CHECK-NEXT: ret'
    keeps 'X is a variable that is still used on line 3' check:add "$OPT" '; CHECK: [[X:%.*]] = add' '; CHECK: ret [[X]]'
    keeps '-EMPTY needs the line before it' check:gone "$OPT" '; CHECK: a' '; CHECK: gone' '; CHECK-EMPTY:'
}

@test "an instruction and its check go or stay together" {
    export CHECKS=yes
    keeps 'a.ll:3: not deleted: it may belong with what stays on line 4' inst:add "$OPT" 'define i8 @f() {' \
        '; CHECK: add i8 1, 1' '  %a = add i8 1, 1' '  ret i8 %a' '}' \
        'define void @g() {' '✂; CHECK: add i8 2, 2' '✂  %a = add i8 2, 2' '  ret void' '}'
    keeps 'a.ll:5: not deleted: it may belong with what stays on line 3' code:add "$OPT" 'define i8 @f(i8 %x) {' \
        '; CHECK: add i8 [[X:%.*]], 1' '; CHECK: ret i8 [[X]]' '  %a = add i8 %x, 1' '  ret i8 %x' '}'
    deletes 'unused:%a' "$OPT" 'define void @f() {' '; CHECK: add' '✂  %a = add i8 1, 1' '  ret void' '}'
    says 'a.ll:4: unused: selects no checks'
}

@test "a symbol of MLIR stays if its part has another of the same name" {
    export FILE=a.mlir
    keeps '@f may be meant by the same name on line 2' unused:@f 'd.executable @e {' '  d.export public @f' '  module {' \
        '    func.func @f() {' '      return' '    }' '  }' '}' '// -----' '✂func.func private @f()'
}

@test "a symbol of MLIR stays if a string in its part may name it" {
    FILE=a.mlir keeps 'c may be named by a string on line 2' 'unused:@*' 'd.class @c' 'd.use : !d.object<"~Top|c">' \
        '✂d.class @prose {doc = "prose"}' 'd.print "some prose"' '✂"d.class"() {sym_name = "e"} : () -> ()' '// -----' '✂d.class @c'
}

@test "operations and aliases of MLIR" {
    FILE=a.mlir deletes 'unused:%v OR unused:#* OR unused:@g' '✂#map = affine_map<' '✂  () -> ()>' '✂func.func private @g()' \
        'func.func @f() {' '✂  %v = d.loop {' '✂    %w = d.one' '✂    d.yield %w' '✂  } : i1' '  return' '}'
    FILE=a.mlir keeps '%v is still used on line 2' code:d.pair '%v:2 = d.pair' 'd.use %v#1'
    FILE=a.mlir keeps 'a parameter or a label' 'unused:%*' 'scf.for %i = %a to %b step %c {' '^bb0(%j: i1):' '}'
}

@test "line ends and a missing last one stay as they are" {
    printf '; Function Attrs: cold\r\ndeclare void @f() ; why\r\n@g = global ptr @g\r\nattributes #0 = { }' >a.ll
    exits 0 llgrep --write --delete 'unused:@* OR unused:#*' a.ll
    same "$(od -c a.ll)" "$(printf '@g = global ptr @g\r\n' | od -c)"
}
