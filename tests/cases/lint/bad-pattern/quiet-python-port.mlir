// RUN: xdsl-opt %s | filecheck %s
// CHECK-NEXT: axes = [[0]]
