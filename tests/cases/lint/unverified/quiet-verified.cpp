// RUN: %clang_cc1 -verify=expected,cxx11 %s
auto a; // expected-error {{initializer}}
