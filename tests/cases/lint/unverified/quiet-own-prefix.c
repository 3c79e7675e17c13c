// RUN: %clang_cc1 -fsyntax-only -verify=expected,expect %s
int a = ""; // expected-warning {{incompatible}}
int b = ""; // expect-warning {{incompatible}}
