"""Compares llgrep's reading of instructions with LLVM's, by way of same_instructions.c."""

import subprocess
import tempfile
from pathlib import Path

from tools import BINDIR, DIFFERENT, EQUAL, REJECTED, compare_files, run, sample

ROOT = Path(__file__).resolve().parents[2]
UPGRADED = "equal but for functions that LLVM upgrades"


def compare(program: Path, path: Path) -> tuple[str, int]:
    result = run(program, path)
    *differences, totals = result.stdout.decode().splitlines() or [""]
    if result.returncode == 3 or b"LLVM ERROR" in result.stderr:
        return REJECTED, 0
    if result.returncode != 0:
        print("\n".join(differences) or f"{path}: status {result.returncode}")
        return DIFFERENT, 0
    agreed, upgraded = map(int, totals.split())
    return UPGRADED if upgraded else EQUAL, agreed


def check_corpus(program: Path, corpus: Path, count: int) -> bool:
    return compare_files(f"Instructions of {corpus.name}", lambda path: compare(program, path),
                         sample(corpus, "*.ll", count))


def check_fresh_output(program: Path) -> bool:
    """Compiles some of llgrep's own C and a C++ program, with debug information and without."""
    sources = [*sorted((ROOT / "src" / "base").glob("*.c")), *sorted((ROOT / "src" / "lang" / "ir").glob("*.c")),
               ROOT / "tests" / "llvm" / "sample.cpp"]
    with tempfile.TemporaryDirectory() as scratch:
        outputs: list[Path] = []
        for source in sources:
            for options in (), ("-g", "-ffast-math", "-fno-discard-value-names"):
                outputs.append(Path(scratch) / f"{len(outputs)}-{source.stem}.ll")
                subprocess.run([BINDIR / "clang", "-O2", "-S", "-emit-llvm", "-w", "-D_GNU_SOURCE", *options,
                                f"-I{ROOT}/include", "-o", outputs[-1], source], check=True)
        outcomes = {compare(program, path)[0] for path in outputs}
        return compare_files("Instructions from clang -O2", lambda path: compare(program, path),
                             outputs) and outcomes == {EQUAL}
