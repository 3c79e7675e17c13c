#!/usr/bin/env bats
# Which files are searched, in what order, and however they were saved.

load helpers

tree() {
    local path
    for path; do lines "$path" %x; done
}

@test "operands keep their order, and a tree is in byte order of its paths" {
    tree t/a.ll t/a/z.ll t/a-b.ll t/B.MIR t/a0.ll t/é.ll t/longer-name/a.ll t/longer-name.ll t/x.txt z.txt
    exits 0 llgrep -l %x z.txt t/
    prints z.txt t/B.MIR t/a-b.ll t/a.ll t/a/z.ll t/a0.ll t/longer-name.ll t/longer-name/a.ll t/é.ll
    cd t/a
    exits 0 llgrep -l %x
    prints z.ll
    exits 0 llgrep -l %x .
    prints ./z.ll
}

@test "hidden directories and links are passed over unless asked for" {
    tree .git/a.ll .b.ll c/d.ll
    echo '*' >.gitignore
    ln -s c link
    ln -s c/d.ll e.ll
    exits 0 llgrep --files
    prints .b.ll c/d.ll
    exits 0 llgrep --files --hidden --follow
    prints .b.ll .git/a.ll c/d.ll e.ll link/d.ll
    exits 0 llgrep --files .git link
    prints .git/a.ll link/d.ll
}

@test "globs" {
    tree a.ll b.txt Inputs/c.ll d/Inputs/e.ll d/f.mir
    exits 0 llgrep --files --include='*.txt'
    prints b.txt
    exits 0 llgrep --files --exclude=Inputs
    prints a.ll d/f.mir
    exits 0 llgrep --files -g '*.{txt,mir}'
    prints b.txt d/f.mir
    exits 0 llgrep --files -g '!d/' -g '!a.ll/'
    prints Inputs/c.ll a.ll
    exits 0 llgrep --files -g '**/Inputs/**/*.ll'
    prints Inputs/c.ll d/Inputs/e.ll
    exits 0 llgrep --files -g '!/Inputs' -g '*.ll'
    prints a.ll d/Inputs/e.ll
    exits 0 llgrep --files --exclude='*.ll' a.ll
    prints a.ll
}

@test "blanks after a path in a list do not hide the file" {
    lines a.ll %x
    lines 'q"uoted.ll' %x
    lines 'b.ll ' %x
    lines list 'a.ll ' $'"q\\"uoted.ll"\t' '  '
    exits 0 llgrep -c --files-from=list %x
    same "$(grep -c ':1$' <<<"$OUT")" 2
    exits 1 llgrep --forbid --files-from=list %x
    exits 0 llgrep -g '*' -l0 --files-from=- %x <<<'b.ll '
    prints 'b.ll ~'
}

@test "--files-from is filtered as a walk is" {
    tree b.ll 'a b.ll' $'new\nline.ll' c.txt .h/d.ll
    new_repository
    commit_all
    exits 0 llgrep -l0 --files-from=- %x < <(git ls-files -z)
    prints $'a b.ll~b.ll~new\nline.ll~'
    exits 0 llgrep -c --files-from=- %x < <(git ls-files | sed 's/$/\r/')
    prints 'a b.ll:1' b.ll:1 '"new\nline.ll":1'
    refuses 'gone.ll: No such file' --files-from=- %x <<<gone.ll
}

@test "a NUL-separated list is bytes" {
    local names=(a b c d e f g h) odd
    tree "${names[@]}"
    exits 0 llgrep -g '*' -l --files-from=- %x < <(printf '%s\0' "${names[@]}")
    prints "${names[@]}"
    for odd in $'a\rb.ll' $'\xef\xbb\xbfa.ll' $'\xff\xfea.ll' $'a.ll\r'; do
        tree "$odd"
        printf '%s\0' "$odd" >list
        llgrep -g '*' -l0 --files-from=list %x | cmp - list
    done
}

@test "compressed files get a message that names the command" {
    lines t.ll '@g = global i8 undef'
    gzip -k t.ll
    xz -k t.ll
    refuses 't.ll.gz: this is compressed with gzip; search its text with: gzip -dc FILE |' --forbid code:undef t.ll.gz
    refuses 'xz -dc' code:undef - <t.ll.xz
    printf 'BZh91AY&SY' >bzip2.ll
    printf '\x28\xb5\x2f\xfd' >zstd.ll
    printf 'PK\x03\x04' >zip.ll
    refuses 'bzip2 -dc' code:undef .
    says 'zstd -dc'
    says 'unzip -p'
    lines letters.ll 'BZh undef'
    finds 1 code:undef letters.ll
}

@test "object files and archives are refused, and no text is taken for one" {
    local kind start
    while IFS='|' read -r kind start; do
        { printf '%b' "$start" && head -c 20 /dev/zero && printf '\n  ret undef\n'; } >x.o
        refuses "x.o: this is $kind" --forbid code:poison x.o
    done <<'END'
an ELF|\x7fELF\x02\x01
a Mach-O|\xcf\xfa\xed\xfe
a Mach-O|\xfe\xed\xfa\xce
a universal Mach-O|\xca\xfe\xba\xbe
a COFF|\x64\x86\x08
a COFF|\x4c\x01\x08
a COFF|\x00\x00\xff\xff
a Windows program|MZx
a WebAssembly|\x00asm\x01
an XCOFF|\x01\xf7
a GOFF|\x03\xf0
a SPIR-V|\x03\x02\x23\x07
a DirectX|DXBC
an offloading bundle|__CLANG_OFFLOAD_BUNDLE__\x02
MLIR bytecode|ML\xefR
an archive|<bigaf>\n
END
    refuses 'an ELF' --forbid code:poison - < <(printf '\177ELF\2\1\1\0')
    lines a.ll 'ret undef'
    ar rcS a.a a.ll
    ar rcST thin.a a.ll
    tar -cf a.tar a.ll
    refuses 'a.a: this is an archive' --forbid code:poison a.a
    refuses 'this is an archive' --forbid code:poison - <thin.a
    refuses 'tar -xOf' --forbid code:poison a.tar

    for start in MZ DXBC CPCH CCOB 2P db '!<arch> ' __CLANG_OFFLOAD_BUNDLE__ "$(printf %257s '')ustar"; do
        lines "text/${start:0:4}.ll" "$start $(printf %300s '')" 'ret undef'
    done
    iconv -t UTF-16LE text/MZ.ll >text/wide.ll
    finds '2 2 2 2 2 2 2 2 2 2' code:undef text
}

@test "only - reads standard input" {
    tree a.ll
    exits 0 llgrep -H %y - <<<%y
    prints 'Lines Matching refs:%y' '' '==> <stdin> <==' '1 %y'
    exits 1 llgrep %y < <(echo %y)
    says 'give - as the PATH'
    exits 0 llgrep -c %y <(echo %y)
    prints 1
}

@test "a PATH without files gets a note" {
    mkdir empty
    exits 1 llgrep %x empty
    says 'note: empty: no .ll or .mir files'
}

@test "the file that output goes to is never searched" {
    tree a.ll
    echo %x >out.ll
    llgrep -l %x >>out.ll
    same "$(cat out.ll)" $'%x\na.ll'
}

@test "files as people save them give the same rows" {
    local query='refs:tmp1 OR defs:* OR check:tmp1 OR run:/2$|MIR$/ OR comment:/quote.$/ OR func(NOT code:/void$/)'
    local file saved clean
    for file in "$ROOT"/tests/cases/tricky.{ll,mir}; do
        saved=SAVED.${file##*.}
        clean=$(llgrep "$query" "$file")
        [ "$(wc -l <<<"$clean")" -gt 20 ]
        check() { cat >"${saved^^}" && same "$(llgrep "$query" "${saved^^}")" "$clean"; }
        sed 's/$/\r/' "$file" | check
        tr '\n' '\r' <"$file" | check
        { printf '\xef\xbb\xbf' && cat "$file"; } | check
        sed 's/$/\r/' "$file" | iconv -t UTF-16 | check
        { printf '\xfe\xff' && iconv -t UTF-16BE "$file"; } | check
        iconv -t UTF-16LE "$file" | check
        iconv -t UTF-32 "$file" | check
        head -c -1 "$file" | check
        sed 's/^  /\t/' "$file" >"$saved"
        same "$(llgrep --compact "$query" "$saved")" "$(llgrep --compact "$query" "$file")"
    done
}

@test "threads convert several encodings at once, to search and to edit" {
    local encoding copies
    for encoding in UTF-16 UTF-32 UTF-16BE; do
        copies=({1..200}-"$encoding.ll")
        printf '; eight or more\nret undef\n' | iconv -t $encoding | tee "${copies[@]}" >/dev/null
    done
    exits 0 llgrep -j4 -l code:undef
    same "$(wc -l <<<"$OUT")" 600
    exits 0 llgrep -j4 --write --replace=poison code:undef
    says '600 edits in 600 files'
    same "$(iconv -f UTF-32 200-UTF-32.ll)" $'; eight or more\nret poison'
}

@test "nothing is skipped as binary" {
    printf '; caf\xe9 %%x\nret\0%%x\n\xff%%x' >a.ll
    finds '2 3' %x a.ll
    finds '2' 'code:"ret %x"' a.ll
    llgrep --format=grep caf a.ll | cmp - <(printf 'a.ll:1:; caf\xe9 %%x\n')
}

@test "the same bytes with 1, 2 and 16 threads, and without the prefilter" {
    python3 "$ROOT/tests/bench/generate.py" tree 400
    local query expected
    for query in %tmp1 'code:undef OR dead:*' '/./'; do
        expected=$(llgrep -j1 "$query" tree | cksum)
        [ "$expected" != "$(cksum </dev/null)" ]
        same "$(llgrep -j2 "$query" tree | cksum)" "$expected"
        same "$(llgrep -j16 "$query" tree | cksum)" "$expected"
        same "$(llgrep --no-prefilter "$query" tree | cksum)" "$expected"
    done
}
