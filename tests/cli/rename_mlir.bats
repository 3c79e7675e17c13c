#!/usr/bin/env bats
# --rename in MLIR. In a sample, «old|new» is what is to change.
# shellcheck disable=SC2016 # the dollars are llgrep's

load helpers
load samples

export FILE=a.mlir
OPT='// RUN: mlir-opt %s | FileCheck %s'
OTHER='// RUN: my-opt %s | FileCheck %s'
XDSL='// RUN: xdsl-opt %s | filecheck %s'

# renames NEW QUERY LINE...
renames() {
    edits --rename="$1" "$2" -- "${@:3}"
}

# leaves WHY NEW QUERY LINE...
leaves() {
    STATUS=2 renames "${@:2}"
    says "$1"
}

@test "a value, in its own region only" {
    renames sum 'line(has(code:d.pair) defs:%0)' 'func.func @f() {' '  scf.if %c {' '    %«0|sum»:2 = d.pair' \
        '    "d.use"(%«0|sum»#1) ({ d.use %«0|sum»#0 })' '  } else {' '    %0 = d.one' '    d.use %0' '  }' '}'
    renames '%7' %i 'scf.for %«i|7» = %a to %b step %c {' '  d.use %«i|7», %i.x' '}'
    renames y %x 'func.func @f() {' '  %«x|y» = d.loop {' '    %«x|y» = d.one' '  }' '}' 'func.func @g(%y: i1) {' '}'
}

@test "blocks, aliases and symbols" {
    renames next 'refs:^bb1' 'func.func @f() {' '  cf.br ^«bb1|next»' '^«bb1|next»:' '  d.region {' '  ^next:' '    d.end' '  }' '}'
    renames '$0_new' 'defs:#map OR defs:!t' '#«map|map_new» = affine_map<() -> ()>' '!«t|t_new» = i32' \
        'd.op {m = #«map|map_new», a = #d.map} : !«t|t_new»'
    renames 'a b' 'line(has(code:private) defs:@f)' 'module @m {' '  func.func private @«f|"a b"»()' '}' 'func.func @f() {' \
        '  d.call @m::@«f|"a b"»()' '  call @f() : () -> ()' '}'
    renames g defs:@f '"func.func"() <{sym_name = "«f|g»"}> ({' '  "func.call"() <{callee = @«f|g»}> : () -> ()' '}) : () -> ()'
    renames g @f 'func.func private @«f|g»()' 'func.func private @f$x()' 'd.op "calls @f"'
}

@test "what MLIR cannot spell, or would read differently, is refused" {
    leaves 'MLIR cannot spell %1a' 1a %x '%x = d.one'
    leaves 'MLIR cannot spell #a.b' a.b 'refs:#m' '#m = 1'
    leaves 'belongs to a dialect' y 'refs:#d.x' 'd.op {a = #d.x}'
    leaves 'would collide' y %x '%y = d.one' 'd.loop {' '  %x = d.one' '}'
    leaves 'which definition a use of %y means' y %x '%x = d.one' 'd.use %y'
    leaves 'which definition a use of @f means' g defs:@f 'module @a { func.func private @f() }' \
        'module @b { func.func private @f() }' 'd.op {to = @f}'
    leaves 'a string on line 1' g @Top 'd.circuit "Top" {' '  d.module @Top() {}' '}'
    leaves 'a word on line 2' b %a 'd.module @m(in %a : i1) {}' 'd.instance @m(a: %c: i1)'
    leaves 'the RUN line 1 names it' g @f '// RUN: my-opt --top=f %s' 'func.func private @f()'
    leaves 'the RUN line 1 names it' g @main '// RUN: mlir-opt %s | mlir-runner' 'func.func private @main()'
}

@test "checks and expected diagnostics follow a symbol, part by part" {
    renames g 'func(has(code:d.one) defs:@f)' "$OPT" '// CHECK-LABEL: func @«f|g»(' '// CHECK: sym_name = "«f|g»"' \
        '// CHECK: d.f @f2' 'func.func @«f|g»() {' "  // expected-error @+1 {{in '@«f|g»'}}" '  d.one' '}' '// -----' \
        '// CHECK-LABEL: func @f(' 'func.func @f() {' '}'
    leaves "another module's" g 'func(has(code:d.one) defs:@f)' "$OPT" '// CHECK: @f(' '// CHECK: @f(' 'func.func @f() {' \
        '  d.one' '}' '// -----' 'func.func @f() {' '}'
    leaves 'within a longer name' g @f "$OPT" '// CHECK: @f_kernel(' 'func.func private @f()'
    leaves 'named after it' h @g "$OPT" '// CHECK: %g = d.load @g :' 'd.global private @g'
    leaves 'only the start' g @foo "$OPT" '// CHECK-LABEL: func @fo' 'func.func private @foo()'
    leaves 'may be its name' g @Top "$OTHER" '// CHECK: module Top(' 'd.module @Top() {}'
    leaves 'has a regex' g @f1 "$OPT" '// CHECK: @f{{[0-9]}}(' 'func.func private @f1()'
}

@test "a check follows a value only if the tool keeps its name" {
    renames x %arg0 "$OPT" '// CHECK: (%arg0: i1, %[[B:arg[0-9]]]' 'func.func @f(%«arg0|x»: i1) {' '}'
    leaves 'cannot tell whether the tool keeps' x %arg0 "$OTHER" '// CHECK: (%arg0: i1)' 'func.func @f(%arg0: i1) {' '}'
    renames x %a "$OTHER" '// CHECK: (%[[A:.*]]: i1)' 'func.func @f(%«a|x»: i1) {' '}'
    renames x %a "$OTHER" '// CHECK: (in %«a|x» : i1)' 'd.module @m(in %«a|x» : i1) {}'
    renames x %a "$XDSL" '// CHECK: d.use %«a|x», %«a|x»_1, %ab' '%«a|x» = d.one'
    renames x %sum "$OTHER" '// CHECK: %«sum|x» = arith.addi' '%«sum|x» = arith.addi %a, %b : i32'
    leaves 'the numbers would shift' x %0 "$XDSL" '%0 = d.one' '%1 = d.two' '// CHECK: %1 = d.two'
    leaves 'the numbers would shift' x %0 "$XDSL" 'func.func @f(%0: i1) {' '  // CHECK: %1 = d.two' '}'
    renames x 'defs:#map OR defs:^bb1' "$OTHER" '// CHECK: #map ^bb1' '#«map|x» = 1' 'd.op {' '^«bb1|x»:' '}'
}
