#!/usr/bin/env bats
# Many terms, and -f.

load helpers

@test "-f joins the lines of a file by OR" {
    lines a.ll '@a = @b' '%c' 'ret undef' '@ab'
    printf '\xef\xbb\xbf@a\r\n\r\n  \r\nline(code:ret code:undef)' >list
    exits 0 llgrep -f list -e %c a.ll
    prints 'Lines Matching refs:@a OR line(code:ret code:undef) OR refs:%c' '' '1 @a = @b' '2 %c' '3 ret undef'
    exits 0 llgrep -c -f - a.ll <list
    prints 2
    lines list @a 'code:a|b'
    refuses 'in list:2' -f list a.ll
    lines list ''
    refuses 'there is no query in it' --forbid -f list a.ll
    refuses 'only once' -f - -
}

@test "names in a set match as each does alone" {
    lines a.ll '@"f"' '@"\67"' '@f.x' '; @f' 'define void @long.name() {' 'b:' '  %"c d" = %a1' '}' '@007' '%f'
    finds '1 2 5' '@f OR @g OR @long.name OR @long' a.ll
    finds '1 2 9' 'code:@f OR code:@g OR code:@h OR code:@7' a.ll
    finds '6 7' '%b OR %"c d" OR %a OR %z' a.ll
    finds '1 2 10' -i 'refs:F OR refs:G OR refs:H' a.ll
    lines a.mir '---' "name: 'f'" 'body: |' '  bb.0.b:' '    %ir.a = X @g'
    finds '2 5' '@f OR @g OR @h' a.mir
    finds '4 5' '%a OR %b OR %c' a.mir
}

@test "words in a set may overlap" {
    lines a.ll 'a.b.c A.B a.bc' 'x-a.b'
    exits 0 llgrep --json 'a.b OR b.c OR a.b.c OR a OR zzz' a.ll
    same "$(jq -r '[.matches[].text] | join(" ")' <<<"$OUT")" $'a a.b a.b.c b.c A A.B a\na a.b'
}

@test "many regexes, and many alternatives in one" {
    lines a.ll '@name7' '@"na\6de12"' '@name' 'ret word9'
    finds '1 2' "refs:/$(printf 'name%d|' {1..20})other/" a.ll
    finds '1 2 4' "$(printf 'refs:/name%d+/ OR ' {1..20}) code:word9*" a.ll
}

@test "200,000 names" {
    seq -f '@llvm.n%g' 200000 >list
    lines a.ll '@llvm.n0' '@llvm.n199999' '@llvm.n200001'
    exits 0 llgrep --format=grep -f list a.ll
    prints 'a.ll:2:@llvm.n199999'
}
