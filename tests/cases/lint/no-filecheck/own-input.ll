; RUN: opt -S %s -o %t FileCheck %s < %t
; CHECK: ret
