# RUN: llvm-mc %s | FileCheck %s
# CHECK: |..*.....|
# CHECK-NOT: b .+4
# CHECK-NOT: index should be in range [0-3]
# CHECK-NOT: call{{.*}}foo [[A:[0-9]+]]
# CHECK-NOT{LITERAL}: call.*foo
# CHECK-NOT: flags: A | B
