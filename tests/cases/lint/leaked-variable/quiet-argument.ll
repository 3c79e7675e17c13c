; RUN: llc < %s | FileCheck %s
; CHECK-LABEL: f:
; CHECK: movl (%[[ARGUMENT:.+]]), %eax
; CHECK-LABEL: g:
; CHECK: movq (%[[ARGUMENT]]), %rax
declare void @f()
declare void @g()
