#!/usr/bin/env bats
# --added-in, with the output of git diff and diff -u.

load helpers

sample() {
    new_repository
    lines t/a.ll 'ret undef' '"open' 'string"' 1 2 3 4 5 6 7 8
    lines t/b.ll 'old undef'
    lines notes.txt a
    commit_all
    lines t/a.ll 'ret undef' '"open' undef 'string"' 1 2 3 4 5 6 7 '; undef' 'new undef' 8
    echo undef >>notes.txt
}

# added ROW...: the patch on standard input adds these rows of code:undef.
added() {
    cat >"$BATS_TEST_TMPDIR/patch"
    exits $(($# == 0)) llgrep --added-in=- --format=grep code:undef <"$BATS_TEST_TMPDIR/patch"
    prints "$@"
}

@test "only added lines count, and each file is lexed whole" {
    sample
    local options
    for options in -U3 -U0 --no-prefix --stat\ -p --binary; do
        # shellcheck disable=SC2086
        git diff $options | added 't/a.ll:13:new undef'
    done
    git -c diff.mnemonicPrefix=true diff | added 't/a.ll:13:new undef'
    exits 1 llgrep --added-in=<(git diff) --forbid --format=github code:undef
    says '::error file=t/a.ll,line=13'
    says '1 file to search, with 3 added lines'
    commit_all
    git format-patch -1 --stdout | added 't/a.ll:13:new undef'
}

@test "new, deleted, renamed and empty files, modes and links" {
    sample
    commit_all
    git mv t/a.ll t/moved.ll
    echo 'x undef' >>t/moved.ll
    git rm -q t/b.ll
    lines t/new.ll undef
    touch t/z.ll
    chmod +x notes.txt
    ln -s undef t/link.ll
    git add -A
    git diff --cached | added 't/moved.ll:15:x undef' t/new.ll:1:undef
    commit_all
    git mv t/new.ll 't/pure rename.ll'
    git diff --cached | added
}

@test "quoted paths, and paths with spaces" {
    sample
    commit_all
    lines 'a b/c d.ll' undef
    lines 'é"q.ll' undef
    lines $'tab\t.ll' undef
    git add -A
    git diff --cached | added 'a b/c d.ll:1:undef' '"tab\t.ll":1:undef' 'é"q.ll:1:undef'
}

@test "no final newline, CRLF, a BOM, and lines that look like headers" {
    new_repository
    printf -- '-- a/x\nlast' >a.ll
    commit_all
    printf '++ b/other.ll undef\n@@ -1 +1 @@\nlast\nundef' >a.ll
    printf '\xef\xbb\xbfundef\r\nundef\r\n' >b.ll
    git add -A
    local rows=('a.ll:1:++ b/other.ll undef' a.ll:4:undef b.ll:1:undef b.ll:2:undef)
    git diff --cached | added "${rows[@]}"
    git diff --cached | sed 's/$/\r/' | added "${rows[@]}"
    git diff --cached | iconv -f UTF-8 -t UTF-16 | added "${rows[@]}"
    git diff --cached | head -c -2 | added "${rows[@]}"
}

@test "from a subdirectory, even one with a file of the same name" {
    sample
    lines t/t/a.ll other
    cd t
    git diff | added 't/a.ll:13:new undef'
    git diff --relative | added 'a.ll:13:new undef'
}

@test "diff -u, of files and of trees" {
    lines a/x.ll 1
    lines a/gone.ll 1
    lines b/x.ll 1 undef
    lines 'b/n w.ll' undef
    diff -u a/x.ll b/x.ll | added b/x.ll:2:undef
    diff -ruN a b | added 'b/n w.ll:1:undef' b/x.ll:2:undef
    refuses 'diff -N' --added-in=<(diff -ru a b) --forbid code:undef
    exits 1 diff -ruN a b
    echo "$OUT" >p
    cd b
    added 'n w.ll:1:undef' x.ll:2:undef <../p
}

@test "a PATH and globs narrow the patch" {
    sample
    lines u/c.ll 1
    git diff >p
    exits 0 llgrep --added-in=p --forbid code:undef u
    exits 0 llgrep --added-in=p --forbid --exclude=t code:undef
    exits 0 llgrep --added-in=p --forbid 'code:undef path:u/'
    says 'exclude every file of the patch'
    exits 0 llgrep --added-in=p -l code:undef ./t notes.txt
    prints ./t/a.ll notes.txt
    refuses 'typo: No such file' --added-in=p --forbid code:undef typo
    mkdir empty
    refuses 'no .ll or .mir' --added-in=p --forbid code:undef empty
}

@test "an empty patch passes, and says so" {
    exits 0 llgrep --added-in=/dev/null --forbid code:undef
    says '0 files to search'
}

@test "what is no plain unified diff is an error" {
    sample
    refuses coloured --added-in=<(git diff --color) --forbid %y
    refuses 'no unified diff' --added-in=<(git diff --stat) --forbid %y
    refuses 'no unified diff' --added-in=<(diff -c t/a.ll t/b.ll) --forbid %y
    refuses 'no unified diff' --added-in=- --forbid %y <<<'fatal: bad revision'
    refuses hunk --added-in=<(git diff --word-diff) --forbid %y
    refuses 'outside any hunk' --added-in=<(git diff -U0 && echo +undef) --forbid %y
    refuses 'not the one in the patch' --added-in=<(git diff | sed 's/$/ /') --forbid %y
    refuses 'combined diff' --added-in=- --forbid %y <<<'diff --cc a.ll'
    refuses 'No such file' --added-in=missing --forbid %y
    refuses 'never with --check' --added-in=- --check=golden %y t
    refuses 'never with --ratchet' --added-in=- --ratchet=base %y t
}

@test "a patch cut at any byte is an error" {
    new_repository
    lines a.ll one two
    commit_all
    lines a.ll one undef two
    git diff >whole
    local size
    for ((size = $(wc -c <whole) - 2; size > 0; size--)); do
        exits 2 llgrep --added-in=- --forbid %y < <(head -c $size whole)
    done
}

@test "a patch of another tree is an error" {
    sample
    git diff >p
    sed -i 1d t/a.ll
    refuses 't/a.ll:3: this line is not the one in the patch' --added-in=p --forbid %y
    rm t/a.ll
    refuses 't/a.ll: it is in the patch, but not' --added-in=p --forbid %y
    refuses 't/a.ll: it is in the patch, but not' --added-in=p --forbid %y t
}

@test "a file that is binary in the patch is an error" {
    sample
    printf 'undef\0\n' >t/b.ll
    printf '\0' >notes.txt
    refuses 't/b.ll: it is binary' --added-in=<(git diff) --forbid %y
    refuses 't/b.ll: it is binary' --added-in=<(git diff --binary) --forbid %y
    exits 0 llgrep --added-in=<(git diff --text) -c code:undef
    prints t/a.ll:1 t/b.ll:1
}

@test "every line of a file that enters the gated set is added" {
    new_repository
    lines old/b.ll 'b undef'
    lines t/x.txt 'x undef'
    lines t/stays.ll 'stays undef'
    lines t/model.ll 'model undef'
    lines .hidden/h.ll 'h undef'
    commit_all
    git mv old/b.ll t/b.ll
    git mv t/x.txt t/x.ll
    git mv t/stays.ll t/stayed.ll
    git mv .hidden/h.ll t/h.ll
    cp t/model.ll t/copy.ll
    git add -A
    git diff --cached -C -C >p
    exits 1 llgrep --added-in=p --forbid -l code:undef t
    prints t/b.ll t/copy.ll t/h.ll t/x.ll
    says '4 whole files moved or copied in'
    exits 1 llgrep --added-in=p --forbid -l code:undef
    prints t/copy.ll t/h.ll t/x.ll
    exits 1 llgrep --added-in=p --forbid -l 'code:undef NOT path:old/'
    prints t/b.ll t/copy.ll t/h.ll t/x.ll
    exits 1 llgrep --added-in=p --forbid -l --exclude=old --hidden code:undef .
    prints ./t/b.ll ./t/copy.ll ./t/x.ll
}

@test "a patch of a rename, cut anywhere, is an error" {
    new_repository
    lines a.ll {1..9}
    commit_all
    mkdir l
    git mv a.ll l/b.ll
    git diff --cached >pure
    added <pure
    head -c -1 pure | added
    echo undef >>l/b.ll
    git diff HEAD >changed
    local patch size
    for patch in pure changed; do
        for ((size = $(wc -c <$patch) - 2; size > 0; size--)); do
            exits 2 llgrep --added-in=- --forbid %y < <(head -c $size $patch)
        done
    done
}

@test "a series of commits, in either order, gives the added lines where they stand now" {
    new_repository
    lines a.ll 'old undef' {1..9}
    lines gone.ll 1
    commit_all
    lines a.ll 'old undef' {1..9} 'first undef' 'dropped undef'
    lines gone.ll 1 undef
    commit_all
    lines a.ll top 'second undef' 'old undef' {1..9} 'first undef'
    rm gone.ll
    commit_all
    git mv a.ll b.ll
    commit_all
    sed -i 1d b.ll
    commit_all
    local rows=('b.ll:1:second undef' 'b.ll:12:first undef')
    git format-patch --stdout HEAD~4 | added "${rows[@]}"
    git log -p -4 | added "${rows[@]}"
    git log -p -4 --reverse | added "${rows[@]}"
    git log -p -4 -U0 --format= | added "${rows[@]}"
    echo 'staged undef' >>b.ll
    git add b.ll
    sed -i 1inew b.ll
    { git diff && git diff --cached; } | added 'b.ll:14:staged undef'
    { git diff HEAD && git diff HEAD; } | added 'b.ll:14:staged undef'
}

@test "a line that a series removes and adds again is added" {
    new_repository
    lines a.ll undef
    commit_all
    : >a.ll
    commit_all
    lines a.ll undef
    commit_all
    git log -p -2 | added a.ll:1:undef
    git format-patch --stdout HEAD~2 | added a.ll:1:undef
    : >a.ll
    commit_all
    git log -p -2 | added
}

@test "a commit message is passed over, whatever it quotes" {
    sample
    local message
    for message in '@@ -1 +1 @@' 'Only in t: c.ll' '+++ more' $'--- a\n+++ b' 'Binary files a and b.ll differ' \
        $'diff --git a/q.ll b/q.ll\n--- a/q.ll\n+++ b/q.ll\n@@ -1 +1 @@\n-a\n+undef'; do
        git commit -qam "subject" -m "$message"
        git format-patch -1 --stdout | added 't/a.ll:13:new undef'
        git log -p -1 | added 't/a.ll:13:new undef'
        git reset -q HEAD~
    done
    git commit -qam subject -m '@@ -1 +1 @@'
    git format-patch -1 --no-stat --stdout | added 't/a.ll:13:new undef'
}

@test "any prefixes" {
    sample
    lines 't/n w.ll' undef
    git add -A
    local prefixes
    for prefixes in 'old/ new/' 'left/ right/' 'x/y/ z/' 'a/ new/' 'same/ same/' 'SRC DST' 'a/ '; do
        git diff --cached --src-prefix="${prefixes% *}" --dst-prefix="${prefixes#* }" |
            added 't/a.ll:13:new undef' 't/n w.ll:1:undef'
    done
}

@test "a file whose lines are not those of a patch gets the true cause" {
    new_repository
    printf 'a\rundef\r' >cr.ll
    echo undef | iconv -t UTF-16 >wide.ll
    git add -A
    refuses 'cr.ll: the file has CR alone for line ends' --added-in=<(git diff --cached --text) --forbid %y
    says 'wide.ll: the file is UTF-16'
}
