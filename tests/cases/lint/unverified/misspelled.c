// RUN: %clang_cc1 -fsyntax-only -verify=expected,c23 %s
int a = ""; // expected-warning {{incompatible}}
int b = ""; // expected-warnign {{incompatible}}
int c = ""; // exepcted-note@-1 2 {{here}}
int d = ""; // expected_error {{incompatible}}
int e = ""; // expected error {{incompatible}}
// expect-err@+1 {{incompatible}}
int f = "";
