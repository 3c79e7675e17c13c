; RUN: opt -S %s | FileCheck %s
; CHECK: a
; CHEKC-NOT: a
