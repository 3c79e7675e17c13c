#!/usr/bin/env bats
# LLVM's own files: the reference listings and the corpus. They are not part of this project.

load helpers

REFERENCES=('refs:tmp1 setcc64.ll' '--compact full:tmp1 vdup.ll' '--compact --width=100 refs:tmp1 vbits.ll'
    'refs:tmp3 vcgt.ll' '--compact full:tmp6 vec_shuffle.ll')

copy_listings() {
    needs "$SHARED/listings"
    cp "$SHARED"/listings/* .
    chmod u+w ./*
}

@test "the five reference listings, byte for byte" {
    copy_listings
    local command name
    for command in "${REFERENCES[@]}"; do
        name=${command##* }
        # shellcheck disable=SC2086
        llgrep $command | cmp - <(awk 1 "${name%.ll}.txt")
    done
}

@test "they pass as goldens from one suite, and each fails after one character changes" {
    copy_listings
    local command name line
    for command in "${REFERENCES[@]}"; do
        name=${command##* }
        echo "--check=${name%.ll}.txt $command"
    done >suite
    exits 0 llgrep --suite=suite
    says '5 passed'
    for name in *.ll; do
        line=$(sed -n '3s/ .*//p' "${name%.ll}.txt")
        sed -i.old "${line}s/=/~/" "$name"
        exits 1 llgrep --suite=suite
        says '4 passed, 1 failed'
        grep -q "^-$line .*=" <<<"$OUT"
        grep -q "^+$line .*~" <<<"$OUT"
        mv "$name.old" "$name"
    done
}

@test "the counts of the corpus" {
    needs "$SHARED/corpus/expected.tsv"
    local query rows files
    while IFS=$'\t' read -r query rows files; do
        exits 0 llgrep -c --include='*.ll' "$query" "$LLVM_CORPUS"
        same "$query $(awk -F: '{ rows += $NF } END { print rows, NR }' <<<"$OUT")" "$query $rows $files"
    done < <(tail -n +2 "$SHARED/corpus/expected.tsv")
}

# bats test_tags=slow
@test "threads, the prefilter, pieces and the index change no byte on the corpus" {
    needs "$SHARED/corpus/expected.tsv"
    local query='%tmp1 OR code:undef OR comment:fixme' expected tree=$LLVM_CORPUS${SANITIZED:+/CodeGen/ARM}
    exits 0 llgrep -j1 "$query" "$tree"
    [ "$(wc -l <<<"$OUT")" -gt 1000 ]
    expected=$(cksum <"$BATS_TEST_TMPDIR/out")
    same "$(llgrep -j2 "$query" "$tree" | cksum)" "$expected"
    same "$(llgrep -j16 "$query" "$tree" | cksum)" "$expected"
    same "$(llgrep --no-prefilter "$query" "$tree" | cksum)" "$expected"
    same "$(llgrep --piece-size=500 --index "$query" "$tree" | cksum)" "$expected"
    same "$(llgrep --index "$query" "$tree" | cksum)" "$expected"
    same "$(llgrep --index "$query" "$tree" | cksum)" "$expected"
    expected=$(llgrep --json 'code:undef OR func(inst:freeze)' "$tree" | cksum)
    same "$(llgrep --piece-size=100 --json 'code:undef OR func(inst:freeze)' "$tree" | cksum)" "$expected"
}

# bats test_tags=slow
@test "every MIR file of the corpus is taken for MIR without its ending" {
    needs "$SHARED/corpus/expected.tsv"
    local file count=0
    mkdir bare
    while IFS= read -r file; do
        ln -s "$file" "bare/$((++count))"
    done < <(llgrep -l -g '*.mir' 'mir:body' "$LLVM_CORPUS${SANITIZED:+/CodeGen/ARM}")
    exits 0 llgrep --follow -g '*' -l mir:body bare
    ((count > 100))
    same "$(wc -l <<<"$OUT")" "$count"
}
