#!/usr/bin/env bats
# --check and --forbid, and what all gates refuse.

load helpers

sample() {
    lines t/a.ll '%x = 1' '%x = é'
    llgrep %x t >golden
}

@test "a golden passes quietly, and fails with a diff and the command that updates it" {
    sample
    exits 0 llgrep --check=golden %x t
    same "$OUT$ERR" ''
    sed -i s/1/2/ t/a.ll
    exits 1 llgrep --check=golden 'refs:%x NOT y' t
    says $'\n-1 %x = 1\n+1 %x = 2\n'
    patch -s -o patched golden <<<"$OUT"
    eval "${OUT##*run: }"
    cmp patched golden
    exits 0 llgrep --check=golden '%x NOT y' t
}

@test "a diff larger than a pipe" {
    seq -f '%%x %g' 30000 >a.ll
    llgrep %x a.ll | sed 's/$/ old/' >golden
    exits 1 llgrep --check=golden %x a.ll
    same "$(grep -c '^+[0-9]' <<<"$OUT")" 30000
}

@test "without diff, it still fails and names the line" {
    sample
    echo more >>golden
    exits 1 env PATH=/nowhere "$LLGREP" --check=golden %x t
    says 'differs from line 6'
}

@test "goldens saved on Windows pass, and are not rewritten" {
    sample
    check() { cat >saved && cp saved before && exits 0 llgrep --update --check=saved %x t && cmp saved before; }
    sed 's/$/\r/' golden | check
    { printf '\xef\xbb\xbf' && cat golden; } | check
    sed 's/$/\r/' golden | iconv -f UTF-8 -t UTF-16 | check
    head -c -1 golden | check
    head -n -1 golden >saved
    exits 1 llgrep --check=saved %x t
}

@test "a golden that is missing, empty, cut short or of another query fails" {
    sample
    exits 1 llgrep --check=missing %x t
    says 'llgrep --update --check=missing %x t'
    exits 1 llgrep --check=missing %nothing t
    exits 1 llgrep --check=golden refs:x t
    exits 1 llgrep --check=golden %nothing t
    exits 1 llgrep --check=<(head -n -1 golden) %x t
    exits 1 llgrep --check=/dev/null %x t
    refuses 'Is a directory' --check=t %x t
    [ ! -e missing ]
}

@test "-q, colour and a terminal do not change what is compared" {
    sample
    touch empty
    exits 1 llgrep -q --check=empty %x t
    prints
    exits 0 llgrep --color=always --check=golden %x t
    printf '%%x \e\n' >t/a.ll
    llgrep %x t >golden
    exits 0 on_terminal 'llgrep --check=golden %x t'
}

@test "with --format=github the listing is compared, and a failure is an annotation" {
    sample
    exits 0 llgrep --format=github --check=golden %x t
    echo '::warning::x' >>golden
    exits 1 llgrep --format=github --check=golden %x t
    says '%0A-::warning::x'
    same "$(cut -d, -f1 <<<"$OUT" | sort -u)" '::error file=golden'
}

@test "a golden is not searched, whatever its name" {
    sample
    exits 0 llgrep --update --check=t/golden.ll %x t
    says 'created'
    exits 0 llgrep --check=t/golden.ll %x t
}

@test "--forbid" {
    sample
    exits 0 llgrep --forbid %y t
    same "$OUT$ERR" ''
    exits 1 llgrep --forbid %x t
    says '1 %x = 1'
    says 'matches 2 rows in 1 file'
    exits 1 llgrep --forbid -q %x t
    exits 1 llgrep --forbid --format=github %x t
    says '::error file=t/a.ll,line=2'
}

@test "no gate passes by searching nothing" {
    sample
    mkdir empty
    touch none
    llgrep --update --ratchet=baseline %y t
    local gate
    for gate in --forbid --check=none --ratchet=baseline; do
        exits 0 llgrep "$gate" %y t
        refuses 'needs a PATH' "$gate" %y
        refuses 'typo: No such file' "$gate" %y t typo
        refuses 'empty: no .ll or .mir files' "$gate" %y t empty
        refuses 'PATH is empty' "$gate" %y t ''
        refuses 'names no file' "$gate" %y --files-from=none
        refuses 'llgrep: -m ' "$gate" -m0 %y t
    done
    refuses 'exclude every file' --forbid '%x path:typo' t
    refuses 'exclude every file' --forbid 'func(%x NOT path:*)' t
    refuses 'globs select' --forbid --include='*.lll' %x t
    ln -s t/a.ll link.ll
    refuses 'no file to search' --forbid --files-from=- %x <<<link.ll
    refuses 'only one of' --forbid --check=golden %x t
    refuses 'needs a value' --check= %x t
    refuses '--update goes with' --forbid --update %x t
}

@test "an unreadable file is an error, and nothing is updated" {
    sample
    cp golden before
    lines t/b.ll %x
    chmod 0 t/b.ll
    exits 2 unprivileged --check=golden %x t
    says 't/b.ll: Permission denied'
    exits 2 unprivileged --forbid %y t
    refuses 'not updated' --update --check=golden refs:x t typo
    cmp golden before
}

@test "a check never writes" {
    sample
    echo >>golden
    FAULT=kill FAULT_AT=1 exits 1 llgrep-faulty -q --check=golden %x t
    FAULT=kill FAULT_AT=1 exits 1 llgrep-faulty --ratchet=baseline %x t
    TMPDIR=$PWD exits 1 llgrep --check=golden %x t
    same "$(find . -type f | sort | xargs)" './golden ./t/a.ll'
}

@test "--update keeps permissions and links" {
    sample
    chmod 640 golden
    ln -s golden link
    exits 0 llgrep --update --check=link refs:x t
    says 'link: updated'
    [ -L link ]
    same "$(stat -c %a golden) $(head -n 1 golden)" '640 Lines Matching refs:x'
    (umask 027 && llgrep --update --check=new %x t)
    same "$(stat -c %a new)" 640
    refuses 'not a regular file' --update --check=/dev/null %x t
}

@test "--update killed at any step, or on a full disk, leaves the old file or the new" {
    sample
    local gate fault step got
    for gate in --check --ratchet; do
        rm -f old new
        llgrep --update "$gate=old" %x t
        echo %x >>t/a.ll
        llgrep --update "$gate=new" %x t
        for fault in kill full; do
            for ((step = 1; ; step++)); do
                rm -f fault-reached .llgrep-*
                cp old stored
                chmod 604 stored
                got=0
                FAULT=$fault FAULT_AT=$step llgrep-faulty --update "$gate=stored" %x t 2>err || got=$?
                cmp -s stored old || cmp stored new
                same "$(stat -c %a stored)" 604
                [ -e fault-reached ] || break
                [ $fault = kill ] || same "$got $(cat err) $(echo .llgrep-*)" \
                    '2 llgrep: stored: cannot update: No space left on device .llgrep-*'
            done
            ((step > 6))
            cmp stored new
        done
    done
}

@test "an update never replaces a source" {
    lines b.ll '@g = global i8 undef'
    lines a.ll 'ret undef'
    lines A.MIR 'name: f'
    lines module.txt '; a module' 'define void @f() {}'
    lines test.c '// RUN: cc %s'
    iconv -t UTF-16 b.ll >wide.ll
    gzip -k b.ll
    ln -s a.ll link
    local file
    for file in a.ll A.MIR module.txt test.c wide.ll b.ll.gz link; do
        cp "$file" before
        refuses "$file: not updated: this is a source" code:undef --update --check "$file" b.ll
        cmp "$file" before
    done
    lines gates '--check a.ll code:undef b.ll'
    refuses 'this is a source' --update --suite=gates
    refuses 'this is no baseline' code:undef --update --ratchet a.ll b.ll
    same "$(cat a.ll)" 'ret undef'
}

@test "a golden in any format is updated, even if it is named like a source" {
    lines b.ll '; RUN: x' '@g = global i8 undef' '@h = global i8 poison'
    local options
    for options in -n -H --json --vimgrep --format={grep,names} '--format=grep -B1' \
        '--format=grep --no-filename' -l -l0 -c -cH; do
        rm -f golden.ll
        # shellcheck disable=SC2086
        llgrep --update --check=golden.ll $options 'defs:@g' b.ll
        exits 0 llgrep --update --check=golden.ll code:poison b.ll
        says 'updated from line'
    done
}

@test "a gate on an empty stream is an error" {
    lines a.ll ret
    refuses '<stdin>: the stream is empty' --forbid code:undef - </dev/null
    refuses 'the stream is empty' --forbid code:undef a.ll - <<<''
    refuses 'the stream is empty' --forbid code:undef <(false)
    refuses 'the stream is empty' --update --check=golden code:undef /dev/null
    [ ! -e golden ]
    exits 1 llgrep code:undef - </dev/null
    touch empty.ll
    exits 0 llgrep --forbid code:undef empty.ll
    says 'every file that the gate searched is empty'
}

@test "a golden with NUL after its paths is bytes" {
    local name
    for name in a b c d e f g h; do lines "$name" %x; done
    llgrep --update --check=.golden -l0 %x [a-h]
    exits 0 llgrep --check=.golden -l0 %x [a-h]
    lines $'x\ry.ll' %x
    lines $'x\ny.ll' %x
    lines $'x\r\ny.ll' %x
    llgrep --update --check=.golden -l0 %x $'x\ry.ll'
    exits 0 llgrep --check=.golden -l0 %x $'x\ry.ll'
    exits 1 llgrep --check=.golden -l0 %x $'x\ny.ll'
    llgrep --update --check=.golden -l0 %x $'x\r\ny.ll'
    exits 1 llgrep --check=.golden -l0 %x $'x\ny.ll'
}
