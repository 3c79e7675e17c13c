#!/usr/bin/env bats
# --suite, and the recipes of docs/ci.md.

load helpers

sample() {
    lines ci/t/a.ll '%x = br i1 undef'
    # shellcheck disable=SC2016
    lines ci/gates '# a comment' '' "--check='my golden' 'code:\"br i1\"' t # another" "--ratchet=base %x \\" '  t' \
        '--forbid "code:#0 OR refs:\$x" t' '--forbid $HOME;touch,ran t'
    llgrep --update --suite=ci/gates
}

@test "paths are relative to the suite, and no shell runs" {
    sample
    same "$(ls ci)" $'base\ngates\nmy golden\nt'
    exits 0 llgrep --suite=ci/gates
    prints 'ci/gates: 4 gates: 4 passed, 0 failed, 0 with errors'
    cd ci/t
    exits 0 llgrep --suite=../gates
}

@test "every line runs, and the worst status wins" {
    sample
    echo '%x br i1' >>ci/t/a.ll
    exits 1 llgrep --suite=ci/gates
    says 'line 3 failed'
    says 'line 4 failed'
    says '2 passed, 2 failed'
    says 'llgrep --update --suite=ci/gates'
    exits 1 llgrep --suite=ci/gates --format=github
    says '::error file=ci/my golden,'
    says '::error file=ci/t/a.ll,line=2'
    sed -i '1i--forbid x typo' ci/gates
    refuses 'ci/gates:1: typo: No such file' --suite=ci/gates
    exits 2 llgrep --suite=ci/gates --update
    says '4 passed, 0 failed, 1 with errors'
}

@test "--update does not excuse a --forbid" {
    lines a.ll %x
    lines gates '--forbid %x a.ll'
    exits 1 llgrep --update --suite=gates
    says '1 failed'
}

@test "a suite that checks nothing is an error" {
    lines a.ll %x
    bad() { lines gates "${@:2}" && refuses "$1" --suite=gates; }
    bad 'has no gate' '# nothing' ''
    bad 'needs one of' '%x a.ll'
    bad 'only one of' '--forbid --check=g %x a.ll'
    bad 'gates:1: a quote is not closed' "--forbid '%y a.ll" '--forbid %x a.ll' "--forbid %y' a.ll"
    bad 'cannot stand' '--forbid %x a.ll --help'
    bad 'cannot stand' '--update --check=g %x a.ll'
    bad 'cannot stand' --suite=gates
    bad 'standard input' '--forbid %x -'
    refuses 'No such file' --suite=missing
    refuses 'belongs on a line' -i --suite=gates
    refuses 'takes no query' --suite=gates a.ll
}

@test "a suite saved on Windows is read" {
    sample
    sed 's/$/\r/' ci/gates | iconv -t UTF-16 >ci/saved
    exits 0 llgrep --suite=ci/saved
    says '4 passed'
}

@test "--added-in applies to the --forbid lines, and the others run whole" {
    new_repository
    lines ci/t/a.ll undef %x
    lines other.ll
    lines ci/gates '--forbid code:undef t' '--check=golden %x t'
    llgrep -q --update --suite=ci/gates || commit_all
    echo undef >>other.ll
    echo 1 >>ci/t/a.ll
    exits 0 llgrep --suite=ci/gates --added-in=<(git diff)
    echo 'undef %x' >>ci/t/a.ll
    exits 1 llgrep --suite=ci/gates --added-in=- < <(git diff)
    says '0 passed, 2 failed'
    says 'matches 1 row'
    refuses 'never with' --suite=ci/gates --update --added-in=/dev/null
    lines ci/gates '--forbid code:undef'
    exits 1 llgrep --suite=ci/gates --added-in=<(git diff) --format=github
    says '::error file=other.ll,line=2'
}

@test "the pre-commit hook judges what is staged" {
    new_repository
    lines a.ll 'ret undef'
    commit_all
    recipe 'A pre-commit hook' >.git/hooks/pre-commit
    chmod +x .git/hooks/pre-commit
    echo '; undef' >>a.ll
    git add a.ll
    sed -i '1iunstaged undef' a.ll
    exits 0 git commit -m 'only a comment'
    exits 1 git commit -am 'new code'
    says '1 unstaged undef'
}

@test "a line that loses a backslash gets a hint with the word as it was read" {
    lines t.ll '@g = global i8 undef'
    lines gates '--forbid code:/\bundef\b/ t.ll'
    exits 0 llgrep --suite=gates
    says "gates:1: hint: a backslash quotes here as in a shell, so this was read as 'code:/bundefb/'"
    lines gates "--forbid 'code:/\\bpoison\\b/' t.ll" '--forbid code:\"br\ i1\" t.ll' '--forbid "code:/\bx/" t.ll'
    exits 0 llgrep --suite=gates
    same "$ERR" ''
}
