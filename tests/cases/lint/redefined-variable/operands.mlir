// RUN: mlir-opt %s | FileCheck %s
// CHECK-LABEL: func.func @f
// CHECK-SAME: (%[[X:.*]]: f32, %[[OUT:.*]]: memref<f32>)
// CHECK: %[[A:.*]] = arith.addf %[[X:.*]], %[[X]]
// CHECK: scf.for %[[I:.*]] = %{{.*}} iter_args(%[[SUM:.*]] = %[[A:.*]])
// CHECK: memref.load %{{.*}}[%[[I:.*]]]
// CHECK: linalg.fill
// CHECK-SAME: outs(%[[OUT:.*]] : memref<f32>)
// CHECK: ^bb1(%[[B:.*]]: f32):
// CHECK: "test.op"([[B:%.+]]) : (f32) -> ()
// CHECK: [[C:%.+]] = arith.negf
// CHECK: return %[[C:.*]] : f32
// CHECK: [[D:.+]] = comb.add
// CHECK: hw.output [[D:.+]] : i1
// CHECK: func.func @without_label
// CHECK: %[[A:.*]] = arith.subf
// CHECK: return %[[A:.*]] : f32
