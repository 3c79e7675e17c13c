; RUN: not opt -S %s 2> FileCheck %s
; CHECK: error
