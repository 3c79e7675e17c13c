; RUN: opt -S %s | filecheck %s --check-prefix=A
; RUN: opt -S %s | FileCheck-18 %s --check-prefix=B
; RUN: opt -S %s | FileCheck.exe %s --check-prefix=C
; RUN: opt -S %s | %FileCheck %s --check-prefix=D
; RUN: opt -S %s | /opt/bin/FileCheck-18.1 %s --check-prefix=E
; A-NOT: a
; B-NOT: a
; C-NOT: a
; D-NOT: a
; E-NOT: a
; G-NOT: a
