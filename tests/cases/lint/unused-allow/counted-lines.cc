// RUN: %clang_cc1 %s 2>&1 | FileCheck %s
// CHECK: :[[@LINE+2]]:
// llgrep: allow typo
int a = b;
