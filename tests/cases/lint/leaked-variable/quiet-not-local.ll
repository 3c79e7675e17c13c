; RUN: opt -S %s | FileCheck %s
; CHECK: %[[PAIR:.*]] = type { i32, i32 }
; CHECK: [[TABLE:@.*]] = global
; CHECK-LABEL: define i32 @f() {
; CHECK: [[SUM:%.*]] = add {{.*}}, !dbg [[PLACE:![0-9]+]]
; CHECK: [[$KEPT:%.*]] = mul
; CHECK-LABEL: for.end:
; CHECK: ret i32 [[SUM]]
; CHECK-LABEL: define i32 @f() {
; CHECK: ret i32 [[SUM]]
; CHECK-LABEL: define i32 @g(
; CHECK: load %[[PAIR]], ptr [[TABLE]], !dbg [[PLACE]]
; CHECK: ret i32 [[$KEPT]]
