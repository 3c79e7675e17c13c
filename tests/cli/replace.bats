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
    refuses 'Use --delete' --write --replace= inst:ret a.ll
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

@test "an edit never takes a broken code unit, and leaves one elsewhere as it is" {
    local bytes
    for bytes in '\xff\xfea\0x' '\xfe\xff\0a\xd8\0' '\xff\xfea\0\0\xdcc\0' '\xff\xfe\0\0a\0\0\0xyz' '\0\0\xfe\xff\0\0\0a\0\x11\0\0'; do
        printf %b "$bytes" >a.ll
        refuses 'a.ll:1: the edit cannot be saved in UTF-' --replace=b 'full:/.+/' a.ll
        prints
        refuses 'broken character' --write --replace=b 'full:/.+/' a.ll
        exits 0 llgrep --write --replace=b 'full:/^a/' a.ll
        cmp a.ll <(printf %b "$bytes" | tr a b)
    done
    printf '\xff\xfea\0x' >a.ll
    refuses 'broken character' --write --replace=b 'full:/$/' a.ll
    printf '\xff\xfea\0\xfd\xff' >a.ll
    exits 0 llgrep --write --replace=b 'full:/.+/' a.ll
    cmp a.ll <(printf '\xff\xfeb\0')
}

# shellcheck disable=SC2016 # the dollars are llgrep's
@test "a comment inside a match is kept, or the edit is refused" {
    local query
    lines a.ll 'define void @f() alignstack(/* keep */ 4) {' '  ret i8 /* keep */ undef' '}'
    for query in 'code:"i8 undef"' 'ir:/i8\s+undef/' 'code:/ undef| {3}/' attr:alignstack; do
        refuses 'would lose a comment' --write --replace=x "$query" a.ll
    done
    lines a.ll '; RUN: opt %s | FileCheck %s' '; CHECK: i8 undef' '; CHECK: i8 /* keep */ undef'
    exits 2 llgrep --with-checks --replace=x 'code:"i8 undef"' a.ll
    [[ $ERR == 'llgrep: a.ll:3: the edit would lose a comment'* ]]
    makes 'i8 /* keep */ undef' '(i8 /* keep */ undef)' --replace='($0)' 'code:"i8 undef"'
    makes '/* a */i8 undef/* b */' '/* a */x/* b */' --replace=x 'code:"i8 undef"'
    makes 'i8 /* gone */ undef' x --replace=x 'full:/i8.*undef/'
}

@test "every file is written, whatever becomes of the report" {
    mkdir t
    touch t/{1..3}.ll
    mkfifo pipe
    # Descriptor 5 is a pipe whose reader has gone. Each note makes llgrep flush its output.
    # shellcheck disable=SC2094
    exec 4<>pipe 5>pipe 4<&-
    ln t/1.ll t/2.ll .
    echo 'ret undef' | tee t/*.ll
    exits 0 sh -c 'llgrep --write --replace=poison ir:undef t >&5'
    same "$(sort -u t/*.ll)" 'ret poison'
    ln -f t/1.ll t/2.ll .
    exits 2 sh -c 'llgrep --write --replace=0 ir:poison t >/dev/full'
    says 'cannot write to standard output: No space left'
    same "$(sort -u t/*.ll)" 'ret 0'
    lines gates '--forbid ir:ret t' '--forbid ir:ret missing' '--check=a ir:ret t' '--check=b ir:ret t'
    exits 2 sh -c 'llgrep --update --suite=gates >&5'
    cmp a b
}

@test "a read-only file is refused, by --write and by --update" {
    lines a.ll 'ret undef'
    lines b.ll 'ret undef'
    lines golden old
    llgrep --update --ratchet=base ir:undef a.ll b.ll
    chmod 444 a.ll golden base
    refuses 'a.ll: cannot update: the file is read-only' --write --replace=poison ir:undef
    same "$(cat a.ll b.ll | xargs)" 'ret undef ret poison'
    refuses 'golden: cannot update: the file is read-only' --update --check=golden ir:undef .
    refuses 'base: cannot update: the file is read-only' --update --ratchet=base ir:undef .
    same "$(<golden)" old
}

@test "another user's file is refused unless we may write it, and a new owner gets a note" {
    [ "$(id -u)" = 0 ] || skip 'only root can act as two users'
    lines a.ll 'ret undef'
    lines mine old
    lines ours old
    chmod 777 .
    chmod 666 ours
    exits 2 unprivileged --update --check=mine ir:undef a.ll
    says 'read-only'
    exits 0 unprivileged --update --check=ours ir:undef a.ll
    says 'ours: its owner and group were 0:0 and are now 65534:65534'
    chown 1:2 a.ll
    exits 0 llgrep --write --replace=poison ir:undef a.ll
    same "$ERR$(stat -c %u:%g a.ll)" 1:2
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

@test "--fix repairs every finding of a line, so a second run finds nothing" {
    lines a.ll 'declare void @f() #7 #8' 'declare void @g() #9 #0 #7' 'attributes #0 = { cold }'
    exits 1 llgrep --lint --format=vimgrep a.ll
    prints 'a.ll:1:19:declare void @f() #7 #8' 'a.ll:2:19:declare void @g() #9 #0 #7'
    exits 0 llgrep --lint --fix --write a.ll
    same "$(head -n 2 a.ll)" $'declare void @f()\ndeclare void @g() #0'
    exits 0 llgrep --lint a.ll
}
