"""Makes the migrations of docs/recipes.md, and has LLVM judge the files and run their tests."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random

from rewriting import LIT_CONFIG, passing_tests, respell_passes
from tools import BINDIR, DIFFERENT, EQUAL, REJECTED, compare_files, run, sample, search


@dataclass
class Migration:
    name: str
    edit: str
    query: str
    # This makes the same change with a regex. Without it, the migration may only delete lines that are `deletable`.
    imitate: Callable[[bytes], bytes] | None = None
    deletable: bytes = b""


def without_size(text: bytes) -> bytes:
    return re.sub(rb"(llvm\.lifetime[^(\n]*\()[ \t]*(?:i64|i32 |\{\{|\[\[)[^,\n]*,?[ \t]*", rb"\1", text)


def with_fneg(text: bytes) -> bytes:
    zero = rb"(?:-0\.[0e+]*|0x[HKLMR]?0*80+)"
    return re.sub(rb"fsub\s+((?:\w+\s+)*?)(\w+|<[^<>]*>)\s*(?:%s|<\s*(?:\w+\s+%s\s*,?\s*)+>)\s*,\s*" % (zero, zero),
                  lambda fsub: b" ".join([b"fneg", *fsub[1].split(), fsub[2], b""]), text)


MIGRATIONS = [
    Migration("poison", "--replace=poison", 'inst:"shufflevector _, pick(undef)" OR inst:"insertelement pick(undef)"',
              lambda text: text.replace(b"undef", b"poison")),
    Migration("lifetime", "--replace=", 'inst:"call|declare @llvm.lifetime.*(pick(_), _)"'
              ' OR inst:"call @llvm.lifetime.*(pick(i64 _))"', without_size),
    Migration("fneg", "--replace=fneg ${flags} ${x.type} ${x}", 'inst:"fsub -0.0, %x"', with_fneg),
    Migration("declarations", "--delete", "line(has(code:declare) unused:@*)", deletable=rb"declare|; Function Attrs:|\s"),
    Migration("attribute groups", "--delete", "unused:#*", deletable=rb"\s*attributes|\s"),
    Migration("dead checks", "--delete", "dead:*", deletable=rb".*\w(\{LITERAL\})?:"),
]

NEEDS_ALLOCA = b"llvm.lifetime.start/end can only be used on alloca or poison"
MOST_THINGS = "inst:/add|load|store|call|phi/ OR unused:%* OR defs:/[#!$].*/ OR line(defs:@* NOT code:define)"


def is_exact(migration: Migration, old: bytes, new: bytes) -> bool:
    if migration.imitate:
        return migration.imitate(old) == new or migration.imitate(old) == migration.imitate(new)
    kept = iter([*new.splitlines(), None])
    wanted = next(kept)
    for line in old.splitlines():
        if line == wanted:
            wanted = next(kept)
        elif not re.match(migration.deletable, line):
            return False
        elif wanted and line.startswith(wanted) and re.match(rb"\s*[;#]", line[len(wanted):]):
            wanted = next(kept)  # Only a comment after some code has gone.
    return wanted is None


def complaint(path: Path) -> bytes:
    """Why LLVM rejects the file, or nothing."""
    command = ["llvm-as", "-disable-output"] if path.suffix == ".ll" else ["llc", "-run-pass=none", "-o", os.devnull]
    result = run(BINDIR / command[0], *command[1:], path)
    return result.stderr + b"\n" if result.returncode != 0 else b""


def is_runnable(text: bytes) -> bool:
    return len(text) < 50000 and text.count(b"RUN:") <= 4 and re.search(rb"RUN: *(opt|llc) .*FileCheck", text) is not None


def check_migration(llgrep: str, corpus: Path, migration: Migration, count: int, most_tests: int) -> bool:
    files = search(llgrep, "-l", "--with-checks", migration.query, corpus).decode().splitlines()
    with tempfile.TemporaryDirectory() as directory, ThreadPoolExecutor(os.cpu_count()) as pool:
        root, tests = Path(directory) / "files", Path(directory) / "tests"
        root.mkdir()
        tests.mkdir()
        originals = {root / str(file.relative_to(corpus)).replace("/", "-"): file
                     for file in map(Path, Random(1).sample(files, min(count, len(files))))}
        for copy, file in originals.items():
            shutil.copyfile(file, copy)
        refusals = run(llgrep, "--write", "--with-checks", migration.edit, migration.query, root).stderr
        changed = [copy for copy, file in originals.items() if copy.read_bytes() != file.read_bytes()]
        inexact = [copy for copy in changed if not is_exact(migration, originals[copy].read_bytes(), copy.read_bytes())]
        rejected = {copy: why for copy, why in zip(changed, pool.map(complaint, changed)) if why}
        spoilt = [copy for copy, why in zip(rejected, pool.map(complaint, map(originals.__getitem__, rejected))) if not why]
        excused = [copy for copy in spoilt if NEEDS_ALLOCA in rejected[copy]]
        spoilt = [copy for copy in spoilt if copy not in excused]

        (tests / "lit.cfg").write_text(LIT_CONFIG)
        runnable = [copy for copy in changed
                    if copy not in rejected and copy.suffix == ".ll" and is_runnable(originals[copy].read_bytes())]
        for copy in runnable[:most_tests]:
            (tests / copy.name).write_bytes(respell_passes(originals[copy].read_bytes()))
        before = passing_tests(tests)
        for test in tests.glob("*.ll"):
            test.unlink()
        for name in before:
            (tests / name).write_bytes(respell_passes((root / name).read_bytes()))
        broken = before - passing_tests(tests)
    print(f"Migration, {migration.name}: {len(changed)} of {len(originals)} files changed, "
          f"{len(re.findall(rb'(?m)^llgrep: (?!note)', refusals))} refusals; {len(changed) - len(rejected)} accepted by LLVM; "
          f"{len(before) - len(broken)} of {len(before)} tests still pass")
    if excused:
        print(f"  {len(excused)} files pass a cast to llvm.lifetime, which LLVM mends only in the form with a size")
    for what, names in ("no longer accepted", [copy.name for copy in spoilt]), \
                       ("changed elsewhere", [copy.name for copy in inexact]), ("fail", sorted(broken)):
        if names:
            print(f"  {what}:", *names)
    return len(changed) * 2 >= len(originals) > 0 and not spoilt and not inexact


def check_migrations(llgrep: str, corpus: Path, count: int) -> bool:
    return all([check_migration(llgrep, corpus, migration, count, count // 2) for migration in MIGRATIONS])


def check_deletions(llgrep: str, corpus: Path, count: int) -> bool:
    """Asks for the deletion of most things. What llgrep leaves of a file must be one that LLVM can parse."""
    def parses(path: Path) -> bool:
        return run(BINDIR / "llvm-as", "-disable-output", "-disable-verify", path).returncode == 0

    def compare(file: Path) -> tuple[str, int]:
        with tempfile.TemporaryDirectory() as directory:
            copy = Path(shutil.copyfile(file, Path(directory) / file.name))
            run(llgrep, "--write", "--delete", MOST_THINGS, copy)
            if parses(copy):
                return EQUAL, file.read_bytes().count(b"\n") - copy.read_bytes().count(b"\n")
        if not parses(file):
            return REJECTED, 0
        print(f"{file}: LLVM cannot parse it after the deletions")
        return DIFFERENT, 0

    return compare_files("Deleted lines", compare, sample(corpus, "*.ll", count))
