// RUN: %clang_cc1 -emit-llvm %s -o - | FileCheck %s
// CHECK: [[OUTER:%.+]]  = type { ptr, [[INNER:%[^,]+]] }
// CHECK-LABEL: define void @f(
// CHECK: alloca [[LOCAL:%.*]], align 4
// CHECK: getelementptr inbounds [[BASE:%.*]], ptr %p, i32 0
// CHECK: call void @h(ptr sret(%[[RESULT:.*]]) %p, [[ITEM:%.*]] %v)
// CHECK: alloca [2 x %[[ELEMENT:.*]]]
// CHECK-LABEL: define void @g(
// CHECK: call void @i([[OUTER]] %a, [[INNER]] %b, [[LOCAL]] %c, [[BASE]] %d)
// CHECK: call void @j(%[[RESULT]] %a, %[[ELEMENT]] %b)
// CHECK: alloca [[ITEM]], align 8
