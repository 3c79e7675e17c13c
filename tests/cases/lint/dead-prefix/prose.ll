; RUN: opt -S %s | FileCheck %s
; REQUIRES: target={{x86.*}}
; UNSUPPORTED: target={{.*}}-aix{{.*}}
; DEFINE: %{x} = -DX={{a}}
; UTC_ARGS: --filter {{add}}
; IMPORTANT: the value [[A]] must stay
; WHY: the value [[A]] must stay
; SHAPE: [[1, 2], [3, 4]]
; CHECK: a
; OLD: ret i8 [[A]]
