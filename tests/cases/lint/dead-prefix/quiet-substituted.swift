// RUN: %target-swift-frontend -emit-ir %s | %FileCheck %s --check-prefixes=CHECK-%target-os,%target-cpu
// x86_64-NEXT: ret
