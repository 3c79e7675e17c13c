#!/usr/bin/env bats
# Each way of installing gives a program that works outside the checkout.

load ../cli/helpers

unset MAKEFLAGS MAKELEVEL CFLAGS

works() {
    lines elsewhere/a.ll '%tmp1 %tmp1.i' '; %tmp1'
    exits 0 "$1/bin/llgrep" %tmp1 elsewhere/a.ll
    prints 'Lines Matching refs:%tmp1' '' '1 %tmp1 %tmp1.i'
    same "$(find "$1" -type f -name '*llgrep*' -size +0 | wc -l)" 5
}

@test "from the tarball, with CC, CFLAGS and LDFLAGS; and uninstall" {
    make -C "$ROOT" dist BUILD="$PWD/made"
    tar -xf made/llgrep-*.tar.gz
    # shellcheck disable=SC2016
    lines cc '#!/bin/sh' 'echo "$@" >>"$0.log"' 'exec gcc "$@"'
    chmod +x cc
    make -j2 -C llgrep-*/ install PREFIX="$PWD/my prefix" CC="$PWD/cc" CFLAGS=-O0 LDFLAGS=-Wl,-s
    grep -q -- '-O0.*-Wl,-s' cc.log
    run ! grep -e -Werror -e -O2 cc.log
    works "$PWD/my prefix"
    make -C llgrep-*/ uninstall PREFIX="$PWD/my prefix"
    same "$(find 'my prefix' -type f)" ''
}

@test "from the Debian package, which depends on PCRE2" {
    mkdir made
    cp -Rp "$(dirname "$LLGREP")"/{src,llgrep} made
    make -j2 -C "$ROOT" deb BUILD="$PWD/made"
    [[ $(dpkg-deb -f made/llgrep_*.deb Depends) == *libpcre2-8-0* ]]
    mkdir -p root/var/lib/dpkg
    touch root/var/lib/dpkg/status
    PATH=$PATH:/usr/sbin:/sbin dpkg --root=root --log=dpkg.log --force-depends,not-root -i made/llgrep_*.deb
    works "$PWD/root/usr"
}

@test "from a clone, with DESTDIR" {
    git -c safe.directory='*' clone -q "file://$ROOT" clone
    make -j2 -C clone install DESTDIR="$PWD/stage" PREFIX=/opt CFLAGS=-O0
    rm -rf clone
    works "$PWD/stage/opt"
}

@test "make says what is missing" {
    exits 2 make -C "$ROOT" BUILD="$PWD/made" CC=no-such-cc
    says 'needs a C compiler'
    exits 2 make -C "$ROOT" BUILD="$PWD/made" PKG_CONFIG=no-such-tool
    says 'needs pkg-config'
    PKG_CONFIG_LIBDIR=/nowhere exits 2 make -C "$ROOT" BUILD="$PWD/made"
    says 'needs PCRE2'
}
