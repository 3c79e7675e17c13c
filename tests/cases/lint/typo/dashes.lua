-- RUN: compile %s | FileCheck %s
-- Check that the sum is folded.
-- CHECK: return
-- CHECK-NXET: end
-- CHECK-NOT add

-- llgrep: allow typo
-- CHEKC: silenced
return 1 + 2
