// RUN: %clang_cc1 -emit-llvm %s -o - | FileCheck %s --check-prefixes=CHECK,CHECK-LE
// LE: .......1 ........
// CHECK-LE: and i32
// CHECK: ret
// CHECK at top of file
