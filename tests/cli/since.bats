#!/usr/bin/env bats
# --since: which matches are new.

load helpers

# Commits t/a.ll with these lines.
base() {
    new_repository
    lines t/a.ll "$@"
    commit_all
}

sample() {
    base '@g = global i32 undef' \
        'define i32 @f(i32 %x, i32 %y) {' '  %a = add nsw i32 %x, undef' '  %b = add nsw i32 %y, 1' \
        '  call void @use(i32 undef, i32 %a)' '  ret i32 %b' '}' \
        'define i32 @h(i32 %x) {' '  %c = mul i32 %x, 2' '  ret i32 %c' '}'
}

# brings NUMBERS SED-SCRIPT [QUERY]: after that edit, these lines have new matches.
brings() {
    git checkout -q -- t
    sed -i "$2" t/a.ll
    exits 1 git diff --quiet
    finds "$1" --since=HEAD "${3:-ir:undef}" t
}

@test "an edit of a line that had the match brings nothing" {
    sample
    brings '' 's/ nsw//'
    brings '' 's/%a/%sum/g; s/%x/%left/g'
    brings '' 's/@f/@renamed/; s/%\([abxy]\)/%v\1/g; s/@use/@take/; s/ nsw//'
    brings '' 's/@g = global i32/@g = internal unnamed_addr constant i64/'
    brings '' 's/call/tail call/; s/^  /\t/; s/$/\r/'
    brings '' 's/%x, undef/undef, %x/'
    brings '' '1i; a comment'
    brings '' 's/ nsw//; s/%a/%sum/g' 'inst:"add _, undef" OR code:/add.*undef/ OR defs:%* OR unused:*'
    brings 3 's/%x, undef/undef, undef/'
}

@test "a line or a function that moves brings nothing" {
    sample
    brings '' '3{h;d};5G'
    brings '' '2,7{H;d};11G'
    brings 9 '3{h;d};9G'
}

@test "a line that had a finding can get another" {
    base '; RUN: opt -S %s | FileCheck %s --check-prefixes=CHECK,AVX' '; CHECK: declare' \
        'declare void @f() #0 #1' 'attributes #1 = { cold }'
    brings '' 's/CHECK,AVX/AVX,CHECK/; s/@f/@g/' 'lint:*'
    brings 1 's/AVX/SSE/' 'lint:*'
    brings 1 's/AVX/AVX,SSE/' 'lint:*'
    exits 1 llgrep --since=HEAD --lint
    says "the prefix 'SSE'"
    [[ $OUT != *"'AVX'"* ]]
    brings 3 4d 'lint:*'
    exits 1 llgrep --since=HEAD --lint
    says "no 'attributes #1'"
}

@test "findings at one place are told apart" {
    base '; DEFINE: %{p} = CHECK,AVX' '; RUN: opt -S %s | FileCheck %s --check-prefixes=%{p}' '; CHECK: declare'
    sed -i 's/AVX/SSE/' t/a.ll
    exits 1 llgrep --since=HEAD --lint
    says "the prefix 'SSE'"
}

@test "one that goes and one that comes elsewhere are not the same" {
    sample
    brings 4 's/%x, undef/%x, 1/; s/%y, 1/%y, undef/'
    brings 9 's/%x, undef/%x, 1/; s/%x, 2/%x, undef/'
    brings 3 's/%a = add nsw i32 %x, undef/store i32 undef, ptr %p/'
    brings 3 's/%x, undef/%x, poison/' 'ir:/undef|poison/'
    brings 5 's/@use/@old/' 'uses:@*'
}

@test "a second match on a line is the only new one" {
    sample
    sed -i 's/undef, i32 %a/undef, i32 undef/; s/%x, undef/undef, undef/' t/a.ll
    exits 0 llgrep --since=HEAD --format=vimgrep ir:undef t
    prints 't/a.ll:3:20:  %a = add nsw i32 undef, undef' 't/a.ll:5:33:  call void @use(i32 undef, i32 undef)'
}

@test "one more among 25 is one annotation" {
    local body=()
    for i in $(seq 25); do body+=("  store i32 undef, ptr %p" "  call void @f$i()"); done
    base 'define void @f() {' "${body[@]}" '}'
    sed -i '21a\  fence seq_cst\n  store i32 undef, ptr %p\n  fence seq_cst' t/a.ll
    exits 1 llgrep --since=HEAD --forbid --format=github ir:undef
    same "$(wc -l <<<"$OUT")" 1
    says 'line=23,'
}

@test "a long function in which every line changes" {
    base 'define void @f() {'
    seq 3000 | awk '{ print "  %v" $1 " = op" $1 % 97 " i32* %v" $1 - 1 ", " ($1 % 5 ? $1 : "undef") }' >>t/a.ll
    commit_all
    brings 2002 's/i32\*/ptr/; 2001s/$/\n  store undef/; 10,40d; 9s/$/\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n/'
}

@test "deleting a RUN line makes its checks new findings" {
    base '; RUN: opt %s | FileCheck %s --check-prefix=A' '; RUN: opt %s | FileCheck %s --check-prefix=B' \
        '; A-NOT: a' '; B-NOT: b' '; OLD-NOT: c'
    brings 3 2d 'lint:*'
    exits 1 llgrep --since=HEAD --lint --lit
    says '1 finding in 1 of 1 file'
    brings '' '1i; a comment' 'lint:*'
}

@test "a unit that holds without a row stays itself" {
    sample
    brings '' '1s/.*/; all new/' 'NOT code:freeze'
    brings '' 's/i32 @h(i32 %x)/void @k(ptr %p, i64 %n)/' 'func(NOT code:freeze)'
    brings 1 's/mul/shl/' 'NOT code:mul'
}

@test "a move within the tree brings nothing; a copy, or a move into it, brings all" {
    sample
    mkdir t/sub
    mv t/a.ll t/sub/b.ll
    finds '' --since=HEAD ir:undef t
    sed -i 's/%c/%product/; s/%x, 2/%x, undef/' t/sub/b.ll
    git add -A
    finds 9 --since=HEAD ir:undef t
    finds 9 --staged ir:undef t
    finds '1 3 5 9' --since=HEAD ir:undef t/sub
    finds '1 3 5 9' --since=HEAD 'ir:undef path:sub' t
    git reset -q --hard
    cp t/a.ll t/copy.ll
    finds '1 3 5' --since=HEAD ir:undef t
}

@test "many files that are much alike are each followed" {
    new_repository
    for i in $(seq 60); do lines "t/$i.ll" 'define void @f() {' 'call void @g()' 'ret void' '}' "@g$i = global i8 undef"; done
    commit_all
    git config diff.renameLimit 1
    git mv t u
    sed -i '1i; moved' u/*
    echo 'ret undef' >>u/7.ll
    exits 0 llgrep --since=HEAD --format=grep ir:undef
    prints 'u/7.ll:7:ret undef'
}

@test "what the other branch has brought meanwhile is not blamed" {
    sample
    git checkout -qb topic
    echo '@mine = global i8 undef' >>t/a.ll
    commit_all
    git checkout -q main
    sed -i 1d t/a.ll
    commit_all
    git checkout -q topic
    finds 12 --since=main ir:undef
    git checkout -q main
    finds 12 --since=main --rev=topic ir:undef
    finds '' --since=topic --rev=main ir:undef
}
