; RUN: opt -S %s | FileCheck %s --implicit-check-not='call.*abort'
; CHECK-NOT: call.*foo
; CHECK-NOT: %[0-9]+ = phi {{.*}} [^,]*
; CHECK-NOT: add{.*}{i32|i64}
; CHECK-NOT: {buffer|flat}}_load
; CHECK-NOT: (sext|zext) i8
; CHECK-NOT: jmp.*\*
; CHECK-NOT: r\d+
; CHECK-NOT: and [REG:x[0-9]+], x1
