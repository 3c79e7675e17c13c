#!/usr/bin/env bats
# inst: on the operations of MLIR.

load helpers

# func LINE...: writes a.mlir, in which those lines are 2, 3 and so on.
func() {
    lines a.mlir 'func.func @f(%a: i32, %b: i32) {' "$@" '}'
}

# op NUMBERS PATTERN
op() {
    finds "$1" "inst:\"$2\"" a.mlir
}

@test "an operation is found by its full name, in either form" {
    func '%0 = arith.muli %a, %b : i32' '%1 = "arith.muli"(%a,' '    %b) : (i32, i32) -> i32' \
        '// CHECK: arith.muli' '%2 = linalg.fill ins(%a : i32) {note = "arith.muli"}' 'return'
    lines m.mlir 'module {' '}'
    finds '2 3' inst:arith.muli a.mlir
    finds 6 'inst:linalg.*' a.mlir
    finds 7 inst:func.return a.mlir
    finds 7 'inst:*.return' a.mlir
    finds 7 'inst:/func\.ret.*/' a.mlir
    finds '1 7' 'inst:f*' a.mlir
    finds 1 inst:builtin.module m.mlir
    finds 1 'inst:b*' m.mlir
    op '2 3 7' 'arith.muli|func.return'
    op '2 3' '"arith.muli"(%x, %y)'
    exits 0 llgrep --format=names inst:_ a.mlir
    prints '2 arith.muli' '1 func.func' '1 func.return' '1 linalg.fill'
    refuses 'named with its dialect' 'inst:"return (arith.muli)"' a.mlir
    refuses 'never closed' 'inst:"arith.muli (arith.addi _"' a.mlir
    refuses 'expected a type' 'inst:"arith.muli :"' a.mlir
}

@test "only a name that release 2.0.0 refused widens the walk" {
    func '%0 = arith.muli %a, %b : i32' '%1 = spirv.IAdd %a, %b : i32'
    lines b.ll 'ret void'
    exits 0 llgrep -l inst:arith.muli .
    prints ./a.mlir
    exits 0 llgrep -l inst:_ .
    prints ./b.ll
    exits 1 llgrep 'inst:/arith\.mul./' .
    says 'add -t mlir'
    exits 1 llgrep inst:spirv.IAdd .
    says '-t mlir'
    finds 3 inst:spirv.IAdd a.mlir
}

@test "chains go into regions and through numbered results" {
    func '%m = arith.mulf %a, %b : f32' '%p:2 = my.pair %a : i32' 'scf.for %i = %a to %b step %b {' \
        '  %0 = arith.addf %a, %m : f32' '  %1 = arith.subf %a, %m : f32' '  %2 = my.use %p#1, %p#0' '  %3 = my.use %p#0, %p' '}' \
        'scf.if %a {' '  %0 = my.other' '  my.sink %0' '}' '%q, %r = my.pair %b : i32' 'my.use %r, %a'
    op 5 'arith.addf (arith.mulf %x, %y), _'
    op '' 'arith.subf (arith.mulf), _'
    op 6 'arith.subf ..., (arith.mulf)'
    op '7 8 15' 'my.use (my.pair)'
    op 8 'my.use %x, %x'
    op 7 'my.use %x#1, %x#0'
    op '7 15' '%x, %y = my.pair; my.use %y'
    op '' 'my.sink (arith.addf)'
    op 12 'my.sink (my.other oneuse)'
    op '' '_ ..., (arith.mulf oneuse)'
    op 4 'scf.for %x, %y, %y, NOT _'
    op 5 'arith.subf _, %x; arith.addf _, %x'
    op '' 'my.sink %x; %x = arith.addf'
}

@test "a literal, a keyword or a symbol is the same in either form" {
    func '%0 = arith.constant 1 : i32' '%1 = "arith.constant"() <{value = 1 : i32}> : () -> i32' \
        '%2 = arith.constant dense<1> : tensor<4xi32>' '%3 = arith.constant dense<[1, 4]> : tensor<2xi32> loc("f":4:4)' \
        '%4 = arith.constant 1.000000e+00 : f32' '%5 = arith.constant 255 : i8' '%6 = arith.muli %1, %a overflow<nsw> : i32' \
        '%7 = arith.cmpi slt, %a, %0 : i32' '%8 = "arith.cmpi"(%0, %a) <{predicate = 2 : i64}> : (i32, i32) -> i1' \
        'call @foo() : () -> ()' '"func.call"() <{callee = @far}> : () -> ()' \
        '%9 = "arith.muli"(%a, %b) <{overflowFlags = #arith.overflow<nsw>}> : (i32, i32) -> i32' \
        '%inf = arith.constant 0xFF800000 : f32' '%yes = arith.constant true'
    op '2 3 4 6 15' 'arith.constant 1'
    op '2 3 4 6 15' 'arith.constant value = 1'
    op 6 'arith.constant 1.0'
    op '' 'arith.constant 4'
    op 5 'arith.constant dense<[1, _]>'
    op '7 15' 'arith.constant -1'
    op 14 'arith.constant -inf'
    op 15 'arith.constant true'
    op 8 'arith.muli _, (arith.constant 1)'
    op 8 'arith.muli _, 1'
    op '9 10' 'arith.cmpi slt'
    op '9 10' 'arith.cmpi predicate = 2'
    op '' 'arith.cmpi sgt'
    op '' 'arith.cmpi 2'
    op 10 'arith.cmpi sgt, _, (arith.constant)'
    op '' 'arith.cmpi pick(eq|sgt), _, _'
    op '11 12' 'func.call @f*'
    op 11 'func.call callee = @foo'
    op '8 13' 'arith.muli nsw'
    op '8 13' 'arith.muli overflow<nsw|nuw>'
    op '' 'arith.muli NOT overflow<nsw>'
    op 7 'arith.constant C WHERE width(C) == 8'
    exits 0 llgrep --format=names 'inst:"arith.muli _, (arith.constant pick(C))"' a.mlir
    prints '1 1'
}

@test "a type is one that the operation writes, and _ is any part of it" {
    func '%0 = arith.addf %a, %b : vector<4xf32>' '%1 = "arith.addf"(%a, %b) : (vector<2x4xf64>, vector<2x4xf64>) -> vector<2x4xf64>' \
        '%2 = arith.addf %a, %b : tensor<?xf32>' '%3 = arith.addf %a, %b : !wide' '%4 = arith.extsi %a : i8 to i32' \
        '%5 = "arith.extsi"(%a) : (i32) -> i64' '%6 = my.op : !my_dialect.t<index>' '%7 = my.op : index'
    echo '!wide = vector<16xf32>' >>a.mlir
    op '2 3 5' 'arith.addf : vector<_>'
    op '2 5' 'arith.addf : vector<_xf32>'
    op 3 'arith.addf : vector<_x4xf_>'
    op 4 '_ : tensor<?x_>'
    op '' 'arith.addf : f32'
    op '6 7' 'arith.extsi : i32'
    op 6 'arith.extsi : _ to i32'
    op 7 'arith.extsi : (i32) -> _'
    op '2 4 5' 'arith.addf : NOT vector<_xf64>'
    op 8 'my.op : !my_dialect.t<_>'
    op '' 'my.op : i_'
}

@test "IN is any operation around it" {
    func '%0 = memref.alloc()' 'scf.for %i = %a to %b step %b {' '  scf.if %a {' '    %1 = memref.alloc(%i)' '  } else {' \
        '    scf.for %j = %b to %b step %b {' '      %1 = memref.alloc(%a)' '    }' '  }' '}'
    op '5 8' 'memref.alloc IN scf.for'
    op 8 'memref.alloc IN scf.for IN scf.for'
    op 2 'memref.alloc NOT IN scf.for|affine.for'
    op 8 'memref.alloc IN (scf.for %x, %x)'
    op 8 'memref.alloc %x IN (scf.for %x)'
    op 5 'memref.alloc %n IN (scf.for %n = _)'
    op '' 'memref.alloc IN (func.func @g)'
    exits 0 llgrep 'inst:"memref.alloc(%n) IN (scf.for %n = _)"' a.mlir
    prints 'Lines Matching inst:"memref.alloc(%n) IN (scf.for %n = _)"' '' \
        '3- scf.for %i = %a to %b step %b {' '5     %1 = memref.alloc(%i)'
    refuses 'after IN comes' 'inst:"memref.alloc IN scf.for _, _"' a.mlir
}

@test "nesting past the limit is refused, and not a miss" {
    for _ in {1..2001}; do echo 'a.b {'; done >a.mlir
    refuses 'nest more than' inst:a.b a.mlir
}

@test "a RUN line with another marker than // reads the same with and without shortcuts" {
    lines a.mlir '# RUN: true' '# %0 = arith.addi %a, %b : i32'
    finds 2 inst:arith.addi a.mlir
    finds 2 --no-prefilter inst:arith.addi a.mlir
}

@test "a bare terminator alone on its line is an operation, and so is emitc's do" {
    lines a.mlir 'emitc.func @e(%a: i32) {' '  switch %a : i32' '  case 1 {' '    yield' '  }' '  default {' '  }' \
        '  do {' '    verbatim "z"' '  } while {' '    yield %a : i1' '  }' '  scf.while : () -> () {' '  }' '  do {' '  }' '}'
    op 4 'emitc.yield IN emitc.switch'
    op 8 'emitc.do'
    op '9 11' '_ NOT IN emitc.switch IN emitc.do|emitc.if'
}

@test "a pattern may leave out an encoding or a layout, and have * in a dialect's type" {
    func '%0 = my.op : tensor<4xf32, #blocked>' '%1 = my.op : tensor<4xf32>' '%2 = my.op : memref<4xf32, strided<[2]>, 3>' \
        '%3 = my.op : tensor<4xtuple<f32, i8>>' '%4 = my.op : !stream.resource<transient>' '%5 = my.op : !hal.device'
    op '2 3' 'my.op : tensor<_xf32>'
    op '2 3' 'my.op : tensor<4xf32>'
    op 3 'my.op : tensor<4xf32>, NOT tensor<_, _>'
    op 4 'my.op : memref<4xf32>'
    op '' 'my.op : tensor<4xtuple<f32>>'
    op 6 'my.op : !stream.*'
    op 7 'my.op : !h*.device'
    refuses 'needs the start of its name' 'inst:"my.op : !*.device"' a.mlir
    refuses 'write a keyword in full' 'inst:"my.op onnx.*"' a.mlir
    refuses 'write a keyword in full' 'inst:"my.op fast*"' a.mlir
}

@test "a pattern names the arguments of a region as the operation does" {
    func 'scf.forall (%i, %j) in (%a, %b) {' '  my.use %j' '}' 'scf.parallel (%i) = (%a) to (%b) step (%a) {' '}' \
        'async.execute [%a] (%b as %u: !async.value<f32>) {' '}' 'gpu.launch blocks(%x, %y) in (%g = %a, %h = %a) {' '}'
    op 2 'scf.forall (%i) in (_)'
    op 2 'scf.forall (_, _) in (%x, %y)'
    op '' 'scf.forall (%i) in (%x, %x)'
    op 3 'my.use %i IN (scf.forall (_, %i) in (_))'
    op 5 'scf.parallel (%i) = (_) to (_) step (_)'
    op 7 'async.execute [_] (_ as %u)'
    op 9 'gpu.launch blocks(%x, %y) in (%g = _)'
}

@test "names with a hyphen, without a dialect, or with constant in the middle" {
    func 'my.op {"ttg.num-warps" = 4 : i32}' '"op_a"(%a) : (i32) -> ()' '%1 = torch.constant.int 1' 'my.use %a, %1'
    op 2 'my.op ttg.num-warps'
    op 2 'my.op ttg.num-warps = 4'
    op 3 '"op_a"(_)'
    op 5 'my.use _, 1'
    op '' 'my.use _, 2'
}

@test "an argument of a region is known by its list and its position" {
    func 'scf.for %i = %a to %b step %a iter_args(%x = %a, %y = %b) {' '  my.use %i' '  my.use %x' '  my.use %y' '}' \
        '"scf.for"(%a, %b, %a, %a) ({' '^bb0(%i: tuple<i1, i1>, %x: i32):' '  my.use %i' '  my.use %x' '}) : () -> ()'
    op '3 9' 'my.use %v IN (scf.for %v = _)'
    op 4 'my.use %v IN (scf.for iter_args(%v = _))'
    op 5 'my.use %v IN (scf.for iter_args(_ = _, %v = _))'
    op '4 5' 'my.use %v IN (scf.for iter_args(..., %v = _))'
    op 10 'my.use %v IN (scf.for(_, %v) = (_))'
    func 'scf.while (%x = %a) : (i32) -> i32 {' '  my.use %x' '} do {' '}' \
        '"scf.while"(%a) ({' '^bb0(%x: i32):' '  my.use %x' '}, {' '}) : (i32) -> i32' \
        'omp.wsloop reduction(@add %a -> %r : i32) {' '  omp.loop_nest (%i, %j) : i32 = (%a, %a) to (%b, %b) {' '    my.use %r, %j' '  }' '}'
    op '3 8' 'my.use %v IN (scf.while (%v = _))'
    op 13 'my.use %v IN (omp.wsloop reduction(_ -> %v))'
    op 13 'my.use _, %v IN (omp.loop_nest (_, %v) : i32 = (_))'
    op '' 'my.use _, %v IN (omp.loop_nest (%v, _) : i32 = (_))'
}

@test "regions may stand in square brackets, or hold one word, or open with pdl.attribute" {
    func 'd.switch (%a : i32) [' 'case (1) {' '  d.resume' '},' 'case (2) {' '  %z = d.one' '  d.use %z' '}' ']' \
        'd.dma [{' '  d.bd(%a : i32)' '}] {list = [{d.unit}, {d.key = 1, other}]}' \
        'd.apply to %a { d.apply.this } {d.flag} : i32' 'd.if(%a) { d.break } else { d.continue }'
    op '4 7 8' '_ IN d.switch'
    op 12 '_ IN d.dma'
    op '' 'd.unit|d.key|d.flag'
    op 14 'd.apply.this IN d.apply'
    op 15 'd.continue IN d.if'
    lines a.mlir 'pdl.rewrite %op {' '  pdl.attribute = "a"' '  attribute = "b"' '  erase %op' '}'
    op '2 3' 'pdl.attribute IN pdl.rewrite'
    op 4 'pdl.erase _'
}
