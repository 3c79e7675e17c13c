; RUN: opt -S %s | FileCheck %s
; CHECK-NOT: store
; CHECK-NEXT: the first match
; CHECK: add {{.*
; CHECK: add [[A:%.*
; CHECK: {{a|}} {{[0-9}} {{(a}} {{a**}} {{a{2}}}
; CHECK:
; CHECK-EMPTY: text
; CHECK-LABEL: @f([[B:%.*]])
; CHECK: [[0, 1], [2]]
; CHECK: [[#N:]] [[#N+1]]
; CHECK: [[N:.*]]
; CHECK-COUNT-0: a
; CHECK_NEXT: a
; CHECK-DAG-NOT: a
; CHECK: {{(a)(b)(c)(d)(e)(f)(g)(h)(i)}} [[C:.]] [[C]]
; CHECK: [[0:a]] [[0:b]]
