# RUN: llvm-mc %s | FileCheck --enable-var-scope %s
# CHECK: [[A:r[0-9]+]] [[$B:r[0-9]+]]
# CHECK-LABEL: g:
# CHECK: [[A]] [[$B]]
