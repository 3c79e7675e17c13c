; RUN: opt -S %s | python3 -m filecheck %s
; CHECK: a
