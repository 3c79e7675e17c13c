#!/usr/bin/env bats
# refs:, defs:, uses: and unused:.
# shellcheck disable=SC2016 # $ is a sigil

load helpers

@test "every row of cases/expected.tsv" {
    while IFS=$'\t' read -r query file expected; do
        finds "$expected" "$query" "$ROOT/tests/cases/$file"
    done <"$ROOT/tests/cases/expected.tsv"
}

@test "a name is whole and case-sensitive" {
    lines a.ll %tmp1 %tmp10 %tmp1.i %tmp1-x %Tmp1 @tmp1 tmp1 '%"TMP\31"'
    finds '1' %tmp1 a.ll
    finds '1 6' refs:tmp1 a.ll
    finds '1 5 8' -i %tmp1 a.ll
    finds '1 2 3 4' '%tmp1*' a.ll
    finds '2' '%tmp1?' a.ll
}

@test "numbers compare by value, and quoted digits are no number" {
    lines a.ll %0 %00 '%"0"' '! 0' '#0' '^0' %10 %0load
    finds '1 2 8' %0 a.ll
    finds '1 2 8' %000 a.ll
    finds '3' '%"0"' a.ll
    finds '1 2 4 5 6 8' refs:0 a.ll
    finds '6' 'refs:^0' a.ll
}

@test "quoted names are written as IR does" {
    lines a.ll '@"a b"' '@"a\20b"' '@"a  b"' '@"a\\b"' '@"a\5Cb"' '@""' '@"*"' '@"\01x"'
    finds '1 2' 'refs:@"a b"' a.ll
    finds '1 2 3' 'refs:"a b"' a.ll
    finds '4 5' 'refs:@"a\\b"' a.ll
    finds '6' 'refs:@""' a.ll
    finds '7' 'refs:@"*"' a.ll
    finds '8' 'refs:@"\01"*' a.ll
    finds '1 2 3 4 5 6 7 8' 'refs:@*' a.ll
}

@test "a regex matches the whole decoded name, with or without its sigil" {
    lines a.ll 'define void @f() {' 'tmp1:' '%"tmp\32"' %tmp3x @tmp4 '}'
    finds '2 3' 'refs:/%tmp\d/' a.ll
    finds '2 3 5' 'refs:/tmp\d/' a.ll
    finds '3 4' 'refs:/tmp3|tmp3x|tmp2/' a.ll
    finds '' 'refs:/tmp/' a.ll
}

@test "strings and comments hold no names, however many lines they have" {
    lines a.ll '"%x' '%x" %x ; "' '/* %x "' '%x */ %y' '; /* %x' '%x "/*" ; */' '"\" %x'
    finds '2 6 7' %x a.ll
}

@test "a string or comment that is never closed hides only its line" {
    lines a.ll '/* %x' %x '"%x' %x
    finds '2 4' %x a.ll
}

@test "a field name is no label" {
    lines a.ll '!0 = !DILocation(' 'line: 1)' 'define void @f() {' '#dbg_value(!DIArgList(' 'line: 2))' \
        'line: br label %line' '}' 'line: 3'
    finds '6' refs:line a.ll
    finds '2 5 8' code:line a.ll
}

@test "what defines a name" {
    lines a.ll '%x = type {}' '@x = external global i8' '$x = comdat any' '!x = !{}' 'attributes #1 = {}' \
        '^1 = flags: 0' 'declare void @f(%x,' 'i8 %x)' 'define void @g(%x* byval(%x) %p, i8 (%x)* %q,' \
        '{ i8, %x } %x) {' '%x' '= add i8 %y, 1' 'x:' '}'
    finds '1 2 3 4 8 10 11 13' defs:x a.ll
    finds '7 9 10' uses:x a.ll
    finds '5 6' defs:1 a.ll
}

@test "today's syntax: opaque pointers, debug records and block comments" {
    lines a.ll 'define void @f(ptr /* in */ captures(none) %p /* last */) {' \
        '  #dbg_declare(ptr %p, !1, !DIExpression(), !2)' '  ret /* } */ void' '}'
    finds '1' defs:%p a.ll
    finds '2' uses:%p a.ll
    finds '2' 'code:#dbg_*' a.ll
    finds '' 'refs:dbg_declare' a.ll
    finds '3' 'func(code:"ret void")' a.ll
}

@test "unused: goes by scope, and only code is a use" {
    lines a.ll '%T = type i8' '%U = type i8' 'declare void @d(i8 %param)' 'define void @f(i8 %a,' '%U %b) {' 'entry:' \
        '%v = add i8 %a, 1 ; %v' 'orphan:' 'call void @g()' '}' 'define void @g() {' '%a = add i8 %v, 1' '}'
    finds '1 5 7 8 12' 'unused:%*' a.ll
    finds '3 4' 'unused:@*' a.ll
    finds '1 3 4 5 7 8 12' 'unused:*' a.ll
    finds '3' 'line(code:declare unused:@*)' a.ll
}

@test "only a first label is the entry" {
    lines a.ll 'define void @f() {' 'unreachable' 'second:' '}'
    finds '3' 'unused:%*' a.ll
}

@test "a bare comdat and a blockaddress are uses" {
    lines a.ll '$f = comdat any' '$g = comdat any' '$h = comdat any' '@g = global i8 0, comdat($h)' \
        '@p = global ptr blockaddress(@f, %taken)' 'define void @f() comdat {' 'ret void' 'taken:' 'other:' '}' \
        'define void @k() {' 'store ptr blockaddress (@f, %other), ptr @p' 'taken:' 'other:' '}'
    finds '2' 'unused:$*' a.ll
    finds '13 14' 'unused:%*' a.ll
}

@test "each split-file part is a module" {
    lines a.ll '; RUN: split-file %s %t' ';--- a.ll' 'declare void @f()' 'define void @open() { "' '//--- b.ll' \
        '@p = global ptr @f, section "s"' '#--- c.mir' 'name: m'
    finds '3' 'unused:@f' a.ll
    finds '3 6' @f a.ll
    finds '8' defs:@m a.ll
    finds '' 'func(defs:@open uses:@f)' a.ll
    sed -i 1s/split-file/cp/ a.ll
    sed -i 4d a.ll
    finds '' 'unused:@f' a.ll
}
