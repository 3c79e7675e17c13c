; RUN: opt -S %s -o %t
; RUN: FileCheck --allow-empty %s
; CHECK-NOT: select
