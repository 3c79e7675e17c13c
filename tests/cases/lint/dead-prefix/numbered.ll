; RUN: llc < %s | FileCheck %s --check-prefixes=GFX10,RV64I
; GFX10: v_mov_b32
; RV64I: ret

; GFX11: v_dual_mov_b32
; RV32I: ret
; GFX12: this is not supported there yet
