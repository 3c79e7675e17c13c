"""Has mlir-opt judge --rename on MLIR."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from rewriting import LIT_CONFIG, passing_tests
from tools import BINDIR, DIFFERENT, EQUAL, REJECTED, compare_files, run, sample, search_json

MARK = b"rn_"
# mlir-opt would reject the first two, and that pass looks for functions by their names.
UNSUITABLE = re.compile(rb"hw\.module |firrtl\.circuit |-test-recursive-types")


def printed(text: bytes) -> list[bytes]:
    """What mlir-opt prints for each part, which is nothing for a part that it rejects."""
    result = run(BINDIR / "mlir-opt", "--split-input-file", "--allow-unregistered-dialect", "--mlir-disable-threading",
                 feed=text)
    return [part.strip() for part in result.stdout.split(b"// -----")]


def with_checks(parts: list[bytes], outputs: list[bytes]) -> bytes:
    """Makes a test of the parts, in which each has checks for all that mlir-opt prints of it."""
    def checks(output: bytes) -> bytes:
        return b"".join(b"// CHECK{LITERAL}: " + line.strip() + b"\n" for line in output.splitlines() if line.strip())

    return b"// RUN: mlir-opt %s | FileCheck %s\n" + b"\n// -----\n".join(
        checks(output) + part for part, output in zip(parts, outputs))


def check_renamed_mlir(llgrep: str, corpus: Path, count: int) -> bool:
    """Renames the values and blocks of the parts that mlir-opt accepts, and it must print the same. Then renames the
    symbols and aliases too, and checks that were made of that output must follow."""
    def compare(file: Path) -> tuple[str, int]:
        text = re.sub(rb"(?m)^[ \t]*//(?! -----).*|//\s*(CHECK|expected-).*", b"", file.read_bytes())
        accepted = [pair for pair in zip(re.split(rb"// -----.*", text), printed(text)) if pair[1]]
        if not accepted:
            return REJECTED, 0
        parts, before = [part for part, _ in accepted], [output for _, output in accepted]
        with tempfile.TemporaryDirectory() as directory:
            copy = Path(directory) / "a.mlir"
            copy.write_bytes(with_checks(parts, before))
            refusals = run(llgrep, "--write", "--rename=rn_$1", r"defs:/[%^](.*)/", copy).stderr
            is_same = printed(copy.read_bytes()) == before
            # An unknown dialect's attributes are printed as they are written, with any alias in them.
            sigils = b"@" if re.search(rb"(?m)^// CHECK.*<.*[#!]\w+[^.\w<]", copy.read_bytes()) else b"@#!"
            run(llgrep, "--write", "--rename=rn_$1", f"defs:/[{sigils.decode()}](.*)/", copy)
            renamed = copy.read_bytes()
            if not is_same or run(BINDIR / "FileCheck", copy, feed=b"\n".join(printed(renamed))).returncode != 0:
                print(f"{file}: {'the checks fail' if is_same else 'mlir-opt prints something else'} after the rename")
                return DIFFERENT, 0
        if refusals:
            print(f"{file}: {refusals.decode().splitlines()[0]}")
        return DIFFERENT if refusals else EQUAL, renamed.count(MARK)

    return compare_files("Renamed names of MLIR", compare, sample(corpus, "*.mlir", count))


def check_renamed_mlir_tests(llgrep: str, corpora: Sequence[Path], count: int) -> bool:
    """Runs the tests as if they were upstream's. Those that pass must pass after all their names are renamed."""
    options = set(re.findall(rb"--([\w-]+)", run(BINDIR / "mlir-opt", "--help-hidden").stdout))
    with tempfile.TemporaryDirectory() as directory:
        root = Path(directory)
        for corpus in corpora:
            for file in sample(corpus, "*.mlir", count):
                text = re.sub(rb"RUN: *(circt|heir)-opt ", b"RUN: mlir-opt ", file.read_bytes())
                text = re.sub(rb"(?m)^(\s*)func ", rb"\1func.func ", text)
                commands = b" ".join(re.findall(rb"RUN:([^|\n]*)", text))
                if (commands.count(b"mlir-opt ") == text.count(b"RUN:") in (1, 2, 3) and not UNSUITABLE.search(text)
                        and set(re.findall(rb" --?([\w-]+)", commands)) <= options):
                    (root / str(file.relative_to(corpus)).replace("/", "-")).write_bytes(text)
        (root / "lit.cfg").write_text(LIT_CONFIG.replace('".ll"', '".mlir"'))
        before = passing_tests(root)
        for file in root.glob("*.mlir"):
            if file.name not in before:
                file.unlink()
        total = len(search_json(llgrep, "-t", "mlir", "defs:/.+/", root))
        run(llgrep, "-t", "mlir", "--write", "--rename=rn_$1_rn", "defs:/[%^#!@](.*)/", root)
        renamed = len(search_json(llgrep, "-t", "mlir", "defs:/.rn_.*_rn/", root))
        broken = before - passing_tests(root)
    print(f"Tests of mlir-opt, with names renamed on {renamed} of the {total} lines that define one: "
          f"of the {len(before)} that passed, {len(broken)} fail", *sorted(broken))
    return len(before) > 0 and not broken and renamed * 4 >= total * 3
