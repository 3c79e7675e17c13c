//@ revisions: x86_64 aarch64
//@ [x86_64] filecheck-flags: --check-prefix=INTEL
// CHECK-LABEL: @f
// x86_64: ret
// aarch64-NEXT: ret
// INTEL-NOT: call
// riscv64-NEXT: ret
pub fn f() {}
