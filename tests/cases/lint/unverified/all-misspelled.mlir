// RUN: mlir-opt %s -test-remarks -o /dev/null
// expeted-remarks @below {{aligned}}
%0 = arith.constant 1 : i32
