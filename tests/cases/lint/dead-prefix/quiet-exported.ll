; RUN: export FILECHECK_OPTS=--check-prefix=A
; RUN: opt -S %s | FileCheck %s
; A-NOT: a
