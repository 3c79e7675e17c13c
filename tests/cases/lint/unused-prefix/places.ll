; RUN: opt -S %s | FileCheck %s --check-prefixes=AVX,A,SSE
; RUN: opt -S %s | FileCheck %s -DB=1 \
; RUN:   "--check-prefixes=A,B"
; RUN: opt -S %s | FileCheck %s --check-prefix=%if x %{C%} %else %{A%}
; DEFINE: %{prefix} = D
; DEFINE: %{check} = FileCheck %s
; RUN: opt -S %s | FileCheck %s --check-prefix=%{prefix}
; RUN: opt -S %s | %{check} --check-prefixes=A,E
; RUN: opt -S %s | %{check}
; A: a
