; RUN: llc -mtriple=riscv64 < %s \
; RUN:   -verify-machineinstrs | FileCheck %s --check-prefix=RV64
; RUN: llc -mtriple=riscv32 < %s -o /dev/null

define i64 @twice(i64 %x) {
; RV64-LABEL: twice:
; RV32-LABEL: twice:
  %tmp1 = add i64 %x, %x
  ret i64 %tmp1
}
