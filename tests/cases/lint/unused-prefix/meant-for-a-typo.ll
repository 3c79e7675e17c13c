; RUN: opt -S %s | FileCheck %s --check-prefixes=CHECK,WIDE
; CHECK: a
; WDIE: a
