#!/usr/bin/env bats
# -t, the walk for MLIR, and --stdin-name.
# shellcheck disable=SC2016 # The dollars are for mock programs, IR and MIR.

load helpers

sample() {
    lines t/a.ll 'define i32 @f(i32 %x) {' '  %y = add i32 %x, %x' '  ret i32 %y' '}'
    lines t/b.mir 'name: g' 'body: |' '  bb.0:' '    %x:gr32 = COPY $edi'
    lines t/m/c.MLIR 'func.func @h(%x: i32) -> i32 {' '  %y = arith.addi %x, %x : i32' '  return %y : i32' '}'
    lines t/m/d.c '// RUN: true' '// %x'
}

# takes FILES ARGUMENT...: --files lists these.
takes() {
    exits 0 llgrep --files "${@:2}"
    same "$(xargs <<<"$OUT")" "$1"
}

@test "-t picks the endings of a walk and of a list" {
    sample
    takes 't/a.ll t/b.mir' t
    takes 't/m/c.MLIR' -tmlir t
    takes 't/a.ll t/m/c.MLIR' --type=mlir -t ll -t mlir t
    takes 't/a.ll t/m/c.MLIR' -t mlir t/a.ll t/m
    takes 't/a.ll' -t ll -t mlir -g '!m/' t
    takes 't/b.mir t/m/d.c' -t mir --lit t
    takes 't/m/d.c' -t mlir -g '*.c' t
    says '-t has no effect beside a glob'
    find t >list
    takes 't/m/c.MLIR' -t mlir --files-from=list
    refuses 'one of: ll mir mlir' -t c %x t
}

@test "a query that names an MLIR operation also takes .mlir, unless -t or a glob decides" {
    sample
    exits 0 llgrep -l %x t
    prints t/a.ll t/b.mir
    exits 0 llgrep -l 'inst:arith.addi OR inst:add' t
    prints t/a.ll t/m/c.MLIR
    same "$ERR" ''
    exits 1 llgrep -t ll inst:arith.addi t
    says '-t mlir walks .mlir files'
    refuses 'no file is MLIR' -g '*.ll' --forbid inst:arith.addi t
    refuses 'no file is IR or MIR' -t mlir --forbid inst:add t
}

@test "-t mlir is advised only where it would help" {
    sample
    exits 1 llgrep %x t/m
    same "$ERR" 'llgrep: note: t/m: no .ll or .mir files here; for the .mlir files, use -t mlir'
    refuses 'use -t mlir' --forbid %x t/m
    refuses 'names no file to search; for the .mlir' --forbid %x --files-from=- <<<t/m/c.MLIR
    exits 1 llgrep -g '!*.MLIR' %x t/m
    [[ $ERR != *-t* ]]
    mv t/m/c.MLIR t/c.mlir
    exits 1 llgrep %x t/m
    same "$ERR" 'llgrep: note: t/m: no .ll or .mir files here'
    exits 1 llgrep -t ll -t mir -t mlir %x t/m
    says 'no .ll, .mir or .mlir files here'
}

@test "a note says that .mlir files were left out, if the query could match there" {
    sample
    local note='llgrep: note: the .mlir files were left out; to take them too, add' query
    lines list t/a.ll t/m/c.MLIR
    exits 1 llgrep @h t
    same "$ERR" "$note -t ll -t mir -t mlir"
    exits 1 llgrep @h --files-from=list
    says "$note"
    exits 1 llgrep --rename=g @h t
    says "$note"
    exits 1 llgrep --forbid %x t
    says "$note"
    exits 0 llgrep --lint=all t
    says "$note --lit"
    exits 1 llgrep 'ir:undef OR @h' t
    says "$note"
    for query in ir:undef inst:sub 'func(@h inst:add)' inst:arith.muli; do
        exits 1 llgrep "$query" t
        same "$ERR" ''
    done
    for query in -q -tll --lit --exclude=m; do
        exits 1 llgrep "$query" @absent t
        same "$ERR" ''
    done
    exits 0 llgrep %x t
    same "$ERR" ''
    refuses 'For several, repeat the option' -t ll,mlir %x t
}

@test "a gate on a change says that it left out a changed .mlir file, and only then" {
    sample
    lines u/e.ll '; old'
    new_repository
    commit_all
    echo '; new' | tee -a t/a.ll >>u/e.ll
    git add t u
    git diff HEAD >p
    local change
    for change in --since=HEAD --staged --added-in=p; do
        exits 0 llgrep $change --forbid %new t
        [[ $ERR != *mlir* ]]
    done
    echo '%new = arith.constant 1 : i32' >>t/m/c.MLIR
    git add t
    git diff HEAD >p
    for change in --since=HEAD --staged --added-in=p; do
        exits 0 llgrep $change --forbid %new
        says 'the .mlir files were left out'
        exits 0 llgrep $change --forbid %new t
        says 'the .mlir files were left out'
        exits 0 llgrep $change --forbid %new u
        [[ $ERR != *mlir* ]]
    done
}

@test "-t goes with changes, revisions and suites" {
    sample
    new_repository
    commit_all
    echo '%new = arith.constant 1 : i32' >>t/m/c.MLIR
    git add t
    git diff HEAD >p
    local change
    for change in --since=HEAD --staged --added-in=p; do
        exits 0 llgrep $change --forbid %new
        says 'use -t mlir'
        exits 1 llgrep $change --forbid -l -t mlir %new
        prints t/m/c.MLIR
    done
    refuses 'use -t mlir' --rev=HEAD --forbid %x t/m
    exits 0 llgrep --rev=HEAD -l -t mlir %x
    prints t/m/c.MLIR
    lines s '--forbid -t mlir %new t' '--forbid %new t'
    exits 1 llgrep --suite=s
    says '1 passed, 1 failed'
    refuses 'belongs on a line' --suite=s -t mlir
}

@test "a baseline records the types, in one order" {
    sample
    exits 0 llgrep --update --ratchet=b -t mlir -t ll -t mlir %y t
    same "$(sed -n '3,$p' b | xargs)" '# options: --type=ll --type=mlir 2 t/a.ll 2 t/m/c.MLIR'
    exits 0 llgrep --ratchet=b -t ll -t mlir %y t
    refuses 'was made with the options' --ratchet=b %y t
}

@test "--update replaces no MLIR source, but a golden of any name" {
    sample
    lines e.mlir '// see a.mlir: it is empty on purpose'
    refuses source --update --check=e.mlir %y t
    refuses source --update --check=t/m/c.MLIR %y t
    exits 0 llgrep --update --check=g.mlir -l -t mlir %y t
    exits 0 llgrep --update --check=g.mlir -l %y t
    same "$(cat g.mlir)" t/a.ll
}

@test "--index covers MLIR, and changes no note and no verdict" {
    sample
    lines t/m/ir.mlir '; RUN: opt %s' 'declare void @k()'
    sleep 0.15
    local arguments expected status
    while read -ra arguments; do
        status=0
        expected=$(llgrep "${arguments[@]}" 2>&1) || status=$?
        [ -n "$expected" ]
        for _ in first second; do
            exits $status sh -c '"$@" 2>&1' sh llgrep --index "${arguments[@]}"
            same "$OUT" "$expected"
        done
    done <<'END'
-t mlir inst:freeze t
-t mlir -g !ir.mlir --forbid inst:freeze t
--lang=ll -t mlir -e inst:freeze -e @k t
--lang=mlir --forbid inst:freeze t
-t ll --forbid inst:arith.muli t
inst:arith.addi t
END
    exits 1 llgrep --index -t ll -t mir -t mlir %absent t
    exits 1 llgrep --index --stats -t mlir %absent t
    says 'saved reading 2 files'
    exits 1 llgrep --index --stats %absent t
    says 'saved reading 2 files'
    exits 1 llgrep --index --stats -t mlir %absent t
    says 'saved reading 2 files'
}

@test "--stdin-name gives what the file of that name would, in every format" {
    sample
    new_repository
    cd t
    lines m/e.mlir '// RUN: mlir-opt %s | FileCheck %s' '// CHECK: a' '// CHECK-NEXT return' '%x = arith.constant 1 : i32'
    local arguments expected status
    while read -ra arguments; do
        status=0
        expected=$(llgrep "${arguments[@]}" m/e.mlir 2>/dev/null) || status=$?
        [ -n "$expected" ]
        mv m/e.mlir buffer
        exits $status llgrep --stdin-name=m/e.mlir "${arguments[@]}" <buffer
        same "$OUT" "$expected"
        mv buffer m/e.mlir
    done <<'END'
-H defs:%x
--format=grep line(path:m/e.*)
--format=vimgrep %x
--format=json %x
--format=github --forbid %x
--format=sarif --lint
--lint
--lint --fix
--replace=%y %x
END
}

@test "--stdin-name never reads or writes the file" {
    lines a.ll %saved
    exits 0 llgrep --stdin-name=a.ll --format=grep '%*' - <<<%unsaved
    prints a.ll:1:%unsaved
    refuses 'needs files' --stdin-name=a.ll --replace=%y --write '%*' <<<%unsaved
    same "$(cat a.ll)" %saved
    refuses 'give - as a PATH' --stdin-name=a.ll %saved a.ll
    exits 1 llgrep --stdin-name=a.ll '%x path:b.ll' <<<%x
    exits 1 llgrep --stdin-name=a.py code:x <<<'# x'
}
