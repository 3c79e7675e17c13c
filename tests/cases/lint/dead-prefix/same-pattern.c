// RUN: %clang_cc1 -emit-llvm %s -o - | FileCheck %s --check-prefix=LINUX
// Format: define and then the type
// TEST1: define with one parameter
// LINUX: define void @f(i64 %a)
// NACL: define void @f(i32 %a)
// XWIN: define void @f(i32 %a)
// SUMMARY: one parameter
/// ABI: define void @f(long)
void f(long a) {
}
