// RUN: cc %s | FileCheck %s --check-prefixes=CHECK,ARM
// CHECK: a
// ARM: a
// Check that the call is gone.
// Check: this is a sentence about the test.
// CHECK lines below are for the loop.
// ARM has no such instruction.
// NOTE: a
// TODO: CHECK it
// TODO-NEXT: a
// COM: CHEKC: a
// RUN lines use %s twice
void f() {
check:
CHECKS:
  puts("CHEKC-NOT: a"); // NOT COLD
}
