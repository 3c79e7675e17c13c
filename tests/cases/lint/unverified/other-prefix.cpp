// RUN: %clang_cc1 -verify=cxx11 %s
auto a; // cxx11-error {{initializer}} expected-note {{here}}
