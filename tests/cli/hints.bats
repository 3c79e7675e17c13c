#!/usr/bin/env bats
# The hints for what people type at first, out of habit from grep.

load helpers

sample() {
    lines opt/a.ll '%y = add nsw i32 %x, 1' 'call void @llvm.memcpy.p0.p0.i64(ptr %p)' '; opt'
}

# no_hint STATUS ARGUMENT...: llgrep prints nothing on standard error.
no_hint() {
    exits "$1" llgrep "${@:2}"
    same "$ERR" ''
}

@test "a PATH in the place of the query gets a hint" {
    sample
    exits 1 llgrep opt/a.ll
    says "'opt/a.ll' is taken for the query, which comes first"
    refuses 'is taken for the query' opt/a.ll undef
    no_hint 0 opt
    no_hint 1 /tmp/
    no_hint 1 -e opt/a.ll
    no_hint 1 absent.ll
}

@test "a query that the shell has split gets a hint" {
    sample
    refuses "'OR' is taken for a PATH" ir:undef OR ir:poison opt
    refuses "'inst:sub' is taken for a PATH" inst:add inst:sub opt
    refuses "'%y' is taken for a PATH" %x %y opt
    lines OR '%x = add i8 1, 1'
    no_hint 0 %x OR
}

@test "pasted code gets a hint, and the phrase that it advises matches" {
    sample
    exits 0 llgrep 'add nsw' opt
    says "write '\"add nsw\"'"
    refuses "write '\"i32 %x, 1\"'" 'i32 %x, 1' opt
    finds 1 '"i32 %x, 1"' opt
    refuses 'each word is a term' 'arith.addi %a, %b : i32' opt
    no_hint 0 'add AND nsw' opt
    no_hint 0 'line(add nsw)' opt
    no_hint 0 '%x %y' opt
}

@test "an intrinsic without its types, or a bare regex, gets a note if nothing matches" {
    sample
    exits 1 llgrep @llvm.memcpy opt
    says "write '@llvm.memcpy.*'"
    finds 2 '@llvm.memcpy.*' opt
    exits 1 llgrep 'memcpy.*i64' opt
    says "write 'full:/memcpy.*i64/'"
    finds 2 'full:/memcpy.*i64/' opt
    no_hint 0 @llvm.memcpy.p0.p0.i64 opt
    no_hint 1 '@llvm.memset.*' opt
    no_hint 1 -q @llvm.memcpy opt
    no_hint 0 --forbid @llvm.memcpy opt
}

@test "--transitions says so if no dump has a match" {
    lines log '; *** IR Dump After DCEPass on f ***' 'define void @f() {' '  ret void' '}'
    exits 1 llgrep --transitions inst:add log
    says 'no dump has a match'
}

@test "a pattern of MLIR that does not widen the walk asks for -t mlir only if that adds files" {
    lines t/a.mlir '%0 = spirv.IAdd %a, %b : i32'
    exits 1 llgrep inst:spirv.IAdd t
    says 'this pattern is MLIR'
    no_hint 0 inst:spirv.IAdd t/a.mlir
    no_hint 0 -t mlir inst:spirv.IAdd t
    no_hint 0 -g '*.mlir' inst:spirv.IAdd t
}
