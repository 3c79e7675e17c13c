// RUN: %check_clang_tidy %s some-check %t
// CHECK NOTES: [[@LINE-1]]:3: note: a
