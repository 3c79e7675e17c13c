declare void @f() #7 #8
