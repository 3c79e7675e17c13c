#!/usr/bin/env bats
# The names and the functions of MLIR.

load helpers

TRICKY=$ROOT/tests/cases/tricky.mlir

@test "a header defines the arguments of its regions, and uses the rest" {
    finds '11 16 19' defs:%i "$TRICKY"
    finds '13 22' uses:%i "$TRICKY"
    finds '9 55' defs:%n "$TRICKY"
    finds '11 16 21 26 56' uses:%n "$TRICKY"
    finds '12 21 45' 'defs:%x OR defs:%in OR defs:%it' "$TRICKY"
    finds '40 52' defs:%clock "$TRICKY"
    finds '44 51' defs:%ready "$TRICKY"
    finds 11 uses:%b "$TRICKY"
}

@test "unused: follows scopes, in which a use may come before its definition" {
    finds '9 12 16 17' 'unused:%*' "$TRICKY"
    exits 0 llgrep --format=names 'unused:%*' "$TRICKY"
    prints '1 %i' '1 %j' '1 %k' '1 %spare' '1 %x'
    finds 30 'unused:^*' "$TRICKY"
    finds 3 'unused:#* OR unused:!*' "$TRICKY"
    finds '5 9' 'unused:@*' "$TRICKY"
}

@test "symbols are defined in either form, and aliases are not a dialect's attributes" {
    finds '5 6 7 9 33 34 40 44 54' 'defs:@*' "$TRICKY"
    finds '17 25 28 56 58' 'uses:@*' "$TRICKY"
    finds '9 13 56' 'uses:#* OR uses:!*' "$TRICKY"
    finds '22 23 29' 'uses:^*' "$TRICKY"
}

@test "each part is a module, and an error stays in its part" {
    lines a.mlir '#a = 1' 'func.func @f(%x: i32 {' '  d.use(%x, "open' '// -----' 'func.func @g(%x: i32) {' '  d.use #a, @f' '}'
    finds '1 2 5' 'unused:#a OR unused:@f OR func(defs:@g unused:%x)' a.mlir
    lines b.mlir 'func.func @f(%x: i32) {' '  %y = d.a(%x : tensor<4' '  // ----------' '  %z = d.b %y' '  return %z' '}' 'd.c @f'
    finds '' 'unused:*' b.mlir
    finds '1 2 4' 'func(defs:%*)' b.mlir
}

@test "a function is the innermost operation with a symbol and a body" {
    exits 0 llgrep --json 'code:memref.* OR code:gpu.return OR code:d.path OR refs:@generic OR check:loops' "$TRICKY"
    same "$(jq -r '"\(.line) \(.function)"' <<<"$OUT" | paste -sd,)" '6 outer,8 loops,17 loops,34 run,56 generic,58 null'
    finds '' 'func(code:scf.for code:gpu.return)' "$TRICKY"
    finds '5 33 34 40 54' 'func(NOT code:scf.for)' "$TRICKY"
    exits 0 llgrep -p --compact code:affine.apply "$TRICKY"
    says $'\n9= func.func @loops('
    exits 0 llgrep -W uses:@generic "$TRICKY"
    same "$(grep -o '^[0-9]*' <<<"$OUT" | paste -sd ' ')" '54 55 56 57'
}

@test "--since pairs functions that stand in others" {
    new_repository
    lines a.mlir 'module @m {' '  d.bad' '  func.func @f() {' '    d.bad' '  }' '  func.func @g() {' '    d.good' '  }' '}'
    commit_all
    lines a.mlir 'module @m {' '  func.func @g() {' '    d.bad' '  }' '  func.func @f() {' '    d.bad' '  }' '  d.bad' '}'
    finds 3 --since=HEAD code:d.bad a.mlir
}

@test "MLIR is recognised without its ending, and saved in any way" {
    local first
    for first in 'module {' '#map = affine_map<() -> ()>' 'func.func private @f()' '"d.op"() : () -> ()' '%0 = d.op'; do
        lines stream '// a comment' '!t = i32' "$first" '%y = d.use %x // %y'
        finds 4 unused:%y stream
    done
    lines stream 'module asm "nop"' '%y = add i8 %x, 1 // %y'
    finds '' unused:%y stream
    sed 's/$/\r/' "$TRICKY" | iconv -t UTF-16 >saved.mlir
    finds '3 5 9 12 16 17 30' 'unused:*' saved.mlir
}

@test "regions that nest past the limit are refused" {
    nest() { yes '%x = d.region {' | head -n "$1" >a.mlir; }
    nest 2000
    exits 0 llgrep -c defs:%x a.mlir
    prints 2000
    nest 2001
    refuses 'a.mlir:2001: regions nest more than 2000 deep' defs:%x a.mlir
    refuses 'regions nest more than' --json %x a.mlir
}

@test "a field that does not read MLIR says so" {
    refuses 'attr: needs IR or MIR' --forbid attr:cold "$TRICKY"
}

@test "a name that only MLIR can have passes no gate on IR" {
    finds '22 24 29' 'refs:^left' "$TRICKY"
    lines a.ll 'tmp: ret void'
    refuses 'is for MLIR' --forbid 'refs:^tmp' a.ll
    finds '' 'uses:%b#1' "$TRICKY"
    says 'that is two names'
}

@test "a header may use a value that looks like an argument" {
    lines a.mlir 'util.func @f(%a: tensor<?xf32>,' '    %n: index)' '    -> %a as tensor<?xf32>{%n} {' \
        '  omp.simd linear(%a = %n : i32) {' '  }' '}' 'util.func private @g(%a: i32)' '    -> %a'
    finds '1 2 7' 'defs:%*' a.mlir
    finds '3 4 8' uses:%a a.mlir
    finds '' 'unused:%*' a.mlir
}

@test "an alias or a block without a field is pointed to refs:" {
    refuses 'as in refs:!t' --rename=u '!t' "$TRICKY"
    refuses 'or refs:^bb1 for a block' --rename=u '^bb1' "$TRICKY"
}
