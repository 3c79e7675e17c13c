; RUN: FileCheck %S/other.txt --check-prefix=D
; D-NOT: a
