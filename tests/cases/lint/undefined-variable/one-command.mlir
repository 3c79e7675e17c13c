// RUN: mlir-opt %s | FileCheck %s --check-prefixes=CHECK,OLD
// RUN: mlir-opt -cse %s | FileCheck %s
// CHECK: %[[Result:.*]] = arith.muli
// OLD: %[[RESULT:.*]] = arith.addi
// CHECK: return %[[RESULT]]
