; RUN: opt -S %s >> FileCheck %s
; CHECK: ret
