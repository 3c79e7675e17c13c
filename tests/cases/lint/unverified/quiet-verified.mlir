// RUN: mlir-opt %s
// RUN: mlir-opt -verify-diagnostics %s
// expected-remark @+1 {{found}}
