; RUN: opt -S -passes=memcpyopt < %s | FileCheck %s

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; CHECK-LABEL: @copy(
; CHECK: [[TMP1:%.*]] = getelementptr
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr [[TMP1]]
define void @copy(ptr %to, ptr %from) {
  %tmp2 = getelementptr i8, ptr %to, i64 4
  call void @llvm.memcpy.p0.p0.i64(ptr %tmp2, ptr %from, i64 8, i1 false)
  ret void
}
