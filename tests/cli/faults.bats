#!/usr/bin/env bats
# Whatever goes wrong: the right answer, or a clear message and status 2.

load helpers

sample() {
    lines t/a.ll %x
    lines t/victim.ll %x
    lines t/z.ll %x
}

@test "a missing file is an error, and the others are still searched" {
    sample
    exits 2 llgrep -l %x t/a.ll gone t/z.ll
    prints t/a.ll t/z.ll
    same "$ERR" 'llgrep: gone: No such file or directory'
}

@test "a file that vanishes, cannot be read, or turns into a pipe" {
    sample
    FAULT=vanish exits 2 llgrep-faulty -l %x t
    prints t/a.ll t/z.ll
    says 't/victim.ll: No such file'
    sample
    FAULT=io exits 2 llgrep-faulty -l %x t
    prints t/a.ll t/z.ll
    says 't/victim.ll: Input/output error'
    FAULT=pipe exits 0 timeout 20 llgrep-faulty -l %x t
    prints t/a.ll t/z.ll
}

@test "a file that grows or shrinks while it is read" {
    { echo %x && yes '; filler' | head -n 100000; } >victim.ll
    FAULT=grow exits 0 llgrep-faulty --format=grep '%x OR %late'
    prints victim.ll:1:%x victim.ll:100002:%late
    FAULT=shrink exits 0 llgrep-faulty --format=grep '%x OR %late'
    prints victim.ll:1:%x
    [ ! -s victim.ll ]
}

@test "a short read is not the end of a file" {
    lines victim.ll '; a long way down' %x
    FAULT=short exits 0 llgrep-faulty --format=grep %x
    prints victim.ll:2:%x
    FAULT=short exits 1 llgrep-faulty --forbid --files-from=- %x <<<victim.ll
}

@test "no permission" {
    sample
    lines t/d/b.ll %x
    chmod 0 t/victim.ll t/d
    exits 2 unprivileged -l %x t
    chmod 755 t/d
    prints t/a.ll t/z.ll
    same "$ERR" $'llgrep: t/d: Permission denied\nllgrep: t/victim.ll: Permission denied'
}

@test "link loops and broken links" {
    lines t/d/a.ll %x
    ln -s .. t/d/up
    ln -s self t/self
    ln -s gone t/broken.ll
    ln -s gone t/other
    exits 0 llgrep -l %x t
    exits 2 llgrep --follow -l %x t
    prints t/d/a.ll
    says 't/d/up: link loop'
    says 't/self: Too many'
    says 't/broken.ll: No such'
}

@test "a named pipe is passed over in a walk, and read when named" {
    sample
    mkfifo t/pipe.ll
    exits 0 timeout 20 llgrep -l %x t
    prints t/a.ll t/victim.ll t/z.ll
    echo %x >t/pipe.ll &
    exits 0 timeout 20 llgrep -c %x t/pipe.ll
    prints 1
}

@test "a path longer than PATH_MAX" {
    local name path=''
    name=$(printf 'd%.0s' {1..200})
    (for _ in {1..30}; do mkdir "$name" && cd "$name"; done && echo %x >a.ll)
    for _ in {1..30}; do path+=$name/; done
    exits 0 llgrep -l %x
    prints "${path}a.ll"
    refuses 'File name too long' %x "${path}a.ll"
}

@test "few file descriptors" {
    needs_no_sanitizer
    local i
    for i in {1..60}; do lines "t/$i/a.ll" %x; done
    exits 0 limited -n 12 llgrep -j16 -l %x t 3>&- 4>&-
    same "$(wc -l <<<"$OUT")" 60
    lines t/1/2/3/4/5/6/7/8/9/10/11/12/a.ll %x
    exits 2 limited -n 12 llgrep -l %x t
    says 'Too many open files'
}

@test "descriptors pass between the threads that read files and the one that opens directories" {
    local i
    for i in {1..40}; do
        mkdir -p "t/$i/empty"{1..100}
        echo %x | tee "t/$i/"{1..100}.ll >/dev/null
    done
    exits 0 llgrep -j16 -l %x t
    same "$(wc -l <<<"$OUT")" 4000
}

@test "threads that cannot start" {
    sample
    FAULT=threads exits 0 llgrep-faulty -j8 -l %x t
    prints t/a.ll t/victim.ll t/z.ll
}

@test "no JIT" {
    FAULT=jit exits 0 llgrep-faulty --version
    says 'without JIT'
    local query='refs:/tmp\d+/ OR full:tmp* OR run:-check-prefixes' file=$ROOT/tests/cases/tricky.ll
    FAULT=jit exits 0 llgrep-faulty --json "$query" "$file"
    prints "$(llgrep --json "$query" "$file")"
    finds 29 'code:/(*NO_JIT)tmp10 =/' "$file"
}

@test "any one allocation may fail" {
    sample
    lines t/a.ll '; RUN: FileCheck' 'define void @f(i8 %x) {}'
    printf '%%x\r' >t/cr.ll
    iconv -t UTF-16 t/z.ll >t/wide.ll
    local step
    for ((step = 1; ; step++)); do
        rm -f fault-reached
        FAULT=memory FAULT_AT=$step run llgrep-faulty -j1 --json 'func(unused:%x) OR dead:* OR %x' t
        [ -e fault-reached ] || break
        same "$status" 2
        [[ $output == *memory* ]]
    done
    ((step > 30))
    same "$status" 0
}

@test "a file too large for memory, or for the limit, is refused by name" {
    needs_no_sanitizer
    sample
    truncate -s 1G t/big.ll
    truncate -s 2G t/huge.ll
    exits 2 limited -v 300000 llgrep -l '%x NOT %y' t
    prints t/a.ll t/victim.ll t/z.ll
    same "$ERR" $'llgrep: t/big.ll: not enough memory to read it\nllgrep: t/huge.ll: too large: the limit is 2 GiB for what must be searched in one piece'
    exits 2 limited -v 300000 llgrep -l %x t
    says 't/big.ll: not enough memory'
    exits 2 limited -v 300000 llgrep %x /dev/zero
    says '/dev/zero: not enough memory'
    exits 2 limited -v 30000 llgrep "$(printf '(%.0s' {1..65000})"
    says '64 deep'
}

# bats test_tags=slow
@test "an endless stream is refused at the limit" {
    needs_no_sanitizer
    refuses '<stdin>: too large' %x - </dev/zero
}

@test "a regex that backtracks without end names the file and the line" {
    lines a.ll 'ok' "; RUN: $(printf 'a%.0s' {1..60})!"
    lines b.ll aaa
    exits 2 llgrep -l '/(a+)+$/'
    prints b.ll
    says 'a.ll:2: PCRE2 gave up: match limit exceeded'
    refuses 'a.ll:2: PCRE2 gave up' 'NOT run:/(a+)+$/'
    FAULT=jit exits 2 llgrep-faulty '/(a+)+$/'
    says 'a.ll:2: PCRE2 gave up'
}

@test "the JIT stack grows, up to its limit" {
    printf '%0200000d\n' 0 >a.ll
    exits 0 llgrep -c '/^(0|1x)*$/' a.ll
    printf '%09000000d\n' 0 >a.ll
    refuses 'a.ll:1: PCRE2 gave up' -c '/^(0|1x)*$/' a.ll
}

@test "a failed write" {
    sample
    exits 2 sh -c 'llgrep %x t >/dev/full'
    says 'cannot write to standard output: No space left'
    exits 2 sh -c 'llgrep --help >&-'
    says 'cannot write'
    seq -f '%%x %g' 9999 >t/a.ll
    echo old >golden
    exits 2 limited -f 4 llgrep --update --check=golden %x t
    says 'File too large'
    same "$(cat golden)" old
}

@test "a reader that stalls gets everything, in order" {
    local i
    for i in {10..49}; do seq -f "%%x $i %0100g" 3000 >"$i.ll"; done
    same "$(llgrep -j4 --format=grep --no-filename %x | { sleep 0.5 && cut -d: -f2; } | cksum)" "$(cat ./*.ll | cksum)"
}
