// RUN: tool %s --split-input-file | FileCheck %s
#map = affine_map<(d0) -> (d0 + 1)>
#unused = affine_set<(d0) : (d0 >= 0, d0 <= 7)>
!pair = tuple<i32, !d.box<i8>>
module @outer {
  memref.global "private" @table : memref<8xi32>
  func.func private @declared(%ignored: i32)
  // CHECK-LABEL: @loops
  func.func @loops(%n: index, %spare: !pair) -> index attributes {d.flag} {
    %a, %b:2 = "d.three"() {note = "%n } // @table"} : () -> (index, index, index)
    %sum = scf.for %i = %a to %n step %b#1
        iter_args(%x = %a) -> (index) {
      %j = affine.apply #map(%i)
      scf.yield %j : index
    }
    scf.forall (%i, %k) in (%n, %n) {
      %j = memref.get_global @table : memref<8xi32>
    }
    %i = d.region
      ins(%sum : index)
      outs(%n : index) (%in: f32) { d.yield %in : f32 }
    cf.cond_br %i, ^left,
      ^right(%sum : index)
  ^left:
    call @declared(%late) : (i32) -> ()
    return %n : index
  ^right(%r: index):
    %late = d.launch @kernels::@run[%r]
    cf.br ^left
  ^orphan:
    return %r : index
  }
  gpu.module @kernels {
    gpu.func @run() kernel { gpu.return }
  }
}

// -----

d.circuit @graph(in %clock : i1, out result : i1) {
  d.when %ready {
    d.output %clock : i1
  }
  %ready = d.wire sym @probe : i1
  %w = d.while(%it = %clock) : i1
   cond {
    d.return %it : i1
  } do {
    d.return %it : i1
  }
  d.task with(%clock as %ready: i1) { d.use %ready }
  d.target map(%w -> %clock : i1) { d.use %clock }
}
"func.func"() <{sym_name = "generic"}> ({
^bb0(%n: i32):
  "func.call"(%n) <{callee = @generic, loop = #map}> : (i32) -> ()
}) : () -> ()
d.path [@graph::@probe]
