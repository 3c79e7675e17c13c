#!/usr/bin/env bats
# Each way of installing gives a program that works outside the checkout.

load ../cli/helpers

unset MAKEFLAGS MAKELEVEL CFLAGS

# works PREFIX: the program there searches, and has its manual and completions beside it.
works() {
    lines elsewhere/a.ll '%tmp1 %tmp1.i' '; %tmp1'
    exits 0 "$1/bin/llgrep" %tmp1 elsewhere/a.ll
    prints 'Lines Matching refs:%tmp1' '' '1 %tmp1 %tmp1.i'
    same "$(find "$1" -type f -name '*llgrep*' -size +0 | wc -l)" 5
}

# prints_listings PREFIX: this skips the rest of a test if LLVM's files are absent, so it comes last.
prints_listings() {
    needs "$SHARED/listings"
    cp -R "$SHARED/listings" listings
    chmod -R u+w listings
    local command name
    for command in 'refs:tmp1 setcc64.ll' '--compact full:tmp1 vdup.ll' '--compact --width=100 refs:tmp1 vbits.ll' \
        'refs:tmp3 vcgt.ll' '--compact full:tmp6 vec_shuffle.ll'; do
        name=${command##* }
        # shellcheck disable=SC2086
        (cd listings && "$1/bin/llgrep" $command) >listing
        awk 1 "listings/${name%.ll}.txt" | cmp listing -
    done
}

# A package is made from the objects of the main build, in the directory `made`.
reuse_build() {
    mkdir made
    cp -Rp "$(dirname "$LLGREP")"/{src,llgrep} made
}

@test "from the tarball, with CC, CFLAGS and LDFLAGS; and uninstall" {
    make -C "$ROOT" dist BUILD="$PWD/made"
    tar -xf made/llgrep-*.tar.gz
    git -c safe.directory='*' -C "$ROOT" ls-files -z >tracked
    same "$(cd llgrep-*/ && xargs -0 ls -d <../tracked 2>&1 >/dev/null)" ''
    # shellcheck disable=SC2016
    lines cc '#!/bin/sh' 'echo "$@" >>"$0.log"' 'exec gcc "$@"'
    chmod +x cc
    make -j2 -C llgrep-*/ install PREFIX="$PWD/my prefix" CC="$PWD/cc" CFLAGS=-O0 LDFLAGS=-Wl,-s
    grep -q -- '-O0.*-Wl,-s' cc.log
    run ! grep -e -Werror -e -O2 cc.log
    works "$PWD/my prefix"
    cp -R 'my prefix' kept
    make -C llgrep-*/ uninstall PREFIX="$PWD/my prefix"
    same "$(find 'my prefix' -type f)" ''
    rm -rf llgrep-*/
    prints_listings "$PWD/kept"
}

@test "from the portable tarball, which needs only libc and has PCRE2's licence" {
    reuse_build
    PCRE2_ARCHIVE=/nowhere.a exits 2 make -C "$ROOT" portable BUILD="$PWD/made"
    says "Give that file's path in PCRE2_ARCHIVE"
    PCRE2_LICENSE=/nowhere exits 2 make -C "$ROOT" portable BUILD="$PWD/made"
    says "Give that file's path in PCRE2_LICENSE"
    make -C "$ROOT" portable BUILD="$PWD/made"
    mkdir local
    tar -xf made/llgrep-*-linux-*.tar.gz -C local --strip-components=1
    rm -rf made
    # Before glibc 2.34, threads were a library of their own.
    same "$(readelf -d local/bin/llgrep | sed -n '/libpthread/d; /ld-linux/d; s/.*(NEEDED).*\[\(.*\)\]/\1/p')" libc.so.6
    grep -q 'University of Cambridge' local/share/doc/llgrep/LICENSE.pcre2
    works "$PWD/local"
    exits 0 local/bin/llgrep --format=grep --no-filename 'refs:/tmp\d\.i/' elsewhere/a.ll
    prints '1:%tmp1 %tmp1.i'
    prints_listings "$PWD/local"
}

@test "from the Debian package, which depends on PCRE2" {
    reuse_build
    make -j2 -C "$ROOT" deb BUILD="$PWD/made"
    [[ $(dpkg-deb -f made/llgrep_*.deb Depends) == *libpcre2-8-0* ]]
    mkdir -p root/var/lib/dpkg
    touch root/var/lib/dpkg/status
    PATH=$PATH:/usr/sbin:/sbin dpkg --root=root --log=dpkg.log --force-depends,not-root -i made/llgrep_*.deb
    works "$PWD/root/usr"
    (cd root/usr/share/doc/llgrep && grep -oP '\]\(\Kdocs/[\w.]+\.(md|svg)' README.md | xargs -n1 test -f)
    prints_listings "$PWD/root/usr"
}

@test "from a clone, with DESTDIR" {
    git -c safe.directory='*' clone -q --depth=1 "file://$ROOT" clone
    make -j2 -C clone install DESTDIR="$PWD/stage" PREFIX=/opt CFLAGS=-O0
    rm -rf clone
    works "$PWD/stage/opt"
    prints_listings "$PWD/stage/opt"
}

# tests/cli/git.bats has the cases of the hooks. Here they come from this repository, as a user gets them.
@test "pre-commit takes both hooks from a clone, with their default arguments" {
    export PRE_COMMIT_HOME=$BATS_TEST_TMPDIR/cache
    git -c safe.directory='*' clone -q --depth=1 "file://$ROOT" ../hooks
    new_repository
    lines .pre-commit-config.yaml 'repos:' "- repo: $BATS_TEST_TMPDIR/hooks" "  rev: $(git -C ../hooks rev-parse HEAD)" \
        '  hooks:' '  - id: llgrep-lint' '  - id: llgrep-forbid'
    pre-commit install
    lines a.ll '; RUN: opt -S %s | FileCheck %s' '; CHECK: ret' 'ret i8 0'
    exits 0 commit_all
    same "$(grep -c Passed <<<"$ERR")" 2
    printf '%s\n' '; CHEKC: ret' 'ret i8 undef' >>a.ll
    exits 1 commit_all
    says '[typo]'
    says 'ir:undef is forbidden'
}

@test "make says what is missing" {
    exits 2 make -C "$ROOT" BUILD="$PWD/made" CC=no-such-cc
    says 'needs a C compiler'
    exits 2 make -C "$ROOT" BUILD="$PWD/made" PKG_CONFIG=no-such-tool
    says 'needs pkg-config'
    PKG_CONFIG_LIBDIR=/nowhere exits 2 make -C "$ROOT" BUILD="$PWD/made"
    says 'needs PCRE2'
}
