; RUN: opt -S %s | FileCheck %s
; CHECK: define
; CHECK-LABLE: @f([[A:%.*]])
; CHECK = add [[A]]
; CHE-CK: add
; CHECKz: add
; CHECK-SAME [[PATH:.*?]]
