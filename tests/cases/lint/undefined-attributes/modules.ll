; RUN: split-file %s %t
;--- a.ll
declare void @f() #0
attributes #0 = { cold }
;--- b.ll
declare void @g() #0
