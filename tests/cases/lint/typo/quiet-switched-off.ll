; RUN: opt -S %s | FileCheck %s
; CHECK: a
; XCHECK: a
; xHECK: a
; XHECK: a
; C_HECK: a
; _CHECK: a
; CHECX: a
; CHxCK: a
; xHECK-NEXT: a
; C_HECK-NOT: a
; RUNx: llc %s
