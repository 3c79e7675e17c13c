// RUN: %clang_cc1 -emit-llvm %s -o - | FileCheck %s
// CHECK: [[LOAD_A:%.*]] = load
// CHECK: [[LOAD_B:%.*]] = load
// CHECK: ret i32 [[LOAD_C]]
