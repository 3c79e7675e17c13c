; RUN: opt -S %s | FileCheck %s --check-prefixes=CHECK,WIDE
; WIDE: a
; CHECK: a
; CHEKC: ret
; CHECK: a
; CHEXK: ret
; CHECK: a
; CHECk: the value must be sized
; CHECK: a
; WDIE-NEXT: ret
; CHECK: a
; WIDE-LABLE: f
; CHECK: a
; CHECK_NOT: ret
; CHECK: a
; CHECK-NOT : ret
; CHECK: a
; CHECK; a value is not sized
; CHECK: a
; CHECK-NEXT ret
; CHECK: a
; CHECK NEXT: ret
; CHECK: a
; CHECKLABEL: f
; CHECK: a
; CHECK-COUNT2: ret
; CHECK: a
; CHECK{LITRAL}: [[a]]
; CHECK: a
; CHECK-WIDE: ret
; CHECK: a
  ret void ; CHEKC: ret
; CHECK: a
; RUN llc %s | FileCheck %s
; CHECK: a
; REQUIRE: asserts
; CHECK: a
; CHECK-NEXT-NOT: ret
