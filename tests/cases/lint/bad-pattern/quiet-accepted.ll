; RUN: opt -S %s | FileCheck %s --strict-whitespace --match-full-lines
; CHECK-LABEL: @f{{.*}} [[#]]
; CHECK{LITERAL}: [[0, 1], [2]] {{
; CHECK: [[A:]] {{[]a-]}} {{a{2,} }} {{(a|b)\1}} {{[[:space:]]}} {{\{}}
; CHECK-EMPTY:
