#!/usr/bin/env bats
# The command line, help, the manual and completions.

load helpers

@test "options stand anywhere, and end at --" {
    lines a.ll -O2
    lines ./-c.ll -O2
    POSIXLY_CORRECT=1 exits 0 llgrep O2 a.ll -nrwc
    prints 1
    exits 0 llgrep -l -- -O2 -c.ll
    prints -c.ll
    exits 0 llgrep -le-O2 a.ll
    prints a.ll
    refuses "use -e '-O2'" -O2
}

@test "bad options" {
    refuses "did you mean '--compact'" --compac x
    refuses "did you mean '--ratchet'" --rachet=b x
    refuses '--width takes a whole number, 20 or more' --width=19 x
    refuses '-j takes a whole number' -j2x x
    refuses '-A needs a value' x -A
    refuses '--compact takes no value' --compact=yes x
    refuses 'one of: listing grep' --format=xml x
    refuses 'no query'
    refuses 'only once' x - -
}

@test "an option that has no effect on the action gets a note" {
    lines a.ll 'define void @f() {' '  ret   undef' '}'
    exits 0 llgrep --files -A3 --with-checks
    prints a.ll
    same "$ERR" "$(printf 'llgrep: note: %s has no effect with --files\n' -A --with-checks)"
    exits 0 llgrep --files -icHpW -m0 --json --lang=mir --index
    prints a.ll
    same "$(grep -c 'has no effect' <<<"$ERR")" 9

    exits 0 llgrep --replace=poison ir:undef -m1 --color=never
    says '+  ret   poison'
    same "$ERR" ''
    local diff=$OUT
    exits 0 llgrep --replace=poison ir:undef -0pW -C9 --compact --width=20 --no-filename
    same "$OUT" "$diff"
    same "$(grep -c 'has no effect with an edit' <<<"$ERR")" 7
}

@test "an option is refused by an action or an option that it does not go with" {
    local message arguments
    while IFS='|' read -r message arguments; do
        # shellcheck disable=SC2086
        refuses "$message" $arguments
        [[ $ERR != *note:* ]]
    done <<'END'
--update goes with --check, --ratchet or --suite; never with a search|--update x
never with --files|--files -A1 -e x
-l goes with|--replace=y -l x
never with a gate or --files|--files --fix
never with --ratchet|--ratchet=b --transitions x .
never with --suite|--suite=s --write
--json belongs on a line of the suite|--suite=s --json
--added-in takes the change from a patch; never with --rev|--rev=HEAD --added-in=p x
--update stores every row; never with --staged|--suite=s --staged --update
--rev needs files, not standard input|--rev=HEAD x -
write: --lint=all --fix|--fix
the query 'lint:*' in place of --lint|--lint=all --ratchet=b .
the query 'lint:*' in place of --lint|--check=g --lint .
a suite runs several gates|--forbid --lint .
or a change such as --since=REV|--forbid x
give --since only once|--since=a --since=b x
can be read only once|-f - --files-from=-
END
}

@test "rules may follow a bare --lint, as they do in the pre-commit hook, but not another list" {
    lines a.ll '; RUN: opt %s | FileCheck %s' '; CHECK-NOT: call.*abort'
    exits 0 llgrep --lint a.ll
    exits 1 llgrep --lint a.ll --lint=all
    says '[bare-regex]'
    refuses 'in one list' --lint=bare-regex --lint=typo a.ll
    refuses 'in one list' --lint=all --lint a.ll
}

@test "a habit from grep is told what to use instead" {
    refuses 'line(NOT QUERY)' -v x
    refuses --format=names -o x
    refuses /regex/ -E x
    refuses /regex/ -P x
    refuses phrase -F x
    refuses --case-sensitive -s x
    refuses "-l 'NOT QUERY'" -L x
}

@test "a habit is known by its long name too, even if that is cut short or misspelled" {
    local advice option
    while IFS='|' read -r advice option; do
        refuses "$advice" "$option" x
    done <<'END'
line(NOT QUERY)|--invert
line(NOT QUERY)|--invret-match
line(NOT QUERY)|-rnv
use -e '-verify-machineinstrs'|-verify-machineinstrs
use -C N|-3
use inst:|-U
use --format=names|--count-matches
-t takes ll, mir or mlir|--type-list
any depth|--max-depth=2
use --write|--in-place
unless you add --write|--dry-run
use --staged|--cached
END
}

@test "an unknown option is told the ones that it starts, or else the nearest" {
    local meant option
    while IFS='|' read -r meant option; do
        refuses "unknown option '${option%=*}'; $meant" "$option" x
    done <<'END'
did you mean '--delete'?|--del
did you mean '--replace'?|--rep=y
did you mean '--rev', '--replace', '--rename', '--regexp' or '--recursive'?|--re
did you mean '--with-checks' or '--with-filename'?|--with
did you mean '--color'?|--col
did you mean '--exclude-dir'?|--exclude-dirs=a
did you mean '--json'?|--jsno
did you mean '--write'?|--Write
did you mean '--format=sarif'?|--sarif
did you mean '--type=mlir'?|--mlir
see llgrep --help|--sed
see llgrep --help|--=x
END
}

@test "options that are read otherwise than they were meant get a hint" {
    lines a.ll 'ret undef'
    refuses '--since needs two dashes' -since=main x
    [[ $ERR != *case-sensitive* ]]
    refuses '--lint needs two dashes' -lint a.ll
    same "$(grep -c hint <<<"$ERR")" 1
    exits 1 llgrep -replace=poison a.ll
    says '--replace needs two dashes'
    exits 1 llgrep -e -lint a.ll
    same "$ERR" ''

    refuses 'write --lint=all,-typo, with' --lint all,-typo a.ll
    refuses 'add --lint=all' --fix a.ll
    lines all/b.ll 'ret undef'
    exits 0 llgrep --lint all
    [[ $ERR != *hint* ]]

    exits 0 llgrep -rh undef .
    says 'as grep -h does, use --no-filename'
    exits 0 llgrep -h
    same "$ERR" ''
}

@test "-h fits one screen and leads with examples; --help is no wider" {
    exits 0 llgrep -h
    [ "$(wc -l <<<"$OUT")" -le 23 ]
    [[ $(sed -n 3p <<<"$OUT") == '  llgrep %tmp1'* ]]
    [ "$({ llgrep -h && llgrep --help; } | wc -L)" -le 80 ]
    exits 0 llgrep --version
    [[ $OUT =~ ^llgrep\ [0-9]+\.[0-9]+\.[0-9]+ ]]
}

@test "--help says what each lint rule finds, and leaves out the switches for tests" {
    exits 0 llgrep --help
    [[ $OUT != *prefilter* && $OUT != *piece* ]]
    local help=$OUT rule
    exits 2 llgrep --lint=none
    for rule in $(tr -d , <<<"${ERR#*the rules are }"); do
        grep -qE "^  $rule +[A-Z]" <<<"$help"
    done
    same "$rule" unused-allow
}

@test "every query that --help shows finds what it says" {
    lines a.ll '; RUN: opt -passes=instcombine' 'define i8 @f(i8 %x, ptr %p) {' \
        '  %z = zext i1 true to i8' '  %s = add nsw i8 %z, undef' '  %c = icmp eq i8 %x, %s' \
        '  %m = select i1 %c, i8 %x, i8 %s' '  %low = and i8 %m, 7' '  %two = shl i8 %low, 1' \
        '  %v = load i8, ptr %p' '  store i8 %two, ptr %p' \
        '  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr undef, i64 8, i1 false)' '}' \
        'define void @g(ptr %p) {' '  %v = load i8, ptr %p' '}'
    lines a.mlir 'scf.for %i = %a to %b step %c {' '  %m = memref.alloc() : memref<4xf32>' \
        '  linalg.fill ins(%f : f32) outs(%m : memref<4xf32>)' '  %lt = arith.cmpi slt, %i, %b : index' \
        '  %p = arith.mulf %v, %v : vector<4xf32>' '  %s = arith.addf %p, %v : vector<4xf32>' '}'
    local query count=0
    while IFS= read -r query; do
        exits 0 llgrep "$query" a.ll a.mlir "$ROOT/docs/example/passes.log"
        count=$((count + 1))
    done < <(llgrep --help | sed -nE '/^  ([a-z]+:[^ ]|[a-z]+\()/{s/^  //; s/  .*//; p}')
    same "$count" 19
}

@test "the manual has every option and field, and no others" {
    local manual=$ROOT/docs/llgrep.1.scd
    scdoc <"$manual" >llgrep.1
    same "$(grep -E '^\*-' "$manual" | grep -oE -- '\*--?[-a-zA-Z0-9]+\*' | tr -d '*' | sort)" \
        "$({ llgrep --help | cut -c1-28 | grep -E '^ +-[a-zA-Z0], |^ {6}--|^  -h' | grep -oE -- '--?[-a-zA-Z0-9]+' &&
            printf '%s\n' --no-prefilter --piece-size; } | sort -u)"
    same "$(grep -oE '^\*[a-z]+:' "$manual" | tr -d '*')" "$(llgrep --help | grep -oE '^  [a-z]+:  ' | tr -d ' ')"
}

# shellcheck disable=SC2016 # for the other shell
bash_completes() {
    bash -c 'source <(llgrep --completions=bash); COMP_WORDS=(llgrep "$@"); COMP_CWORD=$#
        _llgrep; echo "${COMPREPLY[*]}"' bash "$@"
}

@test "bash completes fields, options, values and files" {
    touch define.ll
    same "$(bash_completes de)" 'defs: dead:'
    same "$(bash_completes -C 2 --format = json de)" 'defs: dead:'
    same "$(bash_completes %x de)" define.ll
    same "$(bash_completes --ra)" --ratchet
    same "$(bash_completes --format = g)" 'grep github'
    same "$(bash_completes --check de)" define.ll
}

@test "fish completes fields, options and values" {
    llgrep --completions=fish >llgrep.fish
    completes() { HOME=$PWD fish -c "source llgrep.fish; complete -C 'llgrep $1'" | cut -f1 | xargs; }
    same "$(completes unu)" unused:
    same "$(completes --ratc)" --ratchet
    same "$(completes --format=js)" --format=json
}

@test "zsh completes fields, options and values" {
    llgrep --completions=zsh >_llgrep
    cat >drive.zsh <<'END'
zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; llgrep() { print "<$*>" ok$((1+1)) }'
zpty -w shell $'llgrep --ratc\tb --format=js\t unu\tx'
zpty -r shell seen '*ok2*'
print -r -- $seen
END
    exits 0 timeout 30 zsh -f drive.zsh
    says '<--ratchet=b --format=json unused:x>'
}
