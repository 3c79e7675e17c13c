#!/usr/bin/env bats
# The GitHub action, with runner.py in the place of GitHub's runner.

load ../cli/helpers

unset MAKEFLAGS MAKELEVEL

# job INPUT=VALUE...: runs the action on a fresh runner. The jobs of this file share one cache.
job() {
    RUNNER_OS=${RUNNER_OS_UNDER_TEST:-Linux} RUNNER_TEMP=$BATS_TEST_TMPDIR/temp GITHUB_PATH=$BATS_TEST_TMPDIR/path \
        python3 "$ROOT/tests/install/runner.py" "$ROOT/.github/actions/llgrep" "$BATS_FILE_TMPDIR/cache" "$@"
}

# The first job fills the cache, although its gate fails. It is given the objects of the main build,
# so it only has to link them.
setup_file() {
    local BATS_TEST_TMPDIR=$BATS_FILE_TMPDIR/first
    mkdir -p "$BATS_TEST_TMPDIR/temp/llgrep/build"
    cd "$BATS_TEST_TMPDIR" || return
    cp -Rp "$(dirname "$LLGREP")/src" temp/llgrep/build
    lines a.ll 'ret i8 undef'
    LDFLAGS=--meant-for-the-job exits 1 job args='--forbid ir:undef a.ll'
    says 'ir:undef is forbidden'
}

@test "a later job restores a program that needs no PCRE2, builds nothing, and puts it on PATH" {
    exits 0 job args=--version
    prints "$(llgrep --version)"
    [ ! -e "$BATS_TEST_TMPDIR/temp/llgrep/build" ]
    exits 0 readelf -d "$(<"$BATS_TEST_TMPDIR/path")/llgrep"
    [[ $OUT == *libc.so* && $OUT != *pcre2* ]]
}

@test "the step of this repository's workflow passes" {
    exits 0 job working-directory="$ROOT" \
        args="$(yq -r '.jobs[].steps[].with.args // empty' "$ROOT/.github/workflows/gates.yml")"
    says ' 0 failed'
}

@test "the arguments stay text, and the status is llgrep's" {
    # shellcheck disable=SC2016
    local names=('$(touch ran).ll' '`touch ran`.ll' '$HOME.ll' '*.ll' ';touch' 'two words.ll') name
    for name in "${names[@]}" other.ll; do
        lines "my tree/$name" '  br i1 undef, label %a, label %b'
    done
    exits 1 job working-directory='my tree' args="--forbid --format=grep 'ir:\"br i1 undef\"' \\
        \"${names[0]}\" \"${names[1]}\" ${names[*]:2:3}
        two\\ words.ll"
    same "$(cut -d: -f1 <<<"$OUT" | sort)" "$(printf '%s\n' "${names[@]}" | sort)"
    same "$(find . -name ran)" ''
    exits 2 job args='--forbid ir:undef absent.ll'
    says absent.ll
}

@test "a step that could judge nothing fails, and says why" {
    exits 2 job arguments='--forbid ir:undef'
    says "'args' is empty"
    exits 2 job args="--forbid 'ir:undef"
    says 'does not close'
    RUNNER_OS_UNDER_TEST=Windows exits 2 job args=--version
    says 'needs a Linux runner'
}

@test "the key of the cache changes with the sources, and not with their place" {
    key() {
        RUNNER_OS=Linux RUNNER_TEMP=$PWD GITHUB_OUTPUT=$PWD/outputs bash copy/.github/actions/llgrep/step.sh plan
        sed -n 's/^key=//p' outputs | tail -n 1
    }
    mkdir copy
    cp -R "$ROOT"/{Makefile,src,include,.github} copy
    same "$(key)" "$(ls "$BATS_FILE_TMPDIR/cache")"
    local file before
    for file in Makefile src/os/file.c include/llgrep/os/file.h; do
        before=$(key)
        echo >>"copy/$file"
        [ "$(key)" != "$before" ]
    done
}
