; RUN: opt -S %s | FileCheck %s
; llgrep: allow-file undefined-attributes
; CHECK: ret
; llgrep: allow dead-prefix
; OLD-NEXT: ret

; llgrep: allow unused-allow -- the finding comes and goes
; llgrep: allow typo
declare void @f() #7
