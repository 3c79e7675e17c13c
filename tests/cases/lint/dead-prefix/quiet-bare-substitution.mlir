// RUN: MY_ROUNDTRIP
// RUN: tool %s | filecheck %s --check-prefix=A
// A: a
// CHECK: a
