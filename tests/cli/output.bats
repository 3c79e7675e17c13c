#!/usr/bin/env bats
# Listings, the other formats, and the tools that read them.

load helpers

sample() {
    lines a.ll 'define void @f() {' '  ; two' '  %x = add	i8 %x,  1  ' '  ; four' '  ; five' '  ; six' '  ret %x' '}'
    lines b.ll %x
}

@test "a listing of one file, of several, and of none" {
    sample
    exits 0 llgrep %x b.ll
    prints 'Lines Matching refs:%x' '' '1 %x'
    exits 0 llgrep -m1 %x
    prints 'Lines Matching refs:%x' '' '==> a.ll <==' '3   %x = add	i8 %x,  1  ' '' '==> b.ll <==' '1 %x'
    exits 0 llgrep --no-filename %x b.ll b.ll
    prints 'Lines Matching refs:%x' '' '1 %x' '1 %x'
    exits 0 llgrep --compact -m1 %x
    prints 'Lines Matching refs:%x' '==> a.ll <==' '3 %x = add i8 %x, 1 ' '==> b.ll <==' '1 %x'
    exits 1 llgrep %y
    prints
}

@test "-l, -c and -q" {
    sample
    exits 0 llgrep -c %x
    prints a.ll:2 b.ll:1
    exits 0 llgrep -c %x a.ll
    prints 2
    exits 1 llgrep -c %y a.ll
    prints 0
    exits 0 llgrep -c0 ret
    prints 'a.ll~1'
    exits 0 llgrep -q %x
    prints
    exits 1 llgrep -q %y
    refuses 'gone: No such file' -q %x a.ll gone
}

@test "every format lists the same rows, whether or not it needs each match" {
    local query file=$ROOT/tests/cases/tricky.ll
    for query in tmp1 'run:/-D|-prefixes/' 'code:/tmp1|x*/' 'comment:/^|a/' check:i32; do
        exits 0 llgrep --json "$query" "$file"
        [ -n "$OUT" ]
        finds "$(jq .line <<<"$OUT" | xargs)" "$query" "$file"
    done
}

@test "context and the enclosing function" {
    sample
    exits 0 llgrep --compact -B1 -p %x a.ll
    prints 'Lines Matching refs:%x' '1= define void @f() {' '2- ; two' '3 %x = add i8 %x, 1 ' -- '6- ; six' '7 ret %x'
    exits 0 llgrep --format=grep -A1 -C0 'ret OR path:b.ll %x'
    prints 'a.ll:7:  ret %x' 'a.ll-8-}' -- b.ll:1:%x
    exits 0 llgrep --format=grep -p ret a.ll
    prints 'a.ll=1=define void @f() {' 'a.ll:7:  ret %x'
    exits 0 llgrep --format=grep -C9 %x a.ll
    same "$(cut -c5-7 <<<"$OUT" | xargs)" '-1- -2- :3: -4- -5- -6- :7: -8-'
}

@test "json, through jq" {
    sample
    exits 0 llgrep --format=json -m1 '%x OR code:add'
    same "$(jq -c '[.path, .line, .function, (.matches[] | [.start, .end, .field, .text])]' <<<"$OUT")" \
        '["a.ll",3,"f",[2,4,"refs","%x"],[7,10,"code","add"],[14,16,"refs","%x"]]
["b.ll",1,null,[0,2,"refs","%x"]]'
    exits 0 llgrep --json -A1 ret
    same "$(jq -c '[.line, .context]' <<<"$OUT")" $'[7,null]\n[8,true]'
}

@test "json holds any bytes" {
    local path=$'q"\n\xff.ll' text=$'%x ; "},{\\ \e[0m \xe9\xc2\x9b'
    lines "$path" "$text"
    exits 0 llgrep --format=json %x
    same "$(jq -r .path_base64 <<<"$OUT" | base64 -d)" "$path"
    same "$(jq -r .text_base64 <<<"$OUT" | base64 -d)" "$text"
    same "$(jq -r .text <<<"$OUT")" "${text/$'\xe9'/$'\xef\xbf\xbd'}"
    same "$(LC_ALL=C tr -d ' -~' <<<"$OUT")" ''
}

@test "vimgrep, in vim's quickfix list" {
    sample
    llgrep --format=vimgrep %x >found
    vim -Nu NONE -i NONE -es -c 'cgetfile found' \
        -c 'call writefile(map(getqflist(), {_, e -> join([bufname(e.bufnr), e.lnum, e.col])}), "list")' -c 'qa!'
    same "$(cat list)" $'a.ll 3 3\na.ll 3 15\na.ll 7 7\nb.ll 1 1'
}

@test "the vim recipe" {
    sample
    grep '^set grepprg' "$ROOT/docs/output.md" >vimrc
    grep -qF ':grep \%tmp1' "$ROOT/docs/output.md"
    vim -Nu vimrc -i NONE -es -c 'silent grep \%x' \
        -c 'call writefile(map(getqflist(), {_, e -> join([bufname(e.bufnr), e.lnum, e.col])}), "list")' -c 'qa!'
    same "$(cat list)" $'a.ll 3 3\na.ll 3 15\na.ll 7 7\nb.ll 1 1'
}

@test "github annotations cannot be forged" {
    lines $'a,b::c%\n.ll' $'é %x ; 100%0A\r::error::\e'
    exits 0 llgrep --format=github %x .
    prints '::notice file=a%2Cb%3A%3Ac%25%0A.ll,line=1,col=3,endColumn=4,title=llgrep refs%3A%25x::é %25x ; 100%250A%0D::error::\x1b'
}

@test "SARIF has a fingerprint key of its own, and a note past GitHub's limit" {
    yes undef | head -n 25001 >a.ll
    exits 0 llgrep --format=sarif -m1 code:undef a.ll
    same "$(jq -c '.runs[0].results[0].partialFingerprints | keys' <<<"$OUT")" '["llgrepLineHash/v1"]'
    exits 0 llgrep --format=sarif -m1 --update --check=golden code:undef a.ll
    grep -q '"primaryLocationLineHash":' golden
    exits 0 sh -c 'llgrep --format=sarif -m25000 code:undef a.ll >/dev/null'
    same "$ERR" ''
    exits 0 sh -c 'llgrep --format=sarif -m12501 code:undef a.ll a.ll >/dev/null'
    says 'has 25002 results, and GitHub rejects one with more than 25000'
}

@test "a pass: that names no banner gets a note, which is about all the logs together" {
    local mode
    lines a.log '; *** IR Dump After InstCombinePass on f ***' 'define void @f() {' '}'
    lines b.log '; *** IR Dump After GVNPass on f ***' 'define void @f() {' '}'
    cat a.log a.log b.log a.log >both.log
    for mode in '-j1 a.log b.log' '-j2 a.log b.log' '-j2 --piece-size=1 both.log'; do
        # shellcheck disable=SC2086 # several words
        exits 0 llgrep 'pass:gvn OR pass:instcombine OR has(pass:gnv)' $mode
        same "$ERR" "llgrep: note: no banner names the pass 'gnv'; the nearest names are 'GVN'"
    done
    exits 1 llgrep pass:unroll a.log
    says "use --format=names 'pass:*'"
    exits 0 llgrep -q 'pass:instcombine OR pass:gvn' a.log b.log
    same "$ERR" ''
}

@test "names counts each distinct name, however it is spelled" {
    lines a.ll '%b %"\62" @"a b" %a Word word' 'define void @f() { b: }'
    exits 0 llgrep --format=names 'refs:* OR word'
    prints '3 %b' '1 %a' '1 @"a b"' '1 @f' '1 Word' '1 word'
}

@test "a path cannot forge a row" {
    lines $'a\n1 forged.ll' %x
    exits 0 llgrep --compact %x
    prints 'Lines Matching refs:%x' '==> "a\n1 forged.ll" <==' '1 %x'
    exits 0 llgrep --format=grep %x
    prints '"a\n1 forged.ll":1:%x'
    exits 0 llgrep -l %x
    prints '"a\n1 forged.ll"'
    refuses 'gone\x0a\x1b[2J: No such' %x $'gone\n\e[2J'
}

@test "-l -0 through xargs -0" {
    lines $'a\nb.ll' '%x 1'
    lines "c' d.ll" '%x 2'
    same "$(llgrep -l -0 %x | xargs -0 cat)" $'%x 1\n%x 2'
}

@test "head ends the search quietly, before it has read on" {
    yes %x | head -n 100000 >a.ll
    mkfifo never
    exits 0 timeout 20 sh -c 'llgrep -j1 %x a.ll never | head -n 1'
    prints 'Lines Matching refs:%x'
    same "$ERR" ''
    exits 0 timeout 20 sh -c 'trap "" PIPE; llgrep -j1 %x a.ll never | head -n 1'
    same "$ERR" ''
}

@test "colour, on a terminal and on request" {
    lines a.ll 'a %x'
    local coloured=$'\e[35ma.ll\e[0m:\e[32m1\e[0m:a \e[1;31m%x\e[0m'
    exits 0 llgrep --format=grep --color always %x
    prints "$coloured"
    exits 0 on_terminal 'llgrep --format=grep %x'
    prints "$coloured"$'\r'
    exits 0 on_terminal 'NO_COLOR=1 llgrep --format=grep %x'
    prints $'a.ll:1:a %x\r'
    exits 0 on_terminal 'TERM=dumb llgrep --format=grep %x'
    prints $'a.ll:1:a %x\r'
}

@test "a file cannot drive the terminal" {
    lines $'\e[2J.ll' $'%x ; \e]0;title\a \xc2\x9b \x9b é\ttab'
    exits 0 on_terminal 'llgrep --color=never --format=grep %x'
    prints $'"\\033[2J.ll":1:%x ; \\x1b]0;title\\x07 \\xc2\\x9b \\x9b é\ttab\r'
}

@test "a long search shows progress on a terminal, and only there" {
    exits 0 on_terminal '(sleep 2; echo %x) | llgrep -c %x -'
    says 'llgrep: searching: 0 files'
    says $'\r\e[K1'
    exits 0 llgrep -c %x - < <(sleep 1.3 && echo %x)
    same "$ERR" ''
}

@test "--stats" {
    sample
    exits 0 llgrep --stats 'ret path:a'
    says "1 file searched, $(wc -c <a.ll) bytes read, 1 row in 1 file"
}

@test "a gate passes over an instruction that cannot be parsed, and says so even under -q" {
    lines a.ll 'define void @f() {' '  %a = add i32 %x, ?' '  %b = add i32 ?, 0' '}'
    exits 0 llgrep -q --forbid 'inst:"add _, 0"' a.ll
    says "2 instructions with the pattern's opcode could not be parsed; the first is at a.ll:2"
    exits 1 llgrep -q --forbid inst:add a.ll
}
