// RUN: %clang_cc1 -emit-llvm %s -o - | FileCheck %s --check-prefixes=CHECK,WIDE

// CHECK-LABEL: @twice(
// CHECK: %add = add nsw i32 %x, undef
// CHECK-NEXT ret i32 %add
// OLD-NEXT: shl
int twice(int x) {
    return x + x;
}
