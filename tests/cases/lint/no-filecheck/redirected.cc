// RUN: %clang_cc1 -emit-llvm %s -o - > FileCheck %s
// CHECK: ret
