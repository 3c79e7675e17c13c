// RUN: clang -S -emit-llvm %s -o - | FileCheck %s --check-prefix=A
// A: define
// CHECK-NEXT: call void @foo()
// Check that nothing else is called.
void f(void) {
    ;
}
