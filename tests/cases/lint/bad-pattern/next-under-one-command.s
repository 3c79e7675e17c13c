# RUN: llvm-mc %s | FileCheck %s --check-prefixes=ALL,OLD
# RUN: llvm-mc -mattr=+new %s | FileCheck %s --check-prefix=ALL
# OLD: nop
# ALL-NEXT: ret
