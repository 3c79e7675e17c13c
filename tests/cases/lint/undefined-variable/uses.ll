; RUN: opt -S %s | FileCheck %s -DFILE=%s -D '#SIZE=4'
; CHECK: [[FILE]] [[#SIZE]] [[SIZE]]
; CHECK: [[VALUE:%.*]] = add
; CHECK: [[SUM1:%.*]] = add [[VALEU]]
; CHECK: ret [[SUM2]]
; CHECK-NOT: [[GONE:%.*]] = mul
; CHECK-NOT: ret [[GONE]]
; CHECK: [[LATE]], [[LATE:%.*]]
