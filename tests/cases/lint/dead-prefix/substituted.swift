// RUN: %target-swift-frontend -emit-ir %s | %FileCheck %s --check-prefixes=CHECK,CHECK-%target-os
// CHECK: define
// CHECK-macosx: objc_msgSend
// CHECK-linux-gnu-NEXT: swift_retain
// OLD-NEXT: ret
