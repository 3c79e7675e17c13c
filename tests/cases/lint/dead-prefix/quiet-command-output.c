// RUN: %t | FileCheck %s $(cat %t.options)
// CHECK: start
// NEWER-NEXT: end
