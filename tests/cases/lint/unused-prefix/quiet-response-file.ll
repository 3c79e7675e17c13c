; RUN: opt -S %s | FileCheck %s @flags.rsp
; A-NOT: a
