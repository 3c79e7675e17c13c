// RUN: mlir-opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: func.func @dot
// CHECK: arith.mulf
func.func @dot(%a: memref<8xf32>, %b: memref<8xf32>, %n: index, %spare: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %dot = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> f32 {
    %x = memref.load %a[%i] : memref<8xf32>
    %y = memref.load %b[%i] : memref<8xf32>
    %product = "arith.mulf"(%x, %y) : (f32, f32) -> f32
    %next = arith.addf %sum, %product : f32
    scf.yield %next : f32
  }
  return %dot : f32
}
