; RUN: opt -S %s | FileCheck %s --check-prefixes=CHECK,CHECK-BE
; CHECK-BE: a
; CHECK-LE: a
; CHECK-NAME: a
; CHECK: a
