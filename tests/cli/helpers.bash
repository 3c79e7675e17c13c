# What the bats tests share. Each test runs in an empty directory of its own.
# Give each check a line of its own: in `a && b`, bash overlooks the failure of a.
# shellcheck shell=bash

bats_require_minimum_version 1.8.0

# These helpers run thousands of times, so they start as few processes as they can.
ROOT=${BATS_TEST_DIRNAME%/*/*}
: "${LLGREP:=$ROOT/build/llgrep}" "${SHARED:=$ROOT/../shared}"
PATH=${LLGREP%/*}:$PATH
export TERM=xterm GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
unset NO_COLOR

setup() {
    set +T # Tracing the lines of each helper would take a third of the time.
    exec </dev/null # a parallel make gives a pipe, about which llgrep has a note
    mkdir "$BATS_TEST_TMPDIR/work"
    export XDG_CACHE_HOME=$BATS_TEST_TMPDIR/cache
    cd "$BATS_TEST_TMPDIR/work" || return
}

# lines PATH LINE...: writes a file, and the directories that lead to it.
lines() {
    [[ $1 != ?*/* || -d ${1%/*} ]] || mkdir -p -- "${1%/*}"
    printf '%s\n' "${@:2}" >"$1"
}

# same ACTUAL EXPECTED
same() {
    [ "$1" = "$2" ] && return
    diff -u --label expected --label actual <(printf '%s\n' "$2") <(printf '%s\n' "$1") >&2
    return 1
}

# exits STATUS COMMAND...: runs it, and keeps what it printed in OUT and ERR.
exits() {
    local got=0
    "${@:2}" >"$BATS_TEST_TMPDIR/out" 2>"$BATS_TEST_TMPDIR/err" || got=$?
    if read -r -d '' <"$BATS_TEST_TMPDIR/out"; then
        OUT=$(tr '\0' '~' <"$BATS_TEST_TMPDIR/out")
    else
        OUT=$(<"$BATS_TEST_TMPDIR/out")
    fi
    ERR=$(<"$BATS_TEST_TMPDIR/err")
    [ "$got" = "$1" ] && return
    printf '%s\n' "${*:2}: status $got, not $1" "$ERR" "$OUT" | cut -c1-300 | head -n 40 >&2
    return 1
}

# prints LINE...: the last command's standard output was exactly this. NUL shows as ~.
prints() {
    same "$OUT" "$(printf '%s\n' "$@")"
}

# says TEXT: the last command printed this somewhere.
says() {
    [[ $OUT$'\n'$ERR == *"$1"* ]] && return
    printf '%s\n' "missing: $1" "$OUT" "$ERR" >&2
    return 1
}

# refuses TEXT ARGUMENT...: llgrep exits 2, with TEXT on standard error.
refuses() {
    exits 2 llgrep "${@:2}" && OUT='' says "$1"
}

# finds NUMBERS ARGUMENT...: the search selects these lines, with the prefilter and without.
finds() {
    local mode number numbers
    for mode in -n --no-prefilter; do
        exits $((${#1} == 0)) llgrep "$mode" --format=grep --no-filename "${@:2}" || return
        numbers=()
        while IFS=: read -r number _; do numbers+=("$number"); done <<<"$OUT"
        same "${*:2}: ${numbers[*]}" "${*:2}: $1" || return
    done
}

# Skips a test that needs LLVM's own files if they are absent; in CI that is a failure.
needs() {
    [ -e "$1" ] && return
    [ -z "${CI:-}" ] || { echo "$1 is absent" >&2 && return 1; }
    skip "$1 is absent"
}

needs_no_sanitizer() {
    [ -z "${SANITIZED:-}" ] || skip "a sanitizer cannot run under such a limit"
}

# limited OPTION VALUE COMMAND...: runs it under a ulimit.
limited() {
    (ulimit "$1" "$2" && exec "${@:3}")
}

# Runs llgrep as a user whom permissions bind. Neither its path nor ours need be open to that user.
unprivileged() {
    cp "$LLGREP" .llgrep
    if [ "$(id -u)" = 0 ]; then
        setpriv --reuid=65534 --regid=65534 --clear-groups ./.llgrep "$@"
    else
        ./.llgrep "$@"
    fi
}

# on_terminal SHELL-COMMAND: runs it under a pseudo-terminal.
on_terminal() {
    SHELL=/bin/sh script -qec "$1" /dev/null </dev/null
}

new_repository() {
    git init -q -b main .
    git config user.name test
    git config user.email test@example.invalid
}

commit_all() {
    git add -A
    git commit -qm change
}

# recipe HEADING: the first block of code under that heading.
recipe() {
    awk -v heading="### $1" '$0 == heading { found = 1 } found && /^```/ { if (open++) exit; next } open' "$ROOT/docs/ci.md"
}
