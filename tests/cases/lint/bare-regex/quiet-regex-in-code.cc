// RUN: %clang_cc1 -E %s | FileCheck %s
// CHECK-NOT: "a.*b"
const char *pattern = "a.*b";
