; RUN: opt -S %s |& FileCheck %s
; RUN: opt -S %s > %t; FileCheck %s < %t && FileCheck --input-file %t %s
; RUN: opt -S %s | (read line; FileCheck %s)
; RUN: llvm-reduce %s -o %t --test FileCheck --test-arg %s --test-arg --input-file
; RUN: opt -S %s | env -u A FileCheck %s
; CHECK: ret
