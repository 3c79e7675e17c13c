// RUN: %target-typecheck
let a = b // expected-error {{cannot find}}
