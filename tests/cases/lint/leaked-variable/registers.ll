; RUN: llc < %s | FileCheck %s
; CHECK-LABEL: f:
; CHECK: movi v[[R:[0-9]+]].2d, #0
; CHECK-LABEL: .LBB0_1:
; CHECK: mov v[[R]].h[3], w0
; CHECK-LABEL: _g:
; CHECK: mov v[[R]].h[3], w0
declare void @f()
declare void @g()
