// RUN: %target-run %t/a.out | %FileCheck %s `cat %t/options`
// CHECK: start
// NEWER-NEXT: end
