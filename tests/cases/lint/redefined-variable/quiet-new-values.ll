; RUN: opt -S %s | FileCheck %s --check-prefixes=CHECK,OLD
; RUN: opt -S -O2 %s | FileCheck %s
; OLD: [[A:%.*]] = load
; CHECK: store i32 [[A:%.*]], ptr
; CHECK: [[NEXT:%.*]] = add
; CHECK: phi i32 [ [[NEXT:%.*]], %loop ]
; CHECK: icmp eq i32 [[NEXT]]
; CHECK: call void @f(i32 [[ANY:%.*]], i32 [[ANY:%.*]])
; CHECK-LABEL: @g(
; CHECK: ret i32 [[NEXT:%.*]]
; CHECK: [[I:%.*]] = add i32 1, 2
; CHECK: store i32 0, ptr [[I:%.*]]
