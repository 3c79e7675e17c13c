; RUN: opt -S %s | FileCheck %s -DLINE=%(line+2) --check-prefix=A
; RUN: opt -S %s | FileCheck %s -DN=$(cat %t) --check-prefix=B
; RUN: opt -S %s | env FILECHECK_OPTS=--check-prefix=C FileCheck %s
; RUN: opt -S %s | FILECHECK_OPTS="-v --check-prefix D" FileCheck %s
; A-NOT: a
; B-NOT: a
; C-NOT: a
; D-NOT: a
