; RUN: opt -S %s | %check

declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @spare()

define float @shapes(i8 %x, float %y, <2 x i8> %v) {
; CHECK-LABEL: @shapes(
; CHECK: [[MASK:%.*]] = and i8 %x, 15
; CHECK: fsub nnan float -0.000000e+00, %y
; CHECK-NOT: call.*abort
; OLD-NEXT: ret
; llgrep: allow dead-prefix -- kept as an example
; GONE-NEXT: ret
  %p = alloca i8
  call void @llvm.lifetime.start.p0(i64 1, ptr %p)
  %mask = and i8 %x, 15
  %sign = ashr i8 %mask, 7
  %old = load i8, ptr %p
  store i8 %old, ptr %p
  %mixed = shufflevector <2 x i8> %v, <2 x i8> undef, <2 x i32> <i32 0, i32 undef>
  %minus = fsub nnan float -0.000000e+00, %y
  ret float %minus
}
