; RUN: llc < %s | FileCheck %s
; CHECK: adrp x[[PAGE:[0-9]+]], g
; CHECK: ldr [[V:w[0-9]+]], [x[[PAGE:[0-9]+]]]
; CHECK: cmp [[V:w[0-9]+]], #0
; CHECK: mov [[V:w[0-9]+]], #1
