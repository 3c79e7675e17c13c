; RUN: opt -S %s | FileCheck %s
; CHECK-NOT: store [[A]], [[B]]
; CHECK-DAG: [[A:%.*]] = load
; CHECK-DAG: [[B:%.*]] = load
; CHECK-NOT: add [[C:%.*]], [[C]]
; CHECK: [[@LINE+1]] [[#@LINE]] [[#N:]]
; CHECK: [[#max(N, 0x10)]]
