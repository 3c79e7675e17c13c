; RUN: opt -S %s | FileCheck %s
; llgrep: allow typo -- it was mended
; CHECK: ret

; llgrep: allow typo, bare-regex
; CHECK-NOT: call.*f

; llgrep: allow-file dead-prefix
