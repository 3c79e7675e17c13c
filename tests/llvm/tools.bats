#!/usr/bin/env bats
# llgrep together with LLVM's own programs.

load ../cli/helpers

BINDIR=$("${LLVM_CONFIG:-llvm-config-22}" --bindir)
PATH=$BINDIR:$PATH

# Makes the current directory a lit test suite that has llgrep and LLVM's tools.
configure_lit() {
    lines lit.cfg 'import lit.formats' 'config.name = "example"' 'config.suffixes = [".ll"]' \
        'config.test_format = lit.formats.ShTest()' "config.environment['PATH'] = '$PATH'"
}

@test "bitcode gets a message that names llvm-dis" {
    llvm-as -o a.bc </dev/null
    refuses llvm-dis %x a.bc
}

@test "-l into lit" {
    configure_lit
    lines a.ll '; RUN: true' %x
    lines b.ll '; RUN: false' %y
    mapfile -t tests < <(llgrep -l %x)
    exits 0 lit "${tests[@]}"
    says 'PASS: example :: a.ll (1 of 1)'
}

@test "the lit recipe passes, and fails when the output changes" {
    configure_lit
    recipe 'A lit test' >a.ll
    exits 0 lit a.ll
    sed -i 's/add i32 %x, 0/add i32 %x, 1/' a.ll
    exits 1 lit -v a.ll
    says 'is forbidden'
}
