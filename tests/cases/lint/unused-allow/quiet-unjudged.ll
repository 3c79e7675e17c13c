; RUN: %check %s
; llgrep: allow dead-prefix
; OLD-NEXT: ret
