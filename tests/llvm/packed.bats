#!/usr/bin/env bats
# -z and --pre with LLVM's own programs.

load ../cli/helpers

PATH=$("${LLVM_CONFIG:-llvm-config-22}" --bindir):$PATH

sample() {
    lines a.ll 'define i32 @_ZN2ns3addEii(i32 %a, i32 %b) {' '  %c = add i32 %a, %b' '  ret i32 %c' '}'
    mkdir t
    llvm-as a.ll -o t/a.bc
}

@test "-z gives the rows of llvm-dis's text, for what clang writes" {
    mkdir t
    clang++ -O1 -g -c -emit-llvm "$BATS_TEST_DIRNAME/sample.cpp" -o t/a.bc
    llvm-dis <t/a.bc >a.ll
    gzip -k t/a.bc
    local query expected
    for query in inst:call 'unused:@*' 'attr:nounwind' 'func(code:icmp code:br)'; do
        expected=$(llgrep --format=grep --no-filename "$query" a.ll)
        [ -n "$expected" ]
        exits 0 llgrep -z --piece-size=2000 --format=grep --no-filename "$query" t
        same "$OUT" "$expected"$'\n'"$expected"
    done
}

@test "-z reads every module of a file, and leaves no file behind" {
    sample
    llvm-cat -b t/a.bc t/a.bc -o two.bc
    exits 0 llgrep -z -c inst:add two.bc
    prints 2
    same "$(echo *)" 'a.ll t two.bc'
}

@test "bitcode that is cut short is an error with llvm-dis's message" {
    sample
    head -c 200 t/a.bc >cut.bc
    refuses 'llvm-dis failed with status 1: ' -z --forbid inst:mul cut.bc
    says error:
}

@test "--pre searches demangled names, also of bitcode" {
    sample
    exits 0 llgrep --pre='llvm-cxxfilt --quote' --format=names 'defs:/@ns::add.*/' a.ll
    says 'ns::add(int, int)'
    exits 0 llgrep -z --pre="bash -o pipefail -c 'llvm-dis | llvm-cxxfilt --quote'" -l '@"ns::add(int, int)"' t
    prints t/a.bc
}

@test "--pre reads MLIR's bytecode" {
    lines a.mlir 'func.func @f(%x: i32) -> i32 {' '  %y = arith.muli %x, %x : i32' '  return %y : i32' '}'
    mlir-opt --emit-bytecode a.mlir -o a.mlirbc
    refuses '--pre=mlir-opt' -z defs:%y a.mlirbc
    exits 0 llgrep --pre=mlir-opt -g '*.mlirbc' -c defs:%0
    prints a.mlirbc:1
}
