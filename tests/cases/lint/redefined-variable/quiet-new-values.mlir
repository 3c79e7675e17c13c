// RUN: mlir-opt %s | FileCheck %s
// CHECK: %[[A:.*]] = arith.constant 0
// CHECK: %[[A:.*]], %[[B:.*]] = test.pair
// CHECK: scf.for %[[A:.*]] = %[[B]]
// CHECK: scf.forall (%[[A:.*]], %[[B:.*]]) in (4, 4)
// CHECK: ^bb0(%[[A:.*]]: i32):
// CHECK: %[[R:.*]] = scf.if %[[A]] -> i32 {
// CHECK: scf.yield %[[R:.*]] : i32
// CHECK: test.graph_use %[[A:.*]]
// CHECK: %[[A]] = test.graph_definition
// CHECK: func.func @next()
// CHECK: return %[[B:.*]] : i32
// CHECK: dense<[[1 : i64]]>
// CHECK: test.use [[2 : i64]]
