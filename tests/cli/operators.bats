#!/usr/bin/env bats
# AND, OR, NOT, func() and line(), and queries that are wrong.

load helpers

@test "operators work per file, and the rows are those that made the query true" {
    lines a.ll a b c
    finds '1 2' 'a b' a.ll
    finds '' 'a AND z' a.ll
    finds '1 3' 'a OR z OR c' a.ll
    finds '3' 'a z OR c' a.ll
    finds '' 'z (a OR c)' a.ll
    finds '2' 'b NOT z' a.ll
    finds '3' 'c OR NOT a' a.ll
    finds '1' 'NOT run:*' a.ll
    finds '2 3' -e b -e c a.ll
    finds '1 3' 'line(NOT b)' a.ll
    finds '' 'line(a b)' a.ll
}

@test "an empty file can hold without a row" {
    touch a.ll
    exits 0 llgrep -l 'NOT run:*'
    prints a.ll
    finds '' '/^/' a.ll
}

@test "function bounds do not depend on layout" {
    local file=$ROOT/tests/cases/tricky.ll
    finds '27 40 50 54 68 74' 'func(NOT code:nothing)' "$file"
    finds '41 47' 'func(defs:@split code:ret)' "$file"
    finds '' 'func(refs:@after)' "$file"
    lines a.ll 'define void @a() prologue %T { i8 1 } personality {}* null !x !{} {' 'ret void }define void @b() {' \
        'unreachable define void @c() prefix <{ i8 }> <{ i8 1 }> { resume }' '@g = global {} {}'
    finds '1 2' 'func(defs:@a code:ret)' a.ll
    finds '2 3' 'func(defs:@b code:unreachable NOT code:resume)' a.ll
    finds '3' 'func(defs:@c code:resume NOT refs:@g)' a.ll
}

@test "which comments belong to a function" {
    lines a.ll '; x' '@g = global i8 0 ; x' '; x' '' 'define void @a() {' '; x' '} ; x' '; x' '' '; x' \
        'define void @b() {' '}' '; x' 'define void @c() {' '}' '' '; x' '!0 = !{}' '; x'
    finds '3 5 6 7 8' 'func(defs:@a x)' a.ll
    finds '10 11' 'func(defs:@b x)' a.ll
    finds '13 14 19' 'func(defs:@c x)' a.ll
}

@test "run: and path: stay file-wide in func()" {
    lines a.ll '; RUN: opt -a -b' '@g = global i8 0' 'define void @f() { ret void }' 'define void @h() {}'
    finds '1 3' 'func(run:-a path:a.ll code:ret)' a.ll
    finds '1 3' 'func(line(run:-a run:-b) code:ret)' a.ll
    finds '' 'func(NOT run:-a)' a.ll
    finds '4' 'func(NOT code:ret)' a.ll
}

@test "a bad query gets its cause and a caret" {
    exits 2 llgrep 'é code:a ref:b'
    same "$ERR" "llgrep: bad query: unknown field 'ref:'; did you mean 'refs:'? To search for the text, put it between double quotes
  é code:a ref:b
           ^"
    refuses 'missing closing parenthesis' 'code:/a(b/'
    says $'\n           ^'
}

@test "each kind of bad query" {
    refuses 'quote is never closed' 'code:"a b'
    refuses '( is never closed' 'func(a b'
    refuses '( is never closed' '@f('
    refuses 'a blank ends the term' 'call void @f(i32 %x)'
    refuses ') closes nothing' 'a)'
    refuses 'no closing /' '/a'
    refuses '-i or (?i)' '/a/i'
    refuses 'expected a term' 'a OR'
    refuses 'expected a term' 'AND a'
    refuses 'needs a value' 'refs: a'
    refuses 'one value' 'refs:(a OR b)'
    refuses 'after the sigil' '%'
    refuses 'is empty' ' '
    refuses "did you mean 'func('" 'function(code:a)'
    refuses 'never matches a comment' 'code:"a ; b"'
    refuses 'UTF' '/(*UTF)a/'
}

@test "a regex habit is an error that shows the regex" {
    refuses "needs quotes, as in 'inst:\"*.a|*.b\"'" 'inst:*.a|*.b'
    refuses 'code:/a|b/' 'code:a|b'
    refuses 'refs:/%tmp[0-9]/' '%tmp[0-9]'
    refuses 'full:/tmp\d/' 'tmp\d'
    refuses 'full:/^define/' '^define'
    refuses 'write OR' 'a || b'
}

@test "bare words after a field run, with a hint" {
    lines a.ll 'br i1 undef'
    exits 0 llgrep 'code:br i1 undef' a.ll
    says "'code:\"br i1 undef\"'"
    exits 1 llgrep 'br or undef' a.ll
    says 'the operators are'
    exits 0 llgrep 'code:br AND i1 undef' a.ll
    same "$ERR" ''
}

@test "a query may be 64 KiB long and 64 deep, and no more" {
    lines a.ll a
    local open close
    open=$(printf '(%.0s' {1..64}) close=$(printf ')%.0s' {1..64})
    finds 1 "${open}a$close" a.ll
    refuses '64 deep' "(${open}a$close)" a.ll
    refuses '64 deep' "$(printf 'NOT %.0s' {1..9000})a" a.ll
    exits 0 llgrep -q "$(printf '%65536s' a)" a.ll
    refuses '64 KiB' "$(printf '%65537s' a)" a.ll
}

@test "only what run: matches is file-wide in func()" {
    lines a.ll '; RUN: opt -a -b' '@x = global i8 0' 'define void @f() {' '}' '' 'define void @g() {' 'ret' '}'
    finds '5 6 7 8' 'func(line(NOT run:zzz) defs:@g)' a.ll
    finds '1 6' 'func(line(run:-a run:-b) defs:@g)' a.ll
    finds '1 6' 'func(line(run:-a full:opt) defs:@g)' a.ll
    finds '1 3' 'func(line(run:-a OR code:zzz) defs:@f)' a.ll
    finds '' 'func(func(run:-a code:ret) defs:@f)' a.ll
    finds '1 6 7' 'func(func(run:-a code:ret) defs:@g)' a.ll
}

@test "a term that no text can match is a bad query" {
    lines t.ll '@g = global i8 undef'
    local query
    for query in @a,@g '@g,' 'refs:a,g' '@a;@g' @a+@g '@g()' %g: %%g "refs:'@g'" '%a=%b'; do
        refuses 'a name cannot go on with' --forbid "$query" t.ll
    done
    refuses 'typographic quote' --forbid 'code:“undef”' t.ll
    refuses 'typographic quote' --forbid "refs:‘@g’" t.ll
    refuses 'U+00A0' --forbid $'code:"i8\xc2\xa0undef"' t.ll
    refuses 'U+200B' --forbid $'@g\xe2\x80\x8b' t.ll
    refuses 'only ASCII' --forbid 'code:–1' t.ll
    refuses 'no single quotes' --forbid "ir:'undef'" t.ll
    refuses 'only a number follows #' --forbid 'refs:#dbg_value' t.ll
    refuses 'a prefix has only' --forbid dead:CHECK: t.ll
    refuses 'a prefix has only' --forbid dead:A,B t.ll
    exits 0 llgrep --forbid '“undef”' t.ll
    says 'are searched for too'
    lines t.ll '@"a,@g" %"pair<a,b>" @"f@4" @"é" c"“"'
    for query in '@"a,@g"' '%pair<a,b>' @f@4 @é 'code:c"“"' 'full:/“/'; do
        finds 1 "$query" t.ll
    done
}

@test "a regex that needs a line end is a bad query" {
    lines t.ll 'invoke to' 'unwind @"a\0Ab"'
    local atom field
    for atom in '\n' '\r?\n' '\x0a' '\x{A}' '\012' '\cJ' '[\n]' '[\r\n]+' '\R' '(\n|\r\n)' '\n{1,}' '(?=\n)' '(?<x>\n)'; do
        refuses 'the regex needs a line end' "code:/invoke.*$atom.*unwind/" t.ll
    done
    for field in full check run comment ir; do
        refuses 'needs a line end' "$field:/a\\nb/" t.ll
    done
    for atom in '[^\n]' '\n? ' '(\n| )' '(?!\n) ' '[\s\n]' '\n* '; do
        finds 1 "code:/invoke${atom}to/" t.ll
    done
    finds 2 'refs:/a\nb/' t.ll
}

@test "the lines of a query are joined by AND, with a hint" {
    lines t.ll '@g = global i8 undef'
    exits 0 llgrep --forbid $'@a\n@g' t.ll
    says 'hint: the lines of a query are joined by AND'
    exits 0 llgrep -c $'@a OR\n@g\nAND code:i8\n' t.ll
    same "$ERR" ''
}

@test "the evaluator agrees with a plain model of the query language" {
    python3 "$ROOT/tests/cli/model.py"
}

@test "no hint or suggestion is given where it would be wrong" {
    lines a.ll '%z = add i32 1, 2'
    finds 1 'line(inst:add %z)' a.ll
    same "$ERR" ''
    finds 1 'path:*.ll add' a.ll
    same "$ERR" ''
    finds 1 'code:add %z' a.ll
    says 'is a term of its own'
    refuses "unknown field 'foo:'; --help lists the fields." foo:bar a.ll
}
