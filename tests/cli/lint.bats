#!/usr/bin/env bats
# lint:, --lint, and the formats that show findings.

load helpers

RUN='; RUN: opt -S %s | FileCheck %s'

# snapshot PATH TEXT: the file holds the text. UPDATE_SNAPSHOTS=yes rewrites it.
snapshot() {
    [ -z "${UPDATE_SNAPSHOTS:-}" ] || printf '%s' "${2:+$2$'\n'}" >"$1"
    same "$2" "$(<"$1")"
}

@test "each rule gives the diagnostics and the fixes in its folder, where only quiet* files give nothing" {
    local rule rules cases=$ROOT/tests/cases/lint
    refuses "no rule is called 'typos'; the rules are typo, dead-prefix" lint:typos .
    rules=$(sed -n 's/.*the rules are //p' <<<"$ERR" | tr -s ', ' '\n' | sort)
    same "$(cd "$cases" && printf '%s\n' * | sort)" "$rules"
    for rule in $rules; do
        cp -R "$cases/$rule" .
        local search=(--lit '--exclude=expected.*' "lint:$rule" "$rule")
        mapfile -t -O ${#search[@]} search < <(find "$rule" -name '*.rs' | sort)
        exits 1 llgrep --forbid --format=diagnostic "${search[@]}"
        same "$(grep -o "^$rule/[^:]*" <<<"$OUT" | sort -u)" \
            "$(find "$rule" -type f ! -name 'quiet*' ! -name 'expected.*' | sort)"
        snapshot "$cases/$rule/expected.txt" "$OUT"
        snapshot "$cases/$rule/expected.diff" "$(llgrep --fix "${search[@]}")"
        llgrep --fix --write "${search[@]}" || true
        same "$(llgrep --fix "${search[@]}")" ''
    done
}

@test "the use that a fix writes has one %, whether the first definition holds it or follows it" {
    local case first again fixed
    for case in '%[[A:.*]] %[[A:.*]] %[[A]]' '%[[A:.*]] [[A:%.*]] %[[A]]' '%[[A:.*]] [[A:.*]] %[[A]]' \
        '[[A:%.*]] %[[A:.*]] [[A]]' '[[A:%.*]] [[A:%.*]] [[A]]' '[[A:%.*]] [[A:.*]] [[A]]' \
        '[[A:.*]] %[[A:.*]] %[[A:.*]]'; do # This last A takes the indentation, so no use can match.
        read -r first again fixed <<<"$case"
        lines a.mlir '// RUN: mlir-opt %s | FileCheck %s' "// CHECK: $first = arith.addi" "// CHECK: return $again"
        finds 3 lint:redefined-variable a.mlir
        llgrep --lint=all --fix --write a.mlir || true
        same "$(tail -n 1 a.mlir)" "// CHECK: return $fixed"
    done
}

@test "a line is reported once, as a typo" {
    lines a.ll "$RUN" '; CHECK: a' '; CHEKC-NOT: a'
    finds 3 'dead:*' a.ll
    finds '' lint:dead-prefix a.ll
    exits 0 llgrep --json 'lint:*' a.ll
    same "$(jq -c '[.matches[].rule]' <<<"$OUT")" '["typo"]'
}

@test "nothing is said of prefixes where the RUN lines do not tell all" {
    local run
    for run in "$RUN --check-prefix=%prefix" "$RUN %options" '; RUN: %check_output %s' \
        '; RUN: sed s/OLD/CHECK/ %s | FileCheck %t' '; no command'; do
        lines a.ll "$run" '; OLD-NOT: a'
        finds '' 'lint:*' a.ll
    done
    lines a.ll "$RUN" '; OLD-NOT: a'
    finds '1 2' 'lint:*' a.ll
    lines Inputs/a.ll "$RUN" '; OLD-NOT: a'
    finds '' 'lint:*' Inputs/a.ll
}

@test "--lint prints diagnostics and counts, and is a gate" {
    lines a.ll "$RUN" '; CHECK: a' $'\t; CHEKC-NOT: a'
    exits 1 llgrep --lint a.ll
    prints "a.ll:3:4: warning: 'CHEKC-NOT:' has no prefix that is enabled, so the line checks nothing; did you mean 'CHECK-NOT:'? [typo]" \
        $'\t; CHEKC-NOT: a' $'\t  ^~~~~~~~~~' $'\t  CHECK-NOT:'
    says '1 finding in 1 of 1 file: 1 typo, 0 dead-prefix,'
    exits 1 llgrep --lint --format=github
    says "::error file=a.ll,line=3,col=4,endColumn=13,title=llgrep lint%3A*::'CHEKC-NOT:' has no"
    says '[typo]'
    lines a.ll "$RUN" '; CHECK: a'
    exits 0 llgrep --lint
    says '0 findings'
    mkdir empty
    refuses 'no .ll or .mir files here' --lint empty
    refuses 'takes no query' --lint -e %x
}

@test "SARIF is valid, with rules, fixes and fingerprints that survive a move" {
    lines 'a b.ll' "$RUN" '; CHECK: é {x}' '; CHEKC-NOT: a' '; CHEKC-NOT: a'
    exits 1 llgrep --lint --format=sarif
    local before=$OUT prints='[.runs[0].results[].partialFingerprints[]]'
    same "$(jq -c '.runs[0].results[0] | [.ruleId, .level, .locations[0].physicalLocation,
        .fixes[0].artifactChanges[0].replacements[0].insertedContent.text]' <<<"$OUT")" \
        '["typo","error",{"artifactLocation":{"uri":"a%20b.ll"},"region":{"startLine":3,"startColumn":3,"endLine":3,"endColumn":13}},"CHECK-NOT:"]'
    same "$(jq '[.runs[0].results[].ruleId] - [.runs[0].tool.driver.rules[].id] | length' <<<"$OUT")" 0
    same "$(jq "$prints | unique | length" <<<"$OUT")" 2
    sed -i '1a ; a new line' 'a b.ll'
    exits 1 llgrep --lint --format=sarif
    same "$(jq "$prints" <<<"$OUT")" "$(jq "$prints" <<<"$before")"
    exits 1 llgrep --format=sarif %nothing
    same "$(jq -c '[.version, .runs[0].results]' <<<"$OUT")" '["2.1.0",[]]'
    exits 2 llgrep --format=sarif full:a . missing
    same "$(jq '.runs[0].invocations[0].executionSuccessful' <<<"$OUT")" false
}

# A test with one finding of an old rule on line 3, and one of a new rule on line 4.
old_and_new() {
    lines a.ll "$RUN" '; CHECK: a' '; CHEKC-NOT: a' '; CHECK-NOT: a.*b'
}

@test "--lint alone finds what release 2.0.0 did, and --lint=RULES chooses" {
    old_and_new
    exits 1 llgrep --lint --format=grep a.ll
    prints 'a.ll:3:; CHEKC-NOT: a'
    same "$ERR" 'llgrep: 1 finding in 1 of 1 file: 1 typo, 0 dead-prefix, 0 unused-prefix, 0 unchecked-function, 0 tmp-clash, 0 undefined-attributes'
    exits 1 llgrep --lint=bare-regex,typo a.ll
    same "$ERR" 'llgrep: 2 findings in 1 of 1 file: 1 typo, 1 bare-regex'
    exits 1 llgrep --lint=all,-typo --format=grep a.ll
    prints 'a.ll:4:; CHECK-NOT: a.*b'
    exits 0 llgrep --lint=all,-typo,-bare-regex a.ll
    finds '3 4' 'lint:*' a.ll
    exits 1 llgrep --lint=bare-regex --format=sarif a.ll
    same "$(jq -c '[.runs[0].tool.driver.rules[].id]' <<<"$OUT")" '["bare-regex","lint:*"]'
    exits 0 llgrep --lint=bare-regex --fix --write a.ll
    same "$(tail -n 2 a.ll)" $'; CHEKC-NOT: a\n; CHECK-NOT: a{{.*}}b'

    lines a.ll "$RUN --check-prefix=GFX10" '; GFX10: a' '' '; GFX11: b'
    exits 0 llgrep --lint a.ll
    exits 1 llgrep --lint=dead-prefix a.ll
    refuses "no rule is called 'typos'; the rules are typo," --lint=all,-typos a.ll
    refuses 'leaves no rule' --lint=-typo a.ll
    refuses 'needs a value' --lint= a.ll
}

@test "a file that no FileCheck reads has one finding, unless only dead-prefix is asked for" {
    lines a.ll '; RUN: opt -S %s' '; CHECK: a' '; CHECK-NEXT: b'
    finds 1 'lint:*' a.ll
    finds '2 3' lint:dead-prefix a.ll
    echo '; llgrep: allow-file no-filecheck' >>a.ll
    exits 0 llgrep --lint=all a.ll
}

@test "an allow comment covers the next line that is not blank, and the comments right after that" {
    local old='; OLD-NOT: a'
    lines a.ll "$RUN" '; CHECK: a' '; llgrep: allow dead-prefix, typo -- why' '' "$old" '; CHEKC: a' \
        '' "$old" '; llgrep: allow undefined-attributes' '; llgrep: allow dead-prefix' \
        'declare void @f() #1' "$old" 'declare void @g() #1' "$old"
    finds '8 13 14' 'lint:*' a.ll
    sed 's/$/\r/' a.ll >crlf.ll
    finds '8 13 14' 'lint:*' crlf.ll
    echo '; llgrep: allow-file dead-prefix' >>a.ll
    finds 13 'lint:*' a.ll

    local marker
    for marker in 'c //' 's #' 'f90 !' 'mlir //' 'mir #' 'test '; do
        local m=${marker#* } file=a.${marker% *}
        lines "$file" "$m RUN: a | FileCheck %s" "$m llgrep: allow bare-regex" "$m CHECK-NOT: a.*b" \
            "$m CHECK-NOT: a.*b" '' "$m CHECK-NOT: a.*b"
        finds 6 'lint:*' "$file"
    done
    lines a.c '// RUN: a | FileCheck %s' 'char *s = "llgrep: allow-file typo";' '// CHEKC: a' \
        '/* llgrep: allow typo */' '// CHEKC: a'
    finds 3 lint:typo a.c
}

@test "an allow comment does not change the finding that it silences" {
    lines a.ll "$RUN --check-prefix=AVX" '; AVX: a' '; AVX vaddps'
    finds 3 'lint:*' a.ll
    sed -i '3i ; llgrep: allow typo' a.ll
    finds '' 'lint:*' a.ll
}

@test "what is silenced is not fixed, counted or new, in any format" {
    old_and_new
    git init -q . && git add a.ll && git -c user.name=a -c user.email=a@b commit -qm a
    sed -i '3i ; llgrep: allow typo, bare-regex' a.ll
    local format
    for format in diagnostic json github sarif; do
        exits 0 llgrep --lint=all --format=$format a.ll
        [[ $OUT != *CHEKC* ]]
    done
    exits 1 llgrep --lint=all --fix a.ll
    git -c user.name=a -c user.email=a@b commit -qam b
    sed -i 's/typo, //' a.ll
    exits 1 llgrep --since=HEAD --lint=all --format=grep a.ll
    prints 'a.ll:4:; CHEKC-NOT: a'
}

@test "-D gives what lit's configuration hides, and --stats says what to give" {
    lines a.ll '; RUN: ROUNDTRIP' '; CHECK: a' '; OLD-NEXT: b'
    lines b.ll '; RUN: %check-ir %s' '; CHECK: [[A]]'
    lines c.ll "$RUN --check-prefix=%{arch}-%os" '; X86-LINUX: a' '; X86-MAC-NOT: a'
    lines d.ll '; RUN: %check-ir %s' '; CHECK: a'
    exits 0 llgrep --lint=all --stats
    says '4 tests were not fully judged'
    says '-D NAME=TEXT: %check-ir (2 tests), %os (1 test), %{arch} (1 test), ROUNDTRIP (1 test)'
    local defines=(-D 'ROUNDTRIP=opt -S %s | %check-ir %s' -D%check=true --define arch=X86
        -D 'check-ir=FileCheck' --define=%os=LINUX)
    exits 1 llgrep --lint=all --stats --format=grep "${defines[@]}"
    prints 'a.ll:3:; OLD-NEXT: b' 'b.ll:1:; RUN: %check-ir %s' 'b.ll:2:; CHECK: [[A]]' \
        'c.ll:3:; X86-MAC-NOT: a' 'd.ll:1:; RUN: %check-ir %s'
    [[ $ERR != *judged* ]]
    finds 2 "${defines[@]}" check:a a.ll
    finds 1 "${defines[@]}" run:FileCheck a.ll

    lines a.ll "$RUN --check-prefixes=CHECK,SPARE" '; CHECK: a'
    exits 1 llgrep --lint a.ll
    exits 0 llgrep --lint -D 'FileCheck=FileCheck --allow-unused-prefixes' a.ll
    lines a.ll '; DEFINE: %{p} = OWN' "$RUN --check-prefix=%{p}" '; OWN: a'
    finds 3 -D '%{p}=OTHER' check:a a.ll
    refuses 'takes NAME=TEXT' --lint -D ROUNDTRIP a.ll
    refuses 'takes NAME=TEXT' --lint -D 'a b=c' a.ll
}

@test "a baseline records -D, and a line of a suite may have it" {
    lines a.ll '; RUN: ROUNDTRIP' '; CHECK: a' '; OLD-NEXT: b'
    local define='ROUNDTRIP=opt %s | FileCheck %s'
    exits 0 llgrep --ratchet=base --update -D "$define" 'lint:*' a.ll
    same "$(sed -n '3,$p' base)" "# options: --define=\"$define\""$'\n1 a.ll'
    refuses 'the baseline was made with the options' --ratchet=base 'lint:*' a.ll
    lines suite "--ratchet=base -D '$define' lint:* a.ll" "--lint=all -D '$define' a.ll"
    exits 1 llgrep --suite=suite
    says '1 passed, 1 failed'
}

@test "the headers of a Rust test say what is live, and no walk takes it unasked" {
    lines a.rs '//@ revisions: x86 arm' '//@[arm] filecheck-flags: --check-prefixes THUMB -DREG=r0' \
        '//@ compile-flags: -O' '// CHECK-LABEL: @f(' '// x86: ret i32 %x' '// THUMB: bx [[REG]]' \
        '// CHECK: [[REG]]' '// mips-NEXT: jr' '// arm-NEXT ret' 'pub fn f() {}'
    finds '4 5 6 7' 'check:/./' a.rs
    finds 5 --with-checks refs:%x a.rs
    finds '7 8 9' 'lint:*' a.rs
    exits 1 llgrep --lint=all -g '*.rs'
    says 'under the command on line 1'
    exits 1 llgrep --lit --files
    grep -v //@ a.rs >plain.rs
    finds '' 'check:/./' plain.rs
    cp a.rs a.c
    finds '' 'check:/./' a.c
}

# editor_recipe HEADING: the block of code under that heading of the linter's page.
editor_recipe() {
    awk -v heading="### $1" '$0 == heading { found = 1 } found && /^```/ { if (open++) exit; next } open' "$ROOT/docs/lint.md"
}

@test "the recipe for Neovim lints a buffer that is not saved" {
    command -v nvim >/dev/null || [ -n "${CI:-}" ] || skip 'nvim is absent'
    editor_recipe Neovim >init.lua
    lines a.mlir '// RUN: mlir-opt %s | FileCheck %s' '// CHECK: %[[A:.*]] = arith.addi'
    local report='for _, d in ipairs(vim.diagnostic.get(0)) do io.write(d.lnum, " ", d.col, " ", d.code, "\n") end'
    exits 0 env HOME="$PWD" nvim --headless -n -i NONE -u init.lua a.mlir \
        -c 'call append(2, "// CHECK: return %[[A:.*]]")' -c 'doautocmd TextChanged' -c "lua $report" -c 'quit!'
    prints '2 18 redefined-variable'
}

@test "the task for VS Code reads the diagnostics" {
    old_and_new
    exits 1 llgrep --lint=all --color=never "$PWD/a.ll"
    local regexp
    regexp=$(editor_recipe 'VS Code' | jq -r '.tasks[0].problemMatcher.pattern.regexp')
    same "$(jq -Rc --arg regexp "$regexp" 'match($regexp).captures | [.[1, 2, 5].string]' <<<"$OUT")" \
        $'["3","3","typo"]\n["4","15","bare-regex"]'
}

@test "a plain --lint leaves alone what its rules have learnt to find since 2.0.0" {
    local file
    for file in typo/{dashes.lua,run-program.c} dead-prefix/{substituted.swift,same-pattern.c,no-marker.s}; do
        exits 0 llgrep --lint "$ROOT/tests/cases/lint/$file"
        exits 1 llgrep --lint=typo,dead-prefix "$ROOT/tests/cases/lint/$file"
    done
}
