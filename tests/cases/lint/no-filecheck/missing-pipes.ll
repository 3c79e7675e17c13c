; RUN: opt -S %s FileCheck %s
; RUN: opt -S -O2 %s 2>&1 \
; RUN:   FileCheck %s
; CHECK: ret
