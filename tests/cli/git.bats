#!/usr/bin/env bats
# --since, --staged and --rev on real repositories.

load helpers

sample() {
    new_repository
    lines t/a.ll 'ret undef'
    lines t/sub/b.ll 'ret undef'
    commit_all
}

# Puts a git in front of the real one that runs SHELL-CODE first.
wrap_git() {
    lines "$BATS_TEST_TMPDIR/bin/git" '#!/bin/sh' "$1" "exec $(PATH=/usr/bin:/bin:/usr/local/bin command -v git) \"\$@\""
    chmod +x "$BATS_TEST_TMPDIR/bin/git"
    PATH=$BATS_TEST_TMPDIR/bin:$PATH
}

@test "untracked files are new, unless git ignores them" {
    sample
    lines t/new.ll 'ret undef'
    lines t/UP.LL 'ret undef'
    lines t/ignored.ll 'ret undef'
    lines t/.hidden/c.ll 'ret undef'
    ln -s a.ll t/link.ll
    lines .gitignore ignored.ll
    exits 0 llgrep --since=HEAD -l ir:undef
    prints t/UP.LL t/new.ll
    cd t/sub
    exits 0 llgrep --since=HEAD --forbid ir:undef
    says 'the change has no file to search'
    exits 1 llgrep --since=HEAD --forbid -l ir:undef ..
    prints ../UP.LL ../new.ll
}

@test "--staged reads the staging area, also before the first commit" {
    new_repository
    lines a.ll 'ret undef'
    exits 0 llgrep --staged --forbid ir:undef
    git add a.ll
    lines a.ll 'ret poison'
    exits 1 llgrep --staged --forbid ir:undef
    says '1 ret undef'
    git commit -qm first
    git checkout -qb topic
    lines a.ll 'ret undef' '@a = global i8 undef'
    commit_all
    echo 'store undef' >>a.ll
    git add a.ll
    rm a.ll
    finds 3 --staged ir:undef
    finds '2 3' --staged --since=main ir:undef a.ll
}

@test "--rev prints what a checkout gives, from a subfolder and a bare repository too" {
    sample
    local name arguments
    for name in t/sub.ll t/sub-x.ll t/sub0.ll 't/a b.ll' $'t/new\nline.ll' 't/"é.ll' t/-x.mir t/.h/c.ll t/x.txt; do
        lines "$name" '; RUN: x' 'ret undef'
    done
    ln -s sub t/dirlink
    ln -s ../t/a.ll t/link.ll
    commit_all
    git clone -q . ../copy
    git clone -q --bare . ../bare
    git rm -rq t
    for arguments in '' t 't/ t/a.ll' ./t/x.txt '--lit --hidden' '--follow t' 't/link.ll t/dirlink' '-c t/a.ll' '-g !sub'; do
        # shellcheck disable=SC2086
        set -- code:undef $arguments
        (cd ../copy && llgrep "$@") >../expected
        grep -q . ../expected
        llgrep --rev=HEAD "$@" | cmp - ../expected
        (cd ../bare && llgrep --rev=main "$@") | cmp - ../expected
    done
    cd ../copy/t/sub
    same "$(llgrep --rev=HEAD -l code:undef . ../a.ll "$PWD")" "$(printf '%s\n' ./b.ll ../a.ll "$PWD/b.ll")"
    refuses 'no such file or directory' --rev=HEAD code:undef gone
    refuses 'lies outside the repository' --rev=HEAD code:undef /
    cd ../../../bare
    refuses 'no work tree' --since=main code:undef
}

@test "no setting of git changes a result" {
    sample
    git mv t/a.ll t/moved.ll
    echo 'store undef' >>t/sub/b.ll
    lines .gitattributes '*.ll diff=none text eol=crlf'
    git add -A
    for setting in diff.noprefix=true diff.dstPrefix=x/ diff.renames=false diff.none.textconv=true diff.external=true \
        diff.relative=true color.ui=always core.quotePath=true core.abbrev=4 core.autocrlf=true status.showUntrackedFiles=no; do
        git config "${setting%=*}" "${setting#*=}"
    done
    rm t/moved.ll
    git checkout -q t/moved.ll
    grep -q $'\r' t/moved.ll
    cd t
    for option in --staged --since=HEAD; do
        LANGUAGE=de GIT_LITERAL_PATHSPECS=1 exits 0 llgrep "$option" --format=grep ir:undef ..
        prints '../t/sub/b.ll:2:store undef'
    done
}

@test "a linked work tree, and a sparse one" {
    sample
    git worktree add -q ../linked -b topic
    cd ../linked
    echo 'store undef' >>t/sub/b.ll
    finds 2 --since=main ir:undef
    commit_all
    git sparse-checkout set other
    [ ! -e t/sub/b.ll ]
    finds 2 --since=main ir:undef
}

# hook NAME COMMAND
hook() {
    lines "$(git rev-parse --git-path hooks)/$1" '#!/bin/sh' "$2"
    chmod +x "$(git rev-parse --git-path "hooks/$1")"
}

@test "a hook may change directory, whatever git has put in its environment" {
    sample
    hook pre-commit 'cd t && llgrep --staged --forbid --format=grep ir:undef sub'
    git worktree add -q ../linked -b topic
    local tree
    for tree in "$PWD" "$PWD/../linked"; do
        cd "$tree"
        echo 'store undef' >>t/sub/b.ll
        exits 1 git commit -am undef
        says 'sub/b.ll:2:store undef'
        git add t
        exits 1 git commit -m undef
        says 'sub/b.ll:2:store undef'
        exits 1 git --git-dir=.git --work-tree=. commit -m undef
        says 'sub/b.ll:2:store undef'
        exits 0 git commit -m 'only this' --allow-empty --only
    done
}

@test "an environment that is about another tree never passes" {
    sample
    echo 'store undef' >>t/a.ll
    git add t
    git clone -q . ../other
    (cd ../other && GIT_INDEX_FILE=$OLDPWD/.git/index refuses 'another repository' --staged --forbid ir:undef)
    mv .git ../apart
    export GIT_DIR=$PWD/../apart
    finds 2 --staged ir:undef
    cd t
    refuses 'Set GIT_WORK_TREE too' --staged --forbid ir:undef .
    GIT_WORK_TREE=.. finds 2 --staged ir:undef .
}

@test "an edit counts even if git is told not to look" {
    sample
    local way
    for way in --assume-unchanged --skip-worktree; do
        git update-index "$way" t/a.ll t/sub/b.ll
        finds '' --since=HEAD ir:undef
        echo 'store undef' >>t/a.ll
        finds 2 --since=HEAD ir:undef
        git update-index "--no-${way#--}" t/a.ll t/sub/b.ll
        git checkout -q t
    done
    git config core.ignoreStat true
    lines t/c.ll 'ret undef'
    git add t/c.ll
    echo 'store undef' >>t/c.ll
    finds '1 2' --since=HEAD ir:undef
    commit_all
    git update-index --assume-unchanged t/a.ll
    mv t/a.ll t/moved.ll
    exits 0 llgrep --since=HEAD -l ir:undef
    prints t/c.ll
}

@test "what git ignores is judged if it is named, and never passes as a directory" {
    sample
    lines .gitignore build
    lines build/x.ll 'ret undef'
    finds 1 --since=HEAD ir:undef build/x.ll t/a.ll
    finds '' --since=HEAD ir:undef . t/sub
    refuses 'build: git ignores all the files here' --since=HEAD --forbid ir:undef build
    cd build
    refuses '.: git ignores all the files here' --since=HEAD --lint
    finds '' --since=HEAD ir:undef
    says 'note: .: git ignores'
}

@test "where git has a choice, a note says what it took" {
    sample
    git tag main
    echo 'store undef' >>t/a.ll
    commit_all
    git config core.warnAmbiguousRefs false
    finds 2 --since=main ir:undef
    same "$ERR" "llgrep: note: --since: 'main' is ambiguous; git takes refs/tags/main, and not refs/heads/main"
    finds 1 --rev=main~0 ir:undef t/a.ll
    says "--rev: 'main' is ambiguous"
    finds 2 --since=tags/main ir:undef
    same "$ERR" ''

    git checkout -qb topic tags/main
    git commit -q --allow-empty -m topic
    git branch other "$(git commit-tree -m crossed -p heads/main -p topic 'heads/main^{tree}')"
    git merge -q --no-edit heads/main
    echo 'load undef' >>t/sub/b.ll
    exits 0 llgrep --since=other ir:undef
    says "there are 2 merge bases with 'other'; git takes $(git merge-base other HEAD)"
}

@test "in a merge, a match is new only if no parent has it" {
    new_repository
    lines a.ll 'add undef, 1' ';1' ';2' ';3' ';4' ';5' ';6' ';7'
    lines old.ll 'ret i8 0' 'ret i16 1' 'ret i32 2' 'ret i64 3' 'ret i1 0'
    commit_all
    git checkout -qb third
    lines third.ll 'ret undef'
    commit_all
    git checkout -qb topic main
    echo 'store undef' >>a.ll
    echo 'load undef' >>old.ll
    commit_all
    git checkout -q main
    sed -i 's/;3/mul undef/' a.ll
    git mv old.ll new.ll
    commit_all

    git merge -q --no-commit topic
    finds '' --staged ir:undef
    finds 4 --staged --since=topic ir:undef
    finds 4 --since=topic ir:undef
    sed -i 's/undef, 1/undef, undef/' a.ll
    git add a.ll
    finds 1 --staged ir:undef
    git merge --abort

    hook pre-merge-commit 'llgrep --staged --forbid ir:undef && echo judged'
    exits 0 git merge --no-edit topic
    says judged
    git reset -q --hard HEAD~
    git checkout -q -b octopus main~
    git commit -q --allow-empty -m octopus
    git merge -q --no-commit topic third
    finds '' --staged ir:undef
}

@test "what is staged is edited on disk, in the form that it has there" {
    sample
    lines .gitattributes 'a.ll text eol=crlf' 'b.ll working-tree-encoding=UTF-16'
    printf 'ret undef\r\nstore undef\r\n' >t/a.ll
    printf 'ret undef\nstore undef\n' | iconv -t UTF-16 >t/sub/b.ll
    git add -A
    exits 0 llgrep --staged --replace=poison --write ir:undef
    cmp t/a.ll <(printf 'ret undef\r\nstore poison\r\n')
    cmp t/sub/b.ll <(printf 'ret undef\nstore poison\n' | iconv -t UTF-16)
    refuses 'not what is staged' --staged --replace=poison --write ir:undef
}

@test "a clone without blobs fetches those that are needed at once" {
    sample
    for i in 1 2 3 4; do lines "t/$i.ll" "ret i$i undef"; done
    lines other/c.ll 'ret i9 undef'
    commit_all
    git mv t/1.ll t/moved.ll
    echo 'store undef' | tee -a t/[234].ll other/c.ll
    commit_all
    git config uploadpack.allowFilter true
    git clone -q --filter=blob:none "file://$PWD" ../partial
    git clone -q --filter=blob:none --bare "file://$PWD" ../bare
    # fetches COUNT NUMBERS ARGUMENT...
    fetches() {
        rm -f ../trace
        GIT_TRACE=$PWD/../trace finds "${@:2}"
        same "$(grep -c 'built-in: git .*fetch ' ../trace)" "$1"
    }
    cd ../partial
    fetches 1 '2 2 2' --since=HEAD~ ir:undef t
    fetches 1 '2 2 2 2' --since=HEAD~ ir:undef
    cd ../bare
    fetches 1 '1 1 1 1 1 1' --rev=HEAD~ ir:undef t
}

@test "a submodule is named, and never passes as a PATH" {
    sample
    git clone -q . t/module
    git add t/module 2>/dev/null
    exits 0 llgrep --staged --forbid ir:undef t
    says 't/module: not searched, because it is a repository of its own'
    refuses 'a repository of its own' --staged --forbid ir:undef t/module/t
    git commit -qm module
    refuses 'a repository of its own' --rev=HEAD --forbid ir:undef t/module
}

@test "without what it needs, it says so and does not pass" {
    lines a.ll 'ret undef'
    GIT_CEILING_DIRECTORIES=$BATS_TEST_TMPDIR refuses 'no repository here' --since=main --forbid ir:undef
    sample
    refuses "git knows no commit 'nowhere'" --since=nowhere --forbid ir:undef
    refuses 'none starts with a dash' --rev=--output=x --forbid ir:undef .
    refuses 'No such file' --since=HEAD --forbid ir:undef mistyped
    exits 2 env PATH=/nonexistent "$LLGREP" --staged --forbid ir:undef
    says 'need the program git'
    git checkout -q --orphan unrelated
    git commit -qm unrelated
    refuses 'no history in common' --since=main --forbid ir:undef
    git checkout -qb topic main
    git commit -q --allow-empty -m topic
    git clone -q --depth=1 --no-single-branch "file://$PWD" ../shallow
    cd ../shallow
    refuses 'fetch-depth: 0' --since=origin/main --forbid ir:undef
}

@test "a missing blob, and a conflict" {
    sample
    local blob
    blob=$(git rev-parse HEAD:t/a.ll)
    git checkout -qb topic
    lines t/a.ll 'ret i8 undef'
    commit_all
    git checkout -q main
    lines t/a.ll 'ret i16 undef'
    commit_all
    exits 1 git merge topic
    refuses 'it has a conflict' --staged --forbid ir:undef
    git merge --abort
    rm -f ".git/objects/${blob:0:2}/${blob:2}"
    refuses 'as it was before the change: its contents are missing' --since=HEAD~ --forbid ir:undef
    refuses 'its contents are missing' --rev=HEAD~ --forbid ir:poison .
}

@test "a git that fails at any point never passes" {
    sample
    echo 'store undef' >>t/a.ll
    commit_all
    local command git path=$PATH
    git=$(command -v git)
    for command in rev-parse merge-base diff-index ls-files cat-file; do
        PATH=$path
        wrap_git "[ \"\$2\" != $command ] || exit 3"
        refuses git --since=HEAD~ --forbid ir:undef
    done
    wrap_git "[ \"\$2\" != diff-tree ] || { $git \"\$@\" | head -c 103; exit 0; }"
    refuses 'git diff-tree failed' --rev=HEAD --forbid ir:poison .
    wrap_git "[ \"\$2\" != cat-file ] || { head -n 1 | $git \"\$@\" | head -c 52; exit 0; }"
    refuses 'git cat-file failed' --rev=HEAD --forbid ir:poison .
}

@test "git is started as often for many files as for one" {
    sample
    wrap_git "echo >>$BATS_TEST_TMPDIR/calls"
    lines t/a.ll 'ret undef' 'store undef'
    exits 0 llgrep --since=HEAD ir:undef
    local few
    few=$(wc -l <"$BATS_TEST_TMPDIR/calls")
    for i in $(seq 50); do lines "t/$i.ll" "ret i$i undef"; done
    commit_all
    echo 'store undef' | tee -a t/*.ll
    rm "$BATS_TEST_TMPDIR/calls"
    exits 0 llgrep --since=HEAD ir:undef
    same "$(wc -l <"$BATS_TEST_TMPDIR/calls")" "$few"
}

@test "a suite narrows its --forbid lines, and with --rev all its lines read the commit" {
    sample
    lines ci/gates '--forbid ir:undef' '--check=golden -l ir:undef ../t'
    lines ci/golden ../t/a.ll ../t/sub/b.ll
    exits 0 llgrep --suite=ci/gates --since=HEAD
    lines t/c.ll 'ret undef'
    exits 1 llgrep --suite=ci/gates --since=HEAD
    says '==> ../t/c.ll <=='
    says '0 passed, 2 failed'
    exits 0 llgrep --suite=ci/gates --since=HEAD --rev=HEAD
    refuses 'never with --check' --since=HEAD --check=ci/golden ir:undef t
    refuses 'never with --rev' --staged --rev=HEAD ir:undef
    refuses 'not standard input' --staged ir:undef -
}

@test "the hooks run under pre-commit" {
    export PRE_COMMIT_HOME=$BATS_TEST_TMPDIR/cache
    mkdir ../hooks
    cp "$ROOT/.pre-commit-hooks.yaml" ../hooks
    (cd ../hooks && new_repository && commit_all)
    sample
    lines .pre-commit-config.yaml 'repos:' "- repo: $BATS_TEST_TMPDIR/hooks" "  rev: $(git -C ../hooks rev-parse HEAD)" \
        '  hooks:' '  - id: llgrep-lint' '  - id: llgrep-forbid' '    args: [ir:undef, t]'
    pre-commit install
    lines t/a.ll 'ret i8 undef'
    commit_all
    lines t/UP.LL 'ret undef'
    git add -A
    exits 1 git commit -m undef
    says 'ir:undef is forbidden'
    git rm -qf t/UP.LL
    lines c.c '// RUN: cc %s | FileCheck %s' '// CHECK: a' '// CHEKC: b'
    git add -A
    exits 1 git commit -m typo
    says '[typo]'
    exits 1 pre-commit run --hook-stage merge-commit
    says '[typo]'
    exits 0 pre-commit run --hook-stage manual
    same "$OUT" ''
}
