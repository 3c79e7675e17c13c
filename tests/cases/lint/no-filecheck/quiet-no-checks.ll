; RUN: opt -disable-output %s
; Check that this does not crash.
