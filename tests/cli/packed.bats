#!/usr/bin/env bats
# -z and --pre. Bitcode here is a magic number and then text, for a mock of llvm-dis.
# shellcheck disable=SC2016 # The dollars are for mock programs, IR and MIR.

load helpers

# program NAME LINE...: puts a shell script on PATH.
program() {
    lines "bin/$1" '#!/bin/sh' "${@:2}"
    chmod +x "bin/$1"
    PATH=$PWD/bin:$PATH
}

bitcode() {
    printf 'BC\xc0\xde'
    cat
}

# functions COUNT: IR in which each function has a name of its own.
functions() {
    seq "$1" | awk '{ printf "define i32 @f%d(i32 %%x) {\n  %%y = add i32 %%x, %d\n  ret i32 %%y\n}\n", $1, $1 }'
}

sample() {
    program llvm-dis "echo run >>'$PWD/runs'" 'exec tail -c +5'
    mkdir t
    functions 2 >t/a.ll
    bitcode <t/a.ll >t/b.bc
    gzip <t/b.bc >t/c.bc.gz
    xz <t/a.ll >t/d.ll.xz
    gzip <t/a.ll >t/e.txt.gz
}

@test "-z takes packed files of the walked types, and gives the rows of their text" {
    sample
    bzip2 <t/a.ll >t/f.LL.BZ2
    zstd -q <t/a.ll >t/g.ll.zst
    echo '%y = arith.constant 1 : i32' | gzip >t/h.mlir.gz
    exits 0 llgrep -z --format=grep 'inst:"add _, 2"' t
    prints t/{a.ll,b.bc,c.bc.gz,d.ll.xz,f.LL.BZ2,g.ll.zst}':6:  %y = add i32 %x, 2'
    exits 0 llgrep -z -t mlir -l defs:%y t
    prints t/h.mlir.gz
    exits 0 llgrep -l %y t
    prints t/a.ll
    rm t/a.ll
    refuses 'for the packed files, use -z' --forbid %y t
    refuses '(or use -z)' %y t/b.bc
}

@test "a named file or a stream is read by its first bytes" {
    sample
    mv t/c.bc.gz nameless
    cp t/a.ll text.bc
    printf '\xef\xbb\xbf%%y\r\n' | iconv -t UTF-16LE | gzip >wide.gz
    exits 0 llgrep -z -c %y nameless text.bc wide.gz - <t/d.ll.xz
    prints nameless:4 text.bc:4 wide.gz:1 '<stdin>:4'
    exits 0 llgrep -z -c %y - <t/a.ll
    prints 4
    tar czf t.tgz t
    refuses 't.tgz: what gzip prints for it is a tar archive' -z %y t.tgz
    gzip <nameless | gzip | gzip >deep
    refuses 'deep: it is packed more than 4 times' -z %y deep
    refuses '(or use --pre=mlir-opt)' -z %y - < <(printf 'ML\xefR')
}

@test "pieces give the rows of the whole" {
    sample
    functions 20000 >big.ll
    bitcode <big.ll | gzip -1 >big.bc.gz
    local arguments expected
    while read -ra arguments; do
        expected=$(llgrep "${arguments[@]}" big.ll)
        [ -n "$expected" ]
        same "$(llgrep -z --piece-size=4000 "${arguments[@]}" big.bc.gz)" "$expected"
        same "$(llgrep -z --piece-size=4000 "${arguments[@]}" - <big.ll)" "$expected"
        same "$(llgrep --pre='sed s/none/none/' --piece-size=4000 "${arguments[@]}" big.ll)" "$expected"
    done <<'END'
-c inst:add
-C2 @f*777
-m3 -p %y
-c unused:@*
END
    exits 0 llgrep --pre='sed s/add/mul/' --piece-size=4000 -c inst:mul big.ll
    prints 20000
}

@test "the newest llvm-dis-N stands in for llvm-dis, and a missing program is an error" {
    sample
    mkdir only
    ln -s "$(command -v llgrep)" only/llgrep
    PATH=$PWD/only run -2 llgrep -z --forbid %absent t
    [[ $output == *'t/b.bc: there is no program llvm-dis on PATH'*'t/d.ll.xz: there is no program xz'* ]]
    local name
    for name in 9 19 100.txt; do program "llvm-dis-$name" "echo %from$name"; done
    lines bin/llvm-dis-30 'not executable'
    exits 0 llgrep -z -c %y t/b.bc
    rm bin/llvm-dis
    PATH=$PWD/only:$PWD/bin run -0 llgrep -z --format=grep '%from*' t/b.bc
    same "$output" t/b.bc:1:%from19
}

@test "a program that fails or is cut short is an error, and never a pass" {
    sample
    functions 20000 | bitcode | gzip -1 | head -c 50000 >cut.bc.gz
    refuses 'cut.bc.gz: gzip failed with status 1: gzip: stdin: unexpected end' -z --forbid %absent cut.bc.gz
    refuses 'unexpected end' -z --piece-size=1000 --forbid %absent cut.bc.gz
    refuses 'not updated' -z --piece-size=1000 -m1 --update --check=g %y cut.bc.gz
    : >empty.bc
    head -c 3 t/d.ll.xz >stub.ll.xz
    head -c 100 /dev/zero >zeros.ll.gz
    refuses 'is it cut short or damaged?' -z --forbid %y empty.bc stub.ll.xz zeros.ll.gz
    same "$(grep -c damaged <<<"$ERR")" 3
    lines pointer.bc 'version https://git-lfs.github.com/spec/v1'
    refuses 'Git LFS' -z --forbid %y pointer.bc
    program llvm-dis 'tail -c +5' 'printf "error: bad\n\033[1m  record\n" >&2' 'exit 3'
    refuses "t/b.bc: $PWD/bin/llvm-dis failed with status 3: error: bad \\x1b[1m record" -z %y t/b.bc
    prints ''
    program llvm-dis "echo \"error: Unknown attribute (Producer: 'LLVM22' Reader: 'LLVM 14')\" >&2" 'exit 1'
    refuses 'put its llvm-dis first on PATH' -z %y t/b.bc
    refuses 't/a.ll: sh was ended by signal 9' --pre="sh -c 'cat; kill -9 \$\$'" --forbid %absent t
    refuses 't/a.ll: cannot run ./t' --pre=./t %y t
    refuses 't/a.ll: true printed nothing' --pre=true --forbid %y t
    refuses 'what gzip prints for it is compressed' --pre=gzip %y t
}

@test "no pipe blocks, whatever a program writes or leaves unread" {
    sample
    functions 40000 | bitcode | gzip -1 >big.bc.gz
    program llvm-dis 'seq 300000 >&2' 'tail -c +5' 'seq 300000 >&2'
    exits 0 timeout 60 llgrep -z -c %y big.bc.gz
    prints 80000
    program llvm-dis 'echo %little' 'sleep 100 >&- <&- 3>&- &' 'echo $! >server'
    exits 0 timeout 60 llgrep -z -c %little big.bc.gz
    kill "$(cat server)"
    program llvm-dis 'echo first >&2' 'seq 300000 >&2' 'echo last >&2' 'exit 1'
    exits 2 timeout 60 llgrep -z %y big.bc.gz
    [[ $ERR == *'status 1: first 1 2 '*' [...] '*' 300000 last' && ${#ERR} -lt 800 ]]
}

@test "programs run side by side, and end when no more is wanted" {
    lines t/a.ll a
    lines t/b.ll b
    mkfifo meeting
    functions 25000 >more-than-a-pipe-holds
    program meet 'read -r who' 'cat more-than-a-pipe-holds' \
        'if [ "$who" = a ]; then cat meeting; else echo %met >meeting; fi'
    exits 0 timeout 60 llgrep -j2 --pre=meet --piece-size=10000 -l %met t
    prints t/a.ll
    local option
    program endless "exec yes '$(functions 1)'"
    for option in -q -l -m1; do
        exits 0 timeout 60 llgrep --pre=endless --piece-size=1000 $option %x t
    done
    program hang 'read -r who' '[ "$who" = a ] || exec sleep 100' 'echo %x'
    exits 0 timeout 60 llgrep -j2 --pre=hang -q %x t
}

@test "a stream of text that pauses gives its rows at once" {
    mkfifo stream
    exec 5<>stream
    local option
    for option in -z --pre=cat; do
        functions 1 >&5
        exits 0 timeout 60 llgrep $option -l %y - <stream
        prints '<stdin>'
    done
}

@test "--pre is split without a shell, and is refused where it cannot work" {
    sample
    exits 0 llgrep --pre="sed 's/@f1/@\"a \$b\"/'" --format=grep '@"a $b"' t
    prints 't/a.ll:1:define i32 @"a $b"(i32 %x) {'
    exits 0 llgrep -z -g '*.bc' --pre='tail -c +5' -l %y t
    prints t/b.bc
    [ ! -e runs ]
    lines u/test.c '// RUN: true'
    lines u/other.c '// none'
    exits 0 llgrep --lit --pre='echo word' -l word u
    prints u/test.c
    refuses 'a quote is not closed' --pre="a 'b" %y t
    refuses 'one command' --pre=' ' %y t
    refuses 'never with an edit' --pre=cat --replace=%z --write %y t
    refuses 'do not go with --added-in' --pre=cat --added-in=- %y
    lines s '--forbid --pre="touch ran" %y t'
    refuses '--pre cannot stand on a line of a suite' --suite=s
    refuses 'never with --suite' --suite=s --pre=cat
    [ ! -e ran ]
}

@test "a packed file is never edited or replaced" {
    sample
    cp -r t before
    refuses 't/b.bc: it has matches, but a packed file is never edited' -z --replace=%z --write %y t
    refuses source --update --check=t/d.ll.xz %z t
    same "$(diff -rq before t)" 'Files before/a.ll and t/a.ll differ'
}

@test "gates record the options, and git's versions are unpacked too" {
    sample
    exits 0 llgrep --update --ratchet=b -z @f2 t
    same "$(sed -n '3,$p' b | xargs)" '# options: --search-zip 1 t/a.ll 1 t/b.bc 1 t/c.bc.gz 1 t/d.ll.xz'
    refuses 'was made with the options' --ratchet=b @f2 t
    lines s '--ratchet=b -z @f2 t'
    exits 0 llgrep --suite=s
    exits 0 llgrep --update --ratchet=p --pre='sed  "s/a b/c/"' @f2 t
    exits 0 llgrep --ratchet=p --pre="sed 's/a b/c/'" @f2 t
    refuses 'was made with the options' --ratchet=p --pre=cat @f2 t

    new_repository
    commit_all
    functions 3 | bitcode | gzip >t/c.bc.gz
    functions 3 >t/a.ll
    git mv t/b.bc t/moved.bc
    git add t
    local change
    for change in --since=HEAD --staged; do
        exits 0 llgrep -z $change --format=grep inst:add
        prints t/{a.ll,c.bc.gz}':10:  %y = add i32 %x, 3'
        exits 0 llgrep --pre='sed s/add/mul/' $change -c inst:mul
        prints t/a.ll:1
    done
    exits 0 llgrep -z --rev=HEAD -c inst:add t/c.bc.gz
    prints 2
}

@test "the index spares unpacking, and is never used for another program" {
    sample
    functions 3000 | bitcode >t/large.bc
    printf '%s\n' '@s = constant [3 x i8] c"\\xy"' 'declare void @llvm.rare()' | bitcode >t/rare.bc
    sleep 0.15
    exits 0 llgrep -z --index --piece-size=1000 -l %y t
    exits 0 llgrep -z --index --piece-size=1000 -l @llvm.rare t
    rm runs
    exits 0 llgrep -z --index -l @llvm.rare t
    prints t/rare.bc
    exits 1 llgrep -z --index @llvm.absent t
    same "$(cat runs)" run
    exits 0 llgrep -z --index -l @f3000 t
    prints t/large.bc
    refuses 'this is LLVM bitcode' --index -g '*.bc' @llvm.absent t

    exits 0 llgrep -z --index --pre='echo @llvm.absent' -c @llvm.absent t
    says 'no effect with --pre'
    says t/b.bc:1
    program llvm-dis 'tail -c +5' 'echo @llvm.absent' 'exit 1'
    for _ in first second; do refuses 't/large.bc: ' -z --index --piece-size=1000 @other t; done
    program llvm-dis 'echo @llvm.absent'
    exits 0 llgrep -z --index -l @llvm.absent t
    prints t/b.bc t/c.bc.gz t/large.bc t/rare.bc
}
