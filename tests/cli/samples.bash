# Samples of edits, in which «old|new» is what is to change. A line that opens with ✂ is to go,
# and ⏎ is a line end.
# shellcheck shell=bash

export LC_ALL=C.UTF-8

# edits ARGUMENT... -- LINE...: the edit makes those changes to $FILE, and exits with $STATUS or 0.
edits() {
    local file=${FILE:-a.ll} arguments=()
    while [ "$1" != -- ]; do
        arguments+=("$1")
        shift
    done
    printf '%s\n' "${@:2}" | sed 's/^✂//; s/«\([^|]*\)|[^»]*»/\1/g; s/⏎/\n/g' >"$file"
    exits "${STATUS:-0}" llgrep --write "${arguments[@]}" "$file"
    same "$(<"$file")" "$(printf '%s\n' "${@:2}" | sed '/^✂/d; s/«[^|]*|\([^»]*\)»/\1/g; s/⏎/\n/g')"
}
