// RUN: %clang_cc1 -fsyntax-only %s
int a = b; // expected-error {{undeclared}}
/* expected-warning-re@+1 2 {{unused {{.*}}}} */
const char *text = "expected-note {{in a string}}";
// There is no expected-error here.
