"""Has LLVM judge --rename, and `git apply` and `patch` judge the diffs."""

import functools
import random
import re
import shutil
import subprocess
import tempfile
from collections.abc import Collection
from pathlib import Path

from tools import BINDIR, DIFFERENT, EQUAL, REJECTED, compare_files, run, sample, search, search_json

MARK = b"_rn"
LIT_CONFIG = f"""import lit.formats
config.name = "renamed"
config.suffixes = [".ll"]
config.test_format = lit.formats.ShTest()
config.environment["PATH"] = "{BINDIR}:/usr/bin:/bin"
config.substitutions.append((" -instcombine ", " '-passes=instcombine<no-verify-fixpoint>' "))
"""
RENAMES = [("%i$1", r"refs:/%tmp(\d+)/"), ("%val.x", "refs:%x")]
EDITS = [("--replace=poison", "ir:undef"), ("--replace=", "--with-checks", "code:nsw OR code:inbounds"),
         ("--rename=$0.new", "refs:%tmp* OR defs:@*"), ("--fix", "lint:*"), ("--replace=a\n$1", "full:/ret( .*)?$/")]


def copy_files(files: list[Path], directory: Path) -> list[Path]:
    directory.mkdir()
    return [Path(shutil.copy(file, directory / f"{i}{file.suffix}")) for i, file in enumerate(files)]


def nameless_module(path: Path) -> bytes | None:
    bitcode = run(BINDIR / "llvm-as", "-o", "-", feed=path.read_bytes())
    if bitcode.returncode != 0:
        return None
    return run(BINDIR / "opt", "-S", "-discard-value-names", feed=bitcode.stdout).stdout.replace(MARK, b"")


def check_renamed_modules(llgrep: str, corpus: Path, count: int) -> bool:
    files = sample(corpus, "*.ll", count)
    with tempfile.TemporaryDirectory() as directory:
        copies = dict(zip(files, copy_files(files, Path(directory) / "copy")))
        for copy in copies.values():  # without RUN lines, no check keeps a name from changing
            copy.write_bytes(copy.read_bytes().replace(b"RUN:", b"OFF:"))
        run(llgrep, "--write", f"--rename=$0{MARK.decode()}", r"refs:/%\D.*/", directory)

        def compare(file: Path) -> tuple[str, int]:
            if (before := nameless_module(file)) is None:
                return REJECTED, 0
            if before != nameless_module(copies[file]):
                print(f"{file}: the module differs after its values are renamed")
                return DIFFERENT, 0
            return EQUAL, copies[file].read_bytes().count(MARK)

        return compare_files("Renamed locals and types", compare, files)


def passing_tests(directory: Path, names: Collection[str] = ()) -> set[str]:
    """Runs the tests that have those names, or all of them."""
    result = run(BINDIR / "lit", *([directory / name for name in sorted(names)] or [directory]))
    return set(re.findall(r"^PASS: renamed :: (\S+)", result.stdout.decode(), re.MULTILINE))


def check_renamed_tests(llgrep: str, corpus: Path, count: int) -> bool:
    tests = corpus / "Transforms" / "InstCombine"
    query = " OR ".join(query for _, query in RENAMES)
    with tempfile.TemporaryDirectory() as directory:
        root = Path(directory)
        files = search(llgrep, "-l", query, tests).decode().splitlines()
        files = random.Random(1).sample(files, min(count, len(files)))
        for file in files:
            shutil.copy(file, root / str(Path(file).relative_to(tests)).replace("/", "-"))
        (root / "lit.cfg").write_text(LIT_CONFIG)
        before = passing_tests(root)
        for new, names in RENAMES:
            run(llgrep, "--write", f"--rename={new}", names, root)
        broken = before - passing_tests(root, before)
        left = len(search(llgrep, "-l", query, root).splitlines())
    print(f"InstCombine, {len(files)} tests with %tmpN or %x: {len(files) - left} wholly renamed; "
          f"of the {len(before)} that passed, {len(broken)} fail", *sorted(broken))
    return len(before) > 0 and not broken and left * 10 <= len(files)


@functools.cache
def pass_names() -> set[bytes]:
    return set(re.findall(rb"^  ([a-z][\w-]+)", run(BINDIR / "opt", "--print-passes").stdout, re.MULTILINE))


def respell_passes(text: bytes) -> bytes:
    """Spells the passes of a test's `opt` commands as LLVM 22 does."""
    def respell(command: re.Match[bytes]) -> bytes:
        words = command[0].split()
        named = [word for word in words if word.startswith(b"-") and word.lstrip(b"-") in pass_names()]
        pipeline = [b"-passes=" + b",".join(word.lstrip(b"-") for word in named)] if named else []
        return b" ".join([word for word in words if word not in named] + pipeline) + b" "

    return re.sub(rb"RUN: *opt [^|\n\\]*(?=\|)", respell, text)


def runnable_tests(corpus: Path, count: int) -> list[tuple[Path, bytes]]:
    """Samples small tests that run `opt` or `llc` into FileCheck."""
    tests: list[tuple[Path, bytes]] = []
    for file in sample(corpus, "*.ll", 4 * count):
        text = file.read_bytes()
        if len(text) < 20000 and text.count(b"RUN:") <= 4 and re.search(rb"RUN: *(opt|llc) .*FileCheck", text):
            tests.append((file, respell_passes(text)))
    return tests[:count]


def plain_globals() -> str:
    """A query for the globals whose names mean nothing to LLVM: no intrinsic, library function or personality."""
    table = (BINDIR.parent / "include/llvm/Analysis/TargetLibraryInfo.td").read_text()
    library = re.findall(r'TargetLibCall<\s*"(\w+)"', table)
    assert "sqrt" in library
    return rf"defs:/@(?!llvm\.|.*(?:personality|[hH]andler)|(?:{'|'.join(library)})$)(\D.*)/"


def check_renamed_globals(llgrep: str, corpus: Path, count: int) -> bool:
    """Renames every global of the tests that pass. None may fail then, and most globals must have been renamed."""
    with tempfile.TemporaryDirectory() as directory:
        root = Path(directory)
        for file, text in runnable_tests(corpus, count):
            (root / str(file.relative_to(corpus)).replace("/", "-")).write_bytes(text)
        (root / "lit.cfg").write_text(LIT_CONFIG)
        before = passing_tests(root)
        for file in root.glob("*.ll"):
            if file.name not in before:
                file.unlink()
        query = plain_globals()
        total = len(search_json(llgrep, query, root))
        run(llgrep, "--write", "--rename=rn_$1_rn", query, root)
        renamed = len(search_json(llgrep, "defs:@*rn_*_rn", root))
        broken = before - passing_tests(root)
    print(f"Tests of opt and llc, {renamed} of {total} globals renamed: "
          f"of the {len(before)} that passed, {len(broken)} fail", *sorted(broken))
    return len(before) > 0 and not broken and renamed * 4 >= total * 3


def save_oddly(rng: random.Random, path: Path) -> None:
    text = path.read_bytes().decode(errors="replace")
    text = text.replace("\n", rng.choice(["\n", "\n", "\r\n", "\r"]))
    text = text.rstrip() if rng.random() < 0.3 else text
    path.write_bytes(text.encode(rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])))


def contents(directory: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in directory.iterdir()}


def check_diffs(llgrep: str, corpus: Path, count: int) -> bool:
    rng = random.Random(1)
    changed = wrong = 0
    for arguments in EDITS:
        with tempfile.TemporaryDirectory() as directory:
            written = Path(directory) / "written"
            for copy in copy_files(sample(corpus, "*.ll", count) + sample(corpus, "*.mir", count // 10), written):
                save_oddly(rng, copy)
            before = contents(written)
            diff = subprocess.run([llgrep, *arguments], cwd=written, capture_output=True, check=False).stdout
            applied = []
            for tool in ["git", "apply", "--whitespace=nowarn"], ["patch", "-sp1"]:
                patched = Path(shutil.copytree(written, Path(directory) / tool[0]))
                subprocess.run(tool, input=diff, cwd=patched, check=True)
                applied.append(contents(patched))
            run(llgrep, "--write", *arguments, written)
            after = contents(written)
            changed += sum(before[name] != after[name] for name in before)
            wrong += sum(result != after for result in applied) + (before == after)
    print(f"Diffs against --write, {changed} changed files in several encodings: {wrong} disagreements")
    return wrong == 0
