// RUN: mlir-opt %s | FileCheck %s
// CHECK: %[[PAIR:.*]]:2 = test.pair
// CHECK: test.use %[[PAIR:.*]] : i32
// CHECK: %[[A:.*]] = arith.constant 1
// CHECK: %[[A:.*]] = arith.constant 2
// CHECK: test.use %[[A:.*]] : i32
// CHECK: %[[B:.*]] = arith.constant 3
// CHECK: return %[[B:.*]] : i32, i32
// CHECK: %[[LOCAL:.*]] = test.cast
// CHECK: test.load %[[LOCAL]]
// CHECK: %[[GLOBAL:.*]] = test.cast
// CHECK: test.load %[[LOCAL:.*]]
