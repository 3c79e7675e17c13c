; RUN: opt -S -passes=instcombine < %s | FileCheck %s

; FIXME: %tmp1 is not needed if %c is never undef.
define i32 @pick(i1 %c, i32 %x) {
; CHECK-LABEL: @pick(
; CHECK-NEXT: ret i32 %x
; CHEKC-NOT: select
  %tmp1 = freeze i1 %c
  %tmp1.i = select i1 %tmp1, i32 %x, i32 %x
  ret i32 %tmp1.i
}

define i32 @either(i1 %c, i32 %x) {
; CHECK-LABEL: @either(
; CHECK-NOT: undef
  %tmp10 = select i1 %c, i32 %x, i32 undef
  ret i32 %tmp10
}
