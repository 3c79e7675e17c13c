#!/bin/sh
# Usage: run.sh FUZZER SECONDS
# Runs one fuzzer from a fixed seed. Its corpus grows beside it, and a finding is saved there too.
set -eu
fuzzer=$1
target=${fuzzer##*/fuzz_}
corpus=$fuzzer.corpus
mkdir -p "$corpus"

n=0
seed() {
    n=$((n + 1))
    cat >"$corpus/seed$n"
}

[ ! -d "tests/fuzz/seeds/$target" ] || cp "tests/fuzz/seeds/$target"/* "$corpus"
case $target in
ir) seed <tests/cases/tricky.ll ;;
mir) seed <tests/cases/tricky.mir ;;
instructions)
    seed <tests/cases/tricky.ll
    seed <tests/cases/tricky.mir
    ;;
pattern)
    while IFS= read -r pattern; do
        n=$((n + 1))
        printf %s "$pattern" >"$corpus/seed$n"
    done <tests/fuzz/patterns.txt
    ;;
lit) head -n 27 tests/cases/tricky.ll | seed ;;
lint) for file in tests/cases/lint/*/*; do
    n=$((n + 1))
    case $file in */expected.*) ;; *) cp "$file" "$corpus/seed$n" ;; esac
done ;;
mlir) seed <tests/cases/tricky.mlir ;;
edit) for file in tests/cases/tricky.ll tests/cases/tricky.mir; do
    n=$((n + 1))
    # shellcheck disable=SC2016 # the dollar is llgrep's
    echo '${name}.x' | cat - "$file" >"$corpus/seed$n"
done ;;
since)
    { cat docs/example/opt/select.ll && printf '\f' && sed s/@p/@q/ docs/example/opt/select.ll; } | seed
    printf ':100644 000000 1a 00 D\0a.ll\0' | seed
    ;;
baseline) printf '# llgrep baseline 1\n# query: code:a\n# options:\n3 a.ll\n1 "b\\t.ll"\n' | seed ;;
suite) printf '%s\n' '# note' "--forbid 'a b' \"c\\\"\" \\" ' d\ e # f' | seed ;;
patch)
    printf '%s\n' 'diff --git a/a.ll b/a.ll' 'index 1..2 100644' '--- a/a.ll' '+++ "b/a\t.ll"' \
        '@@ -1,2 +1,2 @@' ' a' '-b' '+c' '\ No newline at end of file' | seed
    ;;
log) tail -c +19 docs/example/passes.log | seed ;;
query | fast_path | pieces)
    while IFS= read -r query; do
        for file in tests/cases/tricky.ll tests/cases/tricky.mir docs/example/passes.log; do
            n=$((n + 1))
            {
                printf '%s\n' "$query"
                [ "$target" = query ] || cat "$file"
            } >"$corpus/seed$n"
        done
    done <tests/fuzz/queries.txt
    ;;
esac

if ! "$fuzzer" -seed=1 -max_total_time="$2" -max_len=2400 -timeout=60 -dict=tests/fuzz/words.dict \
    -artifact_prefix="$fuzzer." "$corpus" >"$fuzzer.log" 2>&1; then
    tail -n 40 "$fuzzer.log"
    exit 1
fi
echo "fuzz $target: $(tail -n 1 "$fuzzer.log")"
