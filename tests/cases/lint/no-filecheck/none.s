# RUN: llvm-mc %s
# CHECK: nop
# CHECK-NEXT: ret
