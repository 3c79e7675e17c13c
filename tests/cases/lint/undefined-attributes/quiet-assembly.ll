// RUN: llvm-mc -triple thumbv7 %s
adds r0, r0, #5
