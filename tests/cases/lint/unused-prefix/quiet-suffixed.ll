; RUN: opt -S %s | FileCheck %s
; RUN: opt -S %s | FileCheck %s --check-prefix=CHECK-DAG
; CHECK-DAG: a
