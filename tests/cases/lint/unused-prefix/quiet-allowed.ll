; RUN: opt -S %s | FileCheck %s --check-prefixes=A,B --allow-unused-prefixes
; RUN: FileCheck %S/other.txt --check-prefix=D
; RUN: not FileCheck %s --check-prefix=E
; RUN: swiftc %s | %FileCheck %s --check-prefixes=A,F
; A: a
