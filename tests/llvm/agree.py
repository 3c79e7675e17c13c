"""Compares llgrep with LLVM's own tools: definitions with llvm-as, and directives with FileCheck."""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BINDIR = Path(subprocess.check_output(["llvm-config", "--bindir"], text=True).strip())

# llvm-dis prints one entity a line, so its output needs no lexer.
NAME = rb'(@"[^"]*"|@[-$.\w]+)'
DEFINITION = re.compile(rb"^(?:" + NAME + rb" = |(?:define|declare) [^@\n]*" + NAME + rb"\()", re.MULTILINE)

OPTION_SETS = ["", "--check-prefix=A", "-check-prefixes=A,A-B,c_1 --allow-unused-prefixes",
               "--check-prefix CHECK --comment-prefixes=OFF,RUN"]
HEADS = ["CHECK", "A", "A-B", "c_1", "XA", "X-A", "X.A", "check", "COM: CHECK", "COM: A", "COM-NOT: A",
         "XCOM: CHECK", "OFF: CHECK", "NOTE: A", "CHECK-A"]
TAILS = [":", " :", "-NOT:", "-DAG:", "-LABEL:", "-NEXT:", "-SAME:", "-EMPTY:", "-COUNT-2:", "-FOO:",
         "-NOT{LITERAL}:", "{ LITERAL }:", "{OTHER}:", "_NOT:"]


def run(*command: str | Path, feed: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, input=feed, capture_output=True, check=False)


def search(llgrep: str, *arguments: str | Path, feed: bytes = b"") -> bytes:
    result = run(llgrep, *arguments, feed=feed)
    if result.returncode > 1:
        sys.exit(result.stderr.decode())
    return result.stdout


def canonical(name: bytes) -> bytes:
    """LLVM quotes a name that has a $, and doubles a backslash; llgrep does neither."""
    name = re.sub(rb"\\\\|\\[0-9A-F]{2}", lambda escape: escape[0].replace(b"\\\\", b"\\5C"), name)
    return re.sub(rb'^@"([-$._a-zA-Z][-$.\w]*)"$', rb"@\1", name)


def compare_definitions(llgrep: str, path: Path) -> tuple[str, int]:
    """Returns the outcome, and how many of LLVM's definitions llgrep has too."""
    bitcode = run(BINDIR / "llvm-as", path, "-o", "-")
    text = run(BINDIR / "llvm-dis", "-o", "-", feed=bitcode.stdout) if bitcode.returncode == 0 else bitcode
    if text.returncode != 0:
        return "rejected by LLVM", 0
    theirs = {canonical(match[1] or match[2]) for match in DEFINITION.finditer(text.stdout)}
    ours = {line.split(b" ", 1)[1] for line in search(llgrep, "--format=names", "defs:@*", path).splitlines()}
    if b'@""' in ours:  # LLVM takes an empty name for none, and gives the global a number
        ours, theirs = ({name for name in names if not re.fullmatch(rb'@""|@\d+', name)} for names in (ours, theirs))
    if ours == theirs:
        return "equal", len(ours)
    # LLVM renames, replaces or drops old intrinsics as it reads them.
    differing = {name for name in ours ^ theirs if not re.match(rb'@"?(llvm\.|clang\.arc\.use)', name)}
    if differing:
        print(f"{path}: only llgrep has {sorted(differing & ours)}; only LLVM has {sorted(differing & theirs)}")
    return "DIFFERENT" if differing else "equal but for upgraded intrinsics", len(ours & theirs)


def check_definitions(llgrep: str, corpus: Path, sample: int) -> bool:
    if not corpus.is_dir():
        print(f"Skipped the comparison with llvm-as: {corpus} is absent.")
        return not os.environ.get("CI")
    files = sorted(corpus.rglob("*.ll"))
    files = random.Random(1).sample(files, min(sample, len(files)))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda path: compare_definitions(llgrep, path), files))
    outcomes = [outcome for outcome, _ in results]
    print(f"llvm-as, {len(files)} files and {sum(count for _, count in results)} definitions: "
          + ", ".join(f"{outcomes.count(outcome)} {outcome}" for outcome in sorted(set(outcomes))))
    return "equal" in outcomes and "DIFFERENT" not in outcomes


def filecheck_obeys(options: str, line: str) -> bool:
    with tempfile.NamedTemporaryFile("w") as checks:
        print(line, file=checks, flush=True)
        result = run(BINDIR / "FileCheck", *options.split(), checks.name, feed=b"input\n")
    return b"no check strings found" not in result.stderr


def check_directives(llgrep: str) -> bool:
    lines = [f"; {head}{tail} text" for head in HEADS for tail in TAILS]
    wrong = live = dead = 0
    for options in OPTION_SETS:
        test = "\n".join([*lines, f"; RUN: FileCheck %s {options}\n"]).encode()
        checks, corpses = ({row.split(":", 1)[1] for row in search(
            llgrep, "--format=grep", "--no-filename", query, "-", feed=test).decode().splitlines()}
            for query in ("check:text", "dead:*"))
        for line in lines:
            obeyed = filecheck_obeys(options, line)
            # A line such as `COM-NOT: A:` has a dead directive, and then a live one.
            if (line in checks) != obeyed or (obeyed and line in corpses and line.count(":") == 1):
                print(f"FileCheck {options} {'obeys' if obeyed else 'ignores'} '{line}'; llgrep disagrees")
                wrong += 1
        live += len(checks)
        dead += len(corpses)
    print(f"FileCheck, {len(lines) * len(OPTION_SETS)} lines: {live} live, {dead} dead, {wrong} disagreements")
    return wrong == 0 and live > 0 and dead > 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=1000, help="how many files to compare")
    parser.add_argument("llgrep")
    parser.add_argument("corpus", type=Path)
    arguments = parser.parse_args()
    agreed = [check_definitions(arguments.llgrep, arguments.corpus, arguments.sample),
              check_directives(arguments.llgrep)]
    return int(not all(agreed))


if __name__ == "__main__":
    sys.exit(main())
