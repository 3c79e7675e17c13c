// RUN: mlir-opt --verify-each --split-input-file %s
// expected-error @below {{op requires one result}}
"test.op"() : () -> ()
