// RUN: mlir-opt %s | FileCheck %s
// CHECK-LABEL: func.func @f
// CHECK-SAME: %[[ARG:.*]]: i32
// CHECK-LABEL: hw.module @g
// CHECK: hw.output %[[ARG]]
