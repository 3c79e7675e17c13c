#!/usr/bin/env bash
# Usage: step.sh plan|build|run
# The steps of action.yml. They write only under RUNNER_TEMP, so the job's checkout stays clean.
set -euo pipefail

source_tree=$(cd "$(dirname "$0")/../../.." && pwd)
work=$RUNNER_TEMP/llgrep

fail() {
    echo "::error title=llgrep::$1"
    exit 2
}

# Names the cached program after its sources and the system whose libc it needs. GitHub's hashFiles
# cannot do this, because it reads only the workspace, and an action is unpacked elsewhere.
plan() {
    [ "$RUNNER_OS" = Linux ] || fail "This action needs a Linux runner, not $RUNNER_OS."
    cd "$source_tree"
    local hash
    hash=$(find -H Makefile src include /etc/os-release -type f -exec sha256sum {} + | LC_ALL=C sort | sha256sum)
    echo "key=llgrep-$(uname -m)-${hash%% *}" >>"$GITHUB_OUTPUT"
    echo "path=$work/bin" >>"$GITHUB_OUTPUT"
}

# PCRE2 is linked in, so a job that restores the program installs no package.
build() {
    unset CFLAGS CPPFLAGS LDFLAGS LDLIBS MAKEFLAGS # The job's flags are meant for its own code.
    sh "$source_tree/.ci/setup" all
    make -s -C "$source_tree" -j"$(nproc)" BUILD="$work/build" CFLAGS=-O2 "$work/build/llgrep-portable"
    install -D "$work/build/llgrep-portable" "$work/bin/llgrep"
}

run() {
    echo "$work/bin" >>"$GITHUB_PATH"
    # GitHub does not enforce `required`, and a misspelt input must not look like a gate that passed.
    [[ $LLGREP_ARGS == *[![:space:]]* ]] || fail "The input 'args' is empty. To only install llgrep, give --version."

    # xargs knows quotes and backslashes, and expands nothing. It does not start llgrep itself,
    # because it would change the exit status.
    local arguments
    xargs printf '%s\0' <<<"${LLGREP_ARGS//$'\\\n'/}" >"$work/arguments" ||
        fail "The input 'args' has a quote that does not close on its line."
    mapfile -d '' arguments <"$work/arguments"
    exec "$work/bin/llgrep" "${arguments[@]}" </dev/null
}

case ${1:-} in
plan) plan ;;
build) build ;;
run) run ;;
*) fail "Usage: step.sh plan|build|run" ;;
esac
