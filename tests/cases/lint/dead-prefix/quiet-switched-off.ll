; RUN: llc < %s | FileCheck %s --check-prefixes=CHECK,GCN
; CHECK: define
; GCN: v_mov_b32
; XCHECK-NEXT: add
; XGCN-NOT: mul
; CHECKX-NEXT: add
; DONT-CHECK-NEXT: add
