; RUN: opt -S %s | FileCheck %s
; UN: opt -S -O2 %s | FileCheck %s
; CHECK: define
; -CHECK: add
; NOT-CHECK: mul
