// RUN: mlir-opt --cse %s | FileCheck %s

// CHECK-LABEL: func.func @twice
// CHECK: %[[R:.*]] = arith.addi
// CHECK: return %[[R:.*]] : i32
func.func @twice(%v: i32) -> i32 {
  %r = arith.addi %v, %v : i32
  return %r : i32
}
