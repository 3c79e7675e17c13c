// RUN: true
// CHECK: return
