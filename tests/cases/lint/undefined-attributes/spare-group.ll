declare void @f() #1
attributes #0 = { nounwind }
