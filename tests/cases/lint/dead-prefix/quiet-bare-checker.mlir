// RUN: tool %s | MY_VERIFIER %s
// RUN: tool %s | FileCheck %s --check-prefix=A
// A: a
// CHECK: a
