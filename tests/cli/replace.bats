#!/usr/bin/env bats
# --replace and --fix: the edits, their diff, and --write.

load helpers

# makes LINE EDITED ARGUMENT...: the edit turns a file with that line into one with the other.
makes() {
    lines a.ll "$1"
    exits 0 llgrep --write "${@:3}" a.ll
    same "$(<a.ll)" "$2"
}

# The diff changes nothing, and both git and patch make of it what --write does.
applies() {
    cp -a t before
    (cd t && llgrep "$@") >edits.diff
    diff -r t before
    cp -a t by-git
    cp -a t by-patch
    (cd by-git && git apply --whitespace=nowarn ../edits.diff)
    (cd by-patch && patch -sp1 <../edits.diff)
    (cd t && exits 0 llgrep --write "$@")
    diff -r t by-git
    diff -r t by-patch
    exits 1 diff -r t before
    rm -r before by-git by-patch
}

@test "the diff, and the statuses" {
    lines a.ll 1 2 3 4 '%undef = add undef, undef ; undef' 'ret undef' 7 8 9 10 11 12 13 undef
    exits 0 llgrep --replace=poison ir:undef ./a.ll a.ll
    prints '--- a/a.ll' '+++ b/a.ll' '@@ -2,8 +2,8 @@' ' 2' ' 3' ' 4' '-%undef = add undef, undef ; undef' '-ret undef' \
        '+%undef = add poison, poison ; undef' '+ret poison' ' 7' ' 8' ' 9' '@@ -11,4 +11,4 @@' ' 11' ' 12' ' 13' -undef +poison
    exits 0 on_terminal 'llgrep --replace=poison ir:undef a.ll'
    says $'\033[32m+ret poison\033[0m'
    exits 1 llgrep --replace=undef ir:undef a.ll
    exits 0 llgrep --write --replace=poison ir:undef a.ll
    prints 'a.ll: 4 edits' '4 edits in 1 file'
    exits 1 llgrep --write --replace=poison ir:undef a.ll
}

# shellcheck disable=SC2016 # the dollars are llgrep's
@test "groups, wildcards and dollars" {
    makes 'call @llvm.old.i32(@"llvm.old.i8")' 'call @llvm.new.i32(@llvm.new.i8)' --replace='@llvm.new.$1' '@llvm.old.*'
    makes 'ptr addrspace(3) %p' 'ptr as(30, addrspace(3)) %p' --replace='as(${1}0, $0)' 'code:addrspace(*)'
    makes 'add i32 %a, %b' 'add i32 %b, %a' --replace='${b}, $1' 'code:/(%\w+), (?<b>%\w+)/'
    makes '; fixme: x' '; $x' --replace='$$$1$2' 'comment:/fixme: (y)?(x)/'
    makes '%a %"b c"' 'a b c' --replace='$1' '%*'
    makes '; RUN: opt -dce %s' '; RUN: opt -passes=dce %s' --replace='-passes=$1' 'run:/-(dce)/'
    refuses "asks for the group '2'" --replace='$2' '%a*' a.ll
    refuses 'write $$' --replace='$rax' %a a.ll
}

@test "a deletion leaves no doubled blank" {
    makes '  %a = add nuw nsw i32' '  %a = add i32' --replace= 'code:nuw OR code:nsw'
    makes '  tail call void @f() cold' '  call void @f()' --replace= 'code:tail OR code:cold'
    makes 'f(noundef i32, i32 noundef, i8 noundef)' 'f(i32, i32, i8)' --replace= code:noundef
    makes '{ cold }  nsw ; c' '{ }  ; c' --replace= 'code:cold OR code:nsw'
}

@test "has() marks the conditions, and --with-checks edits the directives too" {
    lines a.ll '; RUN: opt %s | FileCheck %s' '; CHECK: shufflevector [[undef:%.*]], undef' \
        'shufflevector %undef, undef' 'ret undef'
    exits 0 llgrep --write --with-checks --replace=poison 'line(has(code:shufflevector) code:undef)' a.ll
    same "$(tail -n 3 a.ll)" $'; CHECK: shufflevector [[undef:%.*]], poison\nshufflevector %undef, poison\nret undef'
}

@test "what cannot be replaced is refused, and its file stays" {
    lines a.ll "; RUN: opt \\" '; RUN: -O2' 'define void @f() #0 {' '  ret i32 undef' '}' 'attributes #0 = { cold }'
    cp a.ll before
    refuses 'a.ll:4: two matches overlap' --write --replace=x 'code:undef OR code:"i32 undef"' a.ll
    refuses 'is not all written here' --write --replace=x 'attr:cold OR code:undef' a.ll
    refuses 'is not all written here' --write --replace=x 'run:"opt -O2"' a.ll
    refuses 'cannot replace a whole inst:' --write --replace=x inst:ret a.ll
    refuses 'only a condition' --replace=x 'has(code:ret)' a.ll
    refuses 'standard input' --write --replace=x code:ret -
    refuses 'never with --rev' --write --replace=x --rev=HEAD code:ret
    refuses 'needs a regular file' --write --replace=x code:ret <(cat a.ll)
    refuses 'never with a gate' --forbid --replace=x code:ret a.ll
    refuses '--write goes with' --write code:ret a.ll
    cmp a.ll before
}

@test "every byte outside an edit stays, however the file is saved and named" {
    mkdir t
    local text=$'; é𝄞\nret undef\n; \xc4\x8a\nundef' encoding
    printf %s "$text" >'t/no newline.ll'
    printf '\xef\xbb\xbfundef\r\nret undef \r\n\xff\0\n' >t/marked.ll
    tr '\n' '\r' <<<"$text" >$'t/cr\t"é.ll'
    for encoding in UTF-16 UTF-32 UTF-16BE; do iconv -t $encoding <<<"; eight or more$text" >t/$encoding.ll; done
    cp -a t original
    applies --replace=pöison code:undef
    same "$(iconv -f UTF-16 t/UTF-16.ll | sed -n 2p)" 'ret pöison'
    applies --replace=undef 'full:pöison'
    diff -r t original
    applies --replace=$'a\nb' code:ret
    grep -qa $'^a\r$' t/marked.ll
    applies --replace= code:undef
}

@test "permissions and symbolic links stay, and hard links are mentioned" {
    lines real/a.ll 'ret undef'
    chmod 754 real/a.ll
    ln -s real/a.ll link.ll
    ln real/a.ll hard.txt
    exits 0 llgrep --replace=poison ir:undef link.ll
    says '--- a/real/a.ll'
    exits 0 llgrep --write --follow --replace=poison ir:undef
    says '1 edit in 1 file'
    says 'other hard links keep the old text'
    [ -L link.ll ]
    same "$(stat -c %a real/a.ll) $(cat link.ll hard.txt | xargs)" '754 ret poison ret undef'
}

@test "a file that changes after it was read is left alone" {
    lines victim.ll 'ret undef'
    lines z.ll 'ret undef'
    FAULT=changed exits 2 llgrep-faulty --write --replace=poison ir:undef
    says 'victim.ll: left alone, because it has changed'
    same "$(cat victim.ll z.ll | xargs)" 'ret undef %late ret poison'
}

@test "a full disk or a kill at any step leaves each file whole, and running again finishes" {
    local fault step file
    printf 'ret undef ; and a comment that takes several writes\n' >old
    sed s/undef/poison/ old >new
    for fault in full kill interrupt; do
        for ((step = 1; ; step++)); do
            rm -rf fault-reached t
            mkdir t
            cp old t/a.ll
            cp old t/b.ll
            FAULT=$fault FAULT_AT=$step run llgrep-faulty --write --replace=poison ir:undef t
            [ -e fault-reached ] || break
            ((status >= 2))
            for file in t/*.ll; do cmp -s "$file" old || cmp "$file" new; done
            [ $fault = kill ] || same "$(find t -type f | wc -l)" 2
            run llgrep --write --replace=poison ir:undef t
            cmp t/a.ll new
            cmp t/b.ll new
        done
        ((step > 10))
    done
}

@test "a change narrows what is edited" {
    new_repository
    lines a.ll 'store undef'
    commit_all
    echo 'ret undef' >>a.ll
    git add a.ll
    local option
    git diff --cached >../patch
    for option in --since=HEAD --staged --added-in=../patch; do
        git checkout -q a.ll
        exits 0 llgrep "$option" --write --replace=poison ir:undef
        same "$(xargs <a.ll)" 'store undef ret poison'
    done
    refuses 'is not what is staged' --staged --write --replace=poison ir:undef
}

@test "--fix repairs what has one fix, and lists the rest" {
    lines t/a.c '// RUN: cc %s | FileCheck %s' '// CHECK: a' '// CHECK-NXET: b' '// CHECK c' '// CHECK-NEXT-NOT: d'
    lines t/b.ll '; RUN: opt %s | FileCheck %s --check-prefixes=A,B' '; A: a' 'declare void @f() #1'
    exits 0 llgrep --lit --fix lint:typo t
    says 't/a.c:5: no fix: '
    says 'may fail'
    exits 0 llgrep --lit --fix --write -m1 lint:typo t
    says 'may fail'
    applies --lit --lint --fix
    same "$(sed -n 3,4p t/a.c)" $'// CHECK-NEXT: b\n// CHECK: c'
    same "$(<t/b.ll)" $'; RUN: opt %s | FileCheck %s --check-prefixes=A\n; A: a\ndeclare void @f()'
    exits 1 llgrep --lit --fix 'lint:*' t
    refuses 'takes the findings of lint:' --fix code:a t
}
