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
        local search=(--lit '--exclude=expected.*' "lint:$rule" "$rule")
        cp -R "$cases/$rule" .
        exits 1 llgrep --forbid --format=diagnostic "${search[@]}"
        same "$(grep -o "^$rule/[^:]*" <<<"$OUT" | sort -u)" \
            "$(find "$rule" -type f ! -name 'quiet*' ! -name 'expected.*' | sort)"
        snapshot "$cases/$rule/expected.txt" "$OUT"
        snapshot "$cases/$rule/expected.diff" "$(llgrep --fix "${search[@]}")"
        llgrep --fix --write "${search[@]}" || true
        same "$(llgrep --fix "${search[@]}")" ''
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
