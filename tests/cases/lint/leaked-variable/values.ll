; RUN: opt -S %s | FileCheck %s
; CHECK-LABEL: define i32 @f(
; CHECK: [[SUM:%.*]] = add
; CHECK-LABEL: define i32 @g(
; CHECK: ret i32 [[SUM]]
