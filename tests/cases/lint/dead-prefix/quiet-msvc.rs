//@ compile-flags: -g
// CHECK-LABEL: @f
// MSVC-NEXT: ret
// NONMSVC-NOT: call
pub fn f() {}
