// RUN: %clang_cc1 -fsyntax-only -verify %s
int a = ""; // expected-warning2 {{a count may touch the word}} expected-note0-1 {{here}}
int b = ""; // xpected-error {{off on purpose}}
// FIXME: This should be an error.
int c = ""; // expected error {{not yet}}
// expected errors are written with {{braces}}
const char *d = "// expected-eror {{in a string}}";
