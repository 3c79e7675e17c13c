declare void @f() #0 ; #1
@s = constant [2 x i8] c"#2"
attributes #0 = { cold }
