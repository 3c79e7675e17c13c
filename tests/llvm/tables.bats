#!/usr/bin/env bats
# llgrep's lists of flags and opcodes, held to LLVM's own headers.

load ../cli/helpers

INCLUDE=$("${LLVM_CONFIG:-llvm-config-22}" --includedir)/llvm

# machine LINE...: writes a.mir, in which those lines are 4, 5 and so on.
machine() {
    lines a.mir 'name: f' 'body: |' '  bb.0:' "${@/#/    }"
}

@test "a pattern can ask for each flag of a machine instruction" {
    local -A spelling=([FrameSetup]=frame-setup [FrameDestroy]=frame-destroy [FmNoNans]=nnan [FmNoInfs]=ninf
        [FmNsz]=nsz [FmArcp]=arcp [FmContract]=contract [FmAfn]=afn [FmReassoc]=reassoc [NoUWrap]=nuw [NoSWrap]=nsw
        [IsExact]=exact [NoFPExcept]=nofpexcept [NoMerge]=nomerge [Unpredictable]=unpredictable
        [NoConvergent]=noconvergent [NonNeg]=nneg [Disjoint]=disjoint [NoUSWrap]=nusw [SameSign]=samesign
        [InBounds]=inbounds [LRSplit]=lr-split)
    same "$(printf '%s\n' "${!spelling[@]}" BundledPred BundledSucc | sort)" \
        "$(awk '/enum MIFlag/, /};/ { if (/= 1 <</) print $1 }' "$INCLUDE/CodeGen/MachineInstr.h" | sort)"
    for flag in "${spelling[@]}"; do
        machine "%1 = $flag COPY %0" '%2 = COPY %0'
        finds 4 "inst:\"COPY $flag\"" a.mir
    done
}

@test "each commutable generic opcode matches either way round" {
    mapfile -t opcodes < <(awk '/^def / { name = $2 } /isCommutable = true/ { print name }' \
        "$INCLUDE/Target/GenericOpcodes.td")
    [ "${#opcodes[@]}" -gt 30 ]
    machine "${opcodes[@]/%/ 1, 2}" 'G_SUB 1, 2'
    finds "$(seq -s ' ' 4 $((${#opcodes[@]} + 3)))" 'inst:"G_* 2, 1"' a.mir
}

@test "each commutative intrinsic matches either way round" {
    awk '/bool isCommutative/, /return true/' "$INCLUDE/IR/IntrinsicInst.h" |
        sed -n 's/.*case Intrinsic::\(.*\):/call i8 @llvm.\1.i8(i8 1, i8 2)/p' | tr _ . >a.ll
    [ "$(wc -l <a.ll)" -gt 20 ]
    finds "$(seq -s ' ' "$(wc -l <a.ll)")" 'inst:"call _(2, 1)"' a.ll
}
