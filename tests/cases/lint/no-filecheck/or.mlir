// RUN: mlir-opt %s || FileCheck %s
// CHECK: return
