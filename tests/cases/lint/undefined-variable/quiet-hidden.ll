; RUN: opt -S %s | FileCheck %s %filecheck_options
; CHECK: [[FROM_THE_CONFIGURATION]]
