// RUN: %clang_cc1 -emit-llvm %s -o - | FileCheck %s
int f(int *p) {
  // CHECK: [[V:%.*]] = load i32, ptr
  // CHECK-NEXT: ret i32 [[V:%.*]]
  return *p;
}
