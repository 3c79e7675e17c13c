; RUN: opt -S %s | FileCheck %s
; llgrep: allow dead-prefx, nonsense -- a reason
; llgrep: alow-file typo
; llgrep: allow
; llgrep: finds this line to be prose
; CHECK: ret
